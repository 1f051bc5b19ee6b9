"""Every command, with standard streams that are closed, full or in a narrow encoding."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from processes import posix_only

import pinochle as pn
from pinochle._cli import COMMANDS, main

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
DEAL = "--bidder 0 --partner 2 --bid 55 --meld 25 4 6 0 10 --tricks 20 5 10 5 10"
# Those that only print. `bench` takes seconds before it does, so its help stands for it.
PRINTING = [
    *(
        "--version",
        f"meld {HAND}",
        f"meld {HAND} --json",
        "meld --file hands.txt",
        "rules",
        "rules cutthroat",
    ),
    *(f"strength {HAND} --samples 50", f"odds {HAND[:-9]} --need KD", "simulate 20", "bench --help"),
    "review deal.json",
    f"advise {HAND} --effort 50",
    f"discard {HAND} --widow AH,AH,TH,TD,TD --trump S --effort 50",
]


@pytest.fixture(autouse=True)
def in_a_folder_with_a_file_of_hands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    Path("hands.txt").write_text("K♠ Q♠\n", encoding="utf-8")
    Path("deal.json").write_text(pn.Deal(seed=1).to_json())


def failing(number):
    class Device(io.RawIOBase):
        def writable(self):
            return True

        def write(self, data):
            raise OSError(number, os.strerror(number))

    return io.TextIOWrapper(Device(), "utf-8", write_through=True)


def deals():
    return len(pn.ScoreSheet.from_json(Path("sheet.json").read_bytes()).deals)


def test_no_command_is_left_out_here():
    assert {words.split()[0] for words in PRINTING} | {"score", "play", "serve"} == {"--version", *COMMANDS}


@pytest.mark.parametrize("words", PRINTING)
@pytest.mark.parametrize("fault", ["closed", "full", "closed pipe on Windows"])
def test_output_that_cannot_be_written(capsys, monkeypatch, words, fault):
    stream, status, message = {
        "closed": (None, 2, "pinochle: standard output is closed\n"),
        "full": (failing(errno.ENOSPC), 2, "pinochle: cannot write the output: No space left on device\n"),
        "closed pipe on Windows": (failing(errno.EINVAL), 141, ""),
    }[fault]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        if "Windows" in fault:
            patch.setattr("pinochle._cli.streams._WINDOWS", True)
        assert main(words.split()) == status
        assert stream is None or sys.stdout is stream
    assert capsys.readouterr().err == message


@pytest.mark.parametrize("stream", [None, errno.ENOSPC])
def test_messages_that_cannot_be_written_change_neither_output_nor_status(capsys, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream and failing(stream))
        assert main(["meld", "8H"]) == 2
        assert main(["score", "sheet.json", *DEAL.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["totals"] == [61, 34, 61, 34, 34]


@pytest.mark.parametrize("words", ["meld --file -", "score sheet.json --add", "play --opponents rule"])
def test_closed_input(capsys, monkeypatch, words):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(words.split()) == 2
    assert "standard input is closed" in capsys.readouterr().err


def test_a_game_whose_output_fails_says_where_it_is_saved(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert main(["play", "game.json"]) == 2
    assert "saved in 'game.json'" in capsys.readouterr().err
    assert Path("game.json").exists()


@posix_only
@pytest.mark.parametrize(
    "redirection", [">/dev/full", "--json >/dev/full", ">&-", "<&- >&- 2>&-", "2>/dev/full"]
)
def test_a_saved_deal_is_a_success_whatever_becomes_of_the_output(redirection):
    if "full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    script = f'"$0" -m pinochle score sheet.json {DEAL} {redirection}'
    done = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)
    assert (done.returncode, deals()) == (0, 1)
    assert "2>" in redirection or "'sheet.json' was saved, but" in done.stderr.splitlines()[-1]


def test_a_sheet_that_was_only_to_be_shown_is_a_failure_if_it_cannot_be(monkeypatch):
    assert main(["score", "sheet.json"]) == 0
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["score", "sheet.json"]) == 2


def printed(monkeypatch, words, stream="stdout"):
    """The bytes that a command writes to a stream that starts as cp1252."""
    output = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, output)
        main(words.split())
    return output.buffer.getvalue()


def test_suits_are_letters_where_the_chosen_encoding_has_no_symbols(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert b"KS QS" in printed(monkeypatch, "meld --file hands.txt")
    assert b'"S A K Q  H K Q' in printed(monkeypatch, "meld --help")
    assert b"\\u" not in printed(monkeypatch, "play --json --opponents rule", "stderr")
    assert b"\\u0141uk" in printed(monkeypatch, "score sheet.json --names Łuk,B,C,D,E")


def test_redirected_output_on_windows_keeps_every_letter_and_adds_only_ascii(monkeypatch):
    monkeypatch.setattr("pinochle._cli.streams._WINDOWS", True)
    assert "K♠ Q♠" in printed(monkeypatch, "meld --file hands.txt").decode()
    assert "Łuk" in printed(monkeypatch, "score sheet.json --names Łuk,B,C,D,E").decode()
    assert printed(monkeypatch, f"meld {HAND}").isascii()


def test_redirected_output_on_windows_is_ascii_in_utf8_mode_too():
    program = "import pinochle._cli as cli; cli.streams._WINDOWS = True; cli.main(['meld', 'KS QS'])"
    assert b"KS QS" in subprocess.check_output([sys.executable, "-X", "utf8", "-c", program])


def test_answers_in_utf16_are_refused_by_name(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("0\r\n".encode("utf-16")), "cp1252"))
    assert main(["score", "sheet.json", "--add"]) == 2
    assert "UTF-16" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("name", "written", "assumed"),
    [
        ("Zoë", "utf-8", "cp1252"),
        ("Łukasz Á", "utf-8-sig", "cp1252"),
        ("Zoë", "cp1252", "cp1252"),
        ("Zoë", "cp1252", "utf-8"),
        ("Zoë", "utf-8", "ascii"),
        ("太郎", "cp932", "cp932"),
        ("太郎", "utf-8", "cp932"),
        ("Иван", "cp1251", "cp1251"),
    ],
)
def test_a_name_is_understood_in_the_encoding_that_it_was_piped_in(monkeypatch, name, written, assumed):
    answers = io.BytesIO(f"{name}\r\n\r\n".encode(written))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(answers, assumed))
    flags = DEAL.removeprefix("--bidder 0").split()
    assert main(["score", "sheet.json", "--add", *flags, "--names", f"A,{name},C,D,E"]) == 0
    assert json.loads(Path("sheet.json").read_text())["deals"][0]["bidder"] == 1
