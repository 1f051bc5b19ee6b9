"""Schemathesis gets no 500 from the API. `.ci/browser` runs this file."""

import subprocess
import sys
from pathlib import Path

import httpx
from servers import serving

SETTINGS = """
[[operations]]
include-path-regex = "^/api/sheets/"
exclude-method = "DELETE"
parameters = {{ id = "{sheet}", seen = 0 }}

[[operations]]
include-path-regex = "^/api/games/"
exclude-method = "DELETE"
parameters = {{ id = "{game}", seen = 0, Seat-Token = "{token}" }}
"""


def test_no_request_is_a_server_error(tmp_path):
    with serving(tmp_path / "data.sqlite") as server, httpx.Client(base_url=f"{server.origin}/api") as client:
        sheet = client.post("sheets", json={}).json()["id"]
        game = client.post("games", json={"players": ["good", "person"], "rules": "two-handed"}).json()["id"]
        token = client.post(f"games/{game}/seats/1").json()["token"]
        (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(sheet=sheet, game=game, token=token))
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.origin}/api/openapi.json"]
        options = "--seed 1 --max-examples 25 --checks not_a_server_error --phases examples,coverage,fuzzing"
        more = "--suppress-health-check all --request-timeout 60"
        run = subprocess.run(
            [*command, *options.split(), *more.split()], cwd=tmp_path, capture_output=True, text=True
        )
        assert run.returncode == 0, run.stdout + run.stderr
        print(run.stdout[-600:])
