"""What setup.py asks of the compiler, and what it tells PyPI. Nothing is compiled."""

import re
import runpy
import sysconfig
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
REPOSITORY = "https://example.org/owner/pinochle"

setuptools = pytest.importorskip("setuptools", "77")
pytestmark = pytest.mark.skipif(not (ROOT / "setup.py").exists(), reason="the source is not beside the tests")


@pytest.fixture
def setup(monkeypatch):
    """Runs setup.py with these variables, and returns the arguments that it gives to `setup`."""

    def run(**variables):
        given = {}
        for name in ("DEBUG", "PATHS", "REPOSITORY", "REVISION"):
            monkeypatch.delenv(f"PINOCHLE_{name}", raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.chdir(ROOT)
        monkeypatch.setattr(setuptools, "setup", given.update)
        given["paths"] = runpy.run_path("setup.py")["PATHS"]
        return given

    return run


def gcc_flags(given, path):
    build = given["cmdclass"]["build_ext"](setuptools.Distribution())
    build.compiler, build.is_gcc = types.SimpleNamespace(compiler_type="unix"), lambda: True
    return build.flags(given["paths"].get(path))


@pytest.mark.parametrize("cflags", ["", "-O2 -pipe", "-O0", "-Os -g", "-Wl,-O1", "-Ivendor/Intel-OneAPI"])
def test_the_build_is_tuned_whatever_cflags_holds(setup, cflags):
    given = setup(CFLAGS=cflags)
    core, loops = gcc_flags(given, None), gcc_flags(given, "avx2")
    assert {"-O3", "-DNDEBUG", "-fwrapv", "-ffp-contract=off"} <= set(core) < set(loops)
    assert any("inline-unit-growth" in flag for flag in loops)
    assert ("-g0" in core) == ("-g" not in cflags.split())


def test_a_debug_build_is_left_to_cflags(setup):
    assert gcc_flags(setup(PINOCHLE_DEBUG="1", CFLAGS="-O1"), None) == ["-ffp-contract=off"]


@pytest.mark.parametrize(("platform", "built"), [("macosx-11.0-x86_64", False), ("linux-x86_64", True)])
def test_avx512_is_built_only_where_it_can_be_chosen(setup, monkeypatch, platform, built):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    names = [module.name.rpartition(".")[2] for module in setup(ARCHFLAGS="")["ext_modules"]]
    assert ("avx2" in names, "avx512" in names) == (True, built)


def test_a_release_s_readme_links_to_its_own_commit(setup):
    page = setup(PINOCHLE_REPOSITORY=REPOSITORY, PINOCHLE_REVISION="abc123")
    links = re.findall(r"(!?)\[[^]]*\]\(([^)]*)\)", page["long_description"])
    assert all(address.startswith(("https://", "#")) for _, address in links)
    own = [(picture, address) for picture, address in links if address.startswith(REPOSITORY)]
    assert own
    for picture, address in own:
        path = address.removeprefix(f"{REPOSITORY}/{'raw' if picture else 'blob'}/abc123/")
        assert (ROOT / path.partition("#")[0]).exists()
    assert page["project_urls"]["Source"] == REPOSITORY


def test_no_address_is_made_up(setup):
    page = setup()
    assert (page["long_description"], page["project_urls"]) == ((ROOT / "README.md").read_text("utf-8"), {})
