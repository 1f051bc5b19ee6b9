"""The examples in the README and the manual run, and print what they show.

A page's blocks run in order, in one folder and one namespace. `pycon` blocks are doctests, and `console`
blocks are commands with their output. A comment on the line before a block changes what is done with it:
`<!-- file: NAME -->` saves it, `<!-- varies -->` runs it without comparing, and `<!-- not run -->` skips it.

When the computer players change, `python tests/test_docs.py` renews the output that varies, and the pictures.
"""

import contextlib
import doctest
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from doctests import FLAGS, faults_of

import pinochle as pn
from pinochle._cli import main

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

BLOCK = re.compile(
    r"(?:^ *<!-- (?P<mark>[^\n]*) -->\n+)?^ *```(?P<language>\w*)[^\n]*\n(?P<body>.*?)^ *```$", re.M | re.S
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
RUNNABLE = re.compile(r"(\w+=\S+ )*(pinochle|cat|echo|printf|head)\b")
PLAIN_TERMINAL = {"COLUMNS": "80", "NO_COLOR": "1", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
PICTURES = {"meld.svg": f"meld {HAND} --trump S --svg", "strength.svg": f"strength {HAND} --seed 1 --plot"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_command(command, last_status):
    """The exit status, and both streams as one text. Only what needs a shell pays for new processes."""
    if command.startswith("pinochle") and not re.search(r"[|<>;&$#\\]", command):
        output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True)
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            status = main(shlex.split(command)[1:])
        return status, output.buffer.getvalue().decode()
    if os.name != "posix" or not shutil.which("bash"):
        pytest.skip("the rest of this page needs a POSIX shell")
    script = f'pinochle() {{ "$0" -m pinochle "$@"; }}; (exit {last_status}); {command}'
    done = subprocess.run(
        ["bash", "-c", script, sys.executable], input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout.decode()


def console_faults(body, varies):
    _, *parts = COMMAND.split(body)
    status = 0
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        if (name := re.fullmatch(r"cat ([\w.-]+)", command)) and not Path(name[1]).exists():
            Path(name[1]).write_text(shown.rstrip("\n") + "\n", encoding="utf-8")
        elif RUNNABLE.match(command):
            status, printed = run_command(command, status)
            if status if varies else not doctest.OutputChecker().check_output(shown, printed, FLAGS):
                yield f"$ {command}\nshows:\n{shown}but exits {status} and prints:\n{printed}"


def pycon_faults(body, varies, namespace):
    test = doctest.DocTestParser().get_doctest(body, {}, "the block", None, 0)
    test.globs = namespace
    for example in test.examples if varies else ():
        example.want = "..."
    return faults_of(test)


def faults_in(text, namespace=None):
    namespace = namespace or {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        mark, body, faults = block["mark"] or "", textwrap.dedent(block["body"]), ()
        if mark.startswith("file: "):
            Path(mark.removeprefix("file: ")).write_text(body, encoding="utf-8")
        elif mark != "not run" and block["language"] == "pycon":
            faults = pycon_faults(body, mark == "varies", namespace)
        elif mark != "not run" and block["language"] == "console":
            faults = console_faults(body, mark == "varies")
        line = text.count("\n", 0, block.start("body"))
        yield from (f"in the block at line {line}:\n{fault}" for fault in faults)


def renewed(text):
    """The page, with today's output in its console blocks that vary. Output that still matches is kept."""

    def renew(block):
        if block["mark"] != "varies" or block["language"] != "console":
            list(faults_in(block[0], namespace))  # for the files and names that later blocks use
            return block[0]
        body, *parts = COMMAND.split(block["body"])
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            status, printed = run_command(command, 0)
            assert status == 0, printed
            if not doctest.OutputChecker().check_output(shown, printed, FLAGS):
                shown = re.sub(r" +\n", "\n", printed)
            body += f"$ {command}\n{shown}"
        return block[0].replace(block["body"], body)

    namespace = {"__name__": "__main__"}
    return BLOCK.sub(renew, text) if "<!-- varies -->\n```" in text else text


@pytest.fixture(autouse=True)
def plain_terminal_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    for name, value in PLAIN_TERMINAL.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")  # so that the two streams keep their order


@each_page
def test_examples_print_what_they_show(page):
    faults = []
    try:
        faults.extend(faults_in(page.read_text(encoding="utf-8")))
    finally:  # so that skipping the rest of a page does not hide the faults before it
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / (file or page.name)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{file}#{anchor}".rstrip("#")


@each_page
def test_links_lead_to_files_and_headings(page):
    assert list(broken_links(page)) == []


def test_a_broken_link_is_caught():
    page = Path("page.md")
    page.write_text("# The `code`'s words\n[a](#the-codes-words) [b](page.md) [c](#words) [d](lost.md#x)")
    assert list(broken_links(page)) == ["#words", "lost.md#x"]


def test_commands_are_quoted_in_the_way_that_every_shell_knows():
    """To cmd.exe a single quote is a letter like any other."""
    files = [*PAGES, *(ROOT / "examples").glob("*.py"), *Path(pn.__file__).parent.rglob("*.py")]
    single = re.compile(r"(?:pip install|--set|--need|\$ pinochle)(?: [^\s'`\"]+)*? '(?:\w[\w.-]*[=[ ]|\.\[)")
    assert [found for file in files for found in single.findall(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("```pycon\n>>> 1 + 1\n3\n```", 1),
        ("```pycon\n>>> two = 2\n```\n```pycon\n>>> two\n2\n```", 0),
        ("<!-- varies -->\n```pycon\n>>> 1 + 1\n3\n>>> 1 / 0\n```", 1),
        ("<!-- not run -->\n```pycon\n>>> 1 / 0\n```", 0),
        ('```console\n$ pinochle meld KS QS --trump S --json\n{"total": 5...\n```', 1),
        ('```console\n$ pinochle rules --json | cat\n{"five-player"...\n```', 0),
        ("<!-- varies -->\n```console\n$ pinochle rules\n$ pinochle rules bridge\n```", 1),
        ("<!-- file: a.toml -->\n```toml\nx = 7\n```\n```console\n$ cat a.toml\nx = 8\n```", 1),
    ],
)
def test_a_wrong_example_is_caught(text, faults):
    assert len(list(faults_in(text))) == faults


def test_only_stale_output_that_varies_is_renewed():
    block = "```console\n$ pinochle meld KS QS --trump S --json\n{}\n```\n".format
    kept = block("wrong") + "<!-- varies -->\n" + block('{"total": 4...') + "<!-- varies -->\n"
    assert renewed(kept + block("stale")) == kept + block(json.dumps(pn.score_meld("KS QS", "S").to_dict()))


if __name__ == "__main__":
    os.environ.update(PLAIN_TERMINAL)
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            page.write_text(renewed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
    for name, command in PICTURES.items():
        assert main([*command.split(), str(ROOT / "docs" / name)]) == 0
