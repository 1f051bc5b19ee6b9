"""No save is lost: to another process, to a signal, or to a file that cannot be replaced."""

import contextlib
import errno
import io
import json
import os
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
import pytest
from processes import finish, posix_only, running, send, wait_for

import pinochle as pn
from pinochle._cli import main
from pinochle._cli.stored import command_for
from pinochle._support import atomic
from pinochle._support.saves import SavedFile

ADD = "--bidder 0 --partner 2 --meld 0 0 0 0 0 --tricks 10 10 10 10 10 --bid"
ANSWERS = "0\n2\n55\n\nn\n0 0 0 0 0\n10 10 10 10 10\n"
# The person speaks first, and the only bid there is wins the auction.
SURE_BID = "--opponents rule --seat 1 --set max_bid=40 --seed 1"
AT_THE_RENAME = "pause_at(os, 'replace')"
WHILE_THINKING = "from pinochle import Match; pause_at(Match, 'step', lambda match: match.deal.bid)"
# Permissions bind root only once it has given up its capabilities.
AS_A_USER = """
os.chmod(".", {mode})
if os.getuid() == 0:
    from ctypes import CDLL, c_uint32
    version_3, nothing = (c_uint32 * 2)(0x20080522), (c_uint32 * 6)()
    assert CDLL(None).capset(version_3, nothing) == 0
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a command in this process, and returns its messages."""

    def run(words, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(shlex.split(words)) == status
        return capsys.readouterr().err

    return run


def files():
    return sorted(os.listdir())


def bids(path="sheet.json"):
    return [deal.bid for deal in pn.ScoreSheet.from_json(Path(path).read_bytes()).deals]


def moves(path="game.json"):
    """The person's bid and trump in the first deal."""
    return [move for move in json.loads(Path(path).read_text())["deals"][0] if move != "pass"]


def test_commands_at_once_each_add_their_deal_even_to_a_new_sheet():
    # All have found no sheet by the time that they are let go.
    setup = "from pinochle._support import atomic; import filelock; pause_at(atomic, 'locked')"
    with contextlib.ExitStack() as stack:
        all_of_them = [
            stack.enter_context(running(f"score sheet.json {ADD} {bid}", setup)) for bid in (50, 50, 55, 60)
        ]
        for process in all_of_them:
            wait_for(process, "paused")
        for process in all_of_them:
            send(process)
        assert [finish(process)[0] for process in all_of_them] == [0] * 4
    assert sorted(bids()) == [50, 50, 55, 60]
    assert files() == ["sheet.json"]


def test_the_lock_admits_one_at_a_time_though_its_file_comes_and_goes():
    program = """if True:
        from pinochle._support import atomic, saves
        import filelock
        atomic._POLL_SECONDS, atomic.LOCK_SECONDS = 0.0001, 100
        print(flush=True), input()
        for _ in range(40):
            file = saves.SavedFile("count", "count", 100)
            with file.locked():
                file.write(str(int(file.read()) + 1))
    """
    Path("count").write_text("0")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with contextlib.ExitStack() as stack:
        racers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", program], **pipes)) for _ in "abc"
        ]
        for racer in racers:
            racer.stdout.readline()
        for racer in racers:
            send(racer)
        assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert Path("count").read_text() == "120"


@pytest.mark.parametrize("name", ["sheet.json", pytest.param("links/tonight.json", marks=posix_only)])
def test_a_save_in_progress_keeps_out_other_saves_but_not_readers(run, monkeypatch, name):
    run("score sheet.json")
    if name != "sheet.json":
        os.mkdir("links")
        os.symlink("../sheet.json", name)
    monkeypatch.setattr(atomic, "LOCK_SECONDS", 0.05)
    with running(f"score sheet.json {ADD} 50", AT_THE_RENAME) as slow:
        wait_for(slow, "paused")
        assert "still saving it" in run(f"score {name} {ADD} 55", status=2)
        run(f"score {name}")
        run(f"score other.json {ADD} 60")
        assert finish(slow)[0] == 0
    run(f"score {name} {ADD} 55")
    assert bids() == [50, 55]


def test_a_prompt_holds_no_lock_and_its_refused_deal_can_be_added_after_all(run):
    run("score sheet.json")
    with running("score sheet.json --add") as asking:
        wait_for(asking, "Bidder")
        run(f"score sheet.json {ADD} 55")  # the very deal that is being typed
        status, shown = finish(asking, ANSWERS)
    assert (status, bids()) == (2, [55])
    assert "changed in the meantime" in shown
    run(shown.splitlines()[-1].removeprefix("pinochle "))
    assert bids() == [55, 55]


def test_a_game_that_another_command_has_just_ended_takes_no_more_deals(run):
    run("score sheet.json --set target=30")
    setup = "from pinochle._support import atomic; pause_at(atomic, 'locked')"
    with running(f"score sheet.json {ADD} 55", setup) as late:
        wait_for(late, "paused")
        run(f"score sheet.json {ADD} 50")
        status, shown = finish(late)
    assert (status, bids()) == (2, [50])
    assert "the game is over" in shown


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_waits_for_the_save(name):
    number = getattr(signal, name)
    defaults = "import signal; signal.signal(1, signal.SIG_DFL); signal.signal(2, signal.default_int_handler)"
    with running(f"score sheet.json {ADD} 50", f"{defaults}; {AT_THE_RENAME}") as process:
        wait_for(process, "paused")
        process.send_signal(number)
        status, shown = finish(process)
    assert (status, "was saved" in shown) == ((130, True) if name == "SIGINT" else (-number, False))
    assert (bids(), files()) == ([50], ["sheet.json"])


@pytest.mark.parametrize("later", ["score sheet.json", "score other.json", "meld KS QS --svg other.svg"])
def test_what_a_killed_save_leaves_is_cleared_later(run, later):
    run(f"score sheet.json {ADD} 50")
    with running(f"score sheet.json {ADD} 55", AT_THE_RENAME) as process:
        wait_for(process, "paused")
    assert len(files()) == 3
    Path(".pinochle-0123456789ab.tmp").write_text("as the first release named them")
    Path(".pinochle-notes.tmp").write_text("mine")
    run(later)
    assert [name for name in files() if name.startswith(".")] == [".pinochle-notes.tmp"]
    assert bids() == [50]


def refuse_renames(monkeypatch, times):
    """As Windows does while another program has the file open."""
    replace, refusals = os.replace, iter(range(times))

    def refusing(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", refusing)


def test_a_file_that_is_open_for_a_moment_is_waited_for(run, monkeypatch):
    refuse_renames(monkeypatch, 3)
    run(f"score sheet.json {ADD} 50")
    assert (bids(), files()) == ([50], ["sheet.json"])


def test_a_deal_that_cannot_be_saved_is_given_back_as_a_command(run, monkeypatch):
    monkeypatch.setattr(atomic, "IN_USE_SECONDS", 0)
    refuse_renames(monkeypatch, 1)
    message = run("score 'our sheet.json' --add --set target=99 --names 'A a' B C D E", ANSWERS, status=2)
    assert "open elsewhere" in message
    assert files() == []
    run(message.splitlines()[-1].removeprefix("pinochle "))
    sheet = pn.ScoreSheet.from_json(Path("our sheet.json").read_bytes())
    assert (sheet.rules.target, sheet.names[0], bids("our sheet.json")) == (99, "A a", [55])


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_sheet_that_is_really_open_elsewhere(run, monkeypatch):
    monkeypatch.setattr(atomic, "IN_USE_SECONDS", 0.1)
    run("score sheet.json")
    with open("sheet.json"):
        message = run("score sheet.json --add", ANSWERS, status=2)
    run(message.splitlines()[-1].removeprefix("pinochle "))
    assert (bids(), files()) == ([55], ["sheet.json"])


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps a reader out of an open file")
def test_a_sheet_that_another_program_has_to_itself_is_read_once_free(run, monkeypatch):
    import _winapi

    run(f"score sheet.json {ADD} 50")
    held = [_winapi.CreateFile("sheet.json", _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)]
    monkeypatch.setattr(atomic.time, "sleep", lambda _: _winapi.CloseHandle(held.pop()))
    run("score sheet.json")
    assert not held


@pytest.mark.parametrize(
    ("platform", "path", "written"),
    [
        ("linux", "my game.json", "'my game.json'"),
        ("win32", "my game.json", '"my game.json"'),
        ("win32", 'Bob "Ace" Lee', '"Bob ""Ace"" Lee"'),
        ("win32", "a&b.json", '"a&b.json"'),
        ("win32", r"C:\games\a.json", r"C:\games\a.json"),
    ],
)
def test_a_command_to_paste_is_quoted_for_the_system(monkeypatch, platform, path, written):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_for("play", path) == f"pinochle play {written}"


@posix_only
@pytest.mark.parametrize(
    ("folder", "file", "cause"), [(0o555, 0o666, "Permission denied"), (0o777, 0o444, "read-only")]
)
def test_what_is_read_only_can_be_shown_but_not_changed(run, folder, file, cause):
    run(f"score sheet.json {ADD} 50")
    os.chmod("sheet.json", file)
    setup = AS_A_USER.format(mode=folder) + "assert main(['score', 'sheet.json']) == 0"
    with running(f"score sheet.json {ADD} 55", setup) as process:
        status, shown = finish(process)
    assert (status, bids(), files()) == (2, [50], ["sheet.json"])
    assert "Total" in shown
    assert cause in shown.splitlines()[-1]


def test_a_missing_folder_is_not_created(run):
    assert "cannot write 'no/sheet.json'" in run("score no/sheet.json", status=2)
    assert files() == []


def test_a_file_system_without_locks_still_saves_and_checks(monkeypatch):
    def refuse(lock, **options):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    first, second = (SavedFile("notes", "file", 100) for _ in "ab")
    first.write("first")
    with pytest.raises(pn.PinochleError, match="changed in the meantime"):
        second.write("second")
    assert (Path("notes").read_text(), files()) == ("first", ["notes"])


def test_a_change_of_the_same_size_and_time_is_seen():
    file = SavedFile("notes", "file", 100)
    file.write("one")
    before = os.stat("notes")
    Path("notes").write_text("two")
    os.utime("notes", ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(pn.PinochleError, match="changed in the meantime"):
        file.write("three")
    file.remove()
    assert Path("notes").read_text() == "two"


def test_any_thread_may_save():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(SavedFile("notes", "file", 100).write, "text").result()
    assert Path("notes").read_text() == "text"


def test_only_a_save_loads_the_lock_library(run):
    run("score sheet.json")
    setup = "main(['meld', 'AS']); main(['score', 'sheet.json']); print('loaded:', 'filelock' in sys.modules)"
    with running("--version", setup) as process:
        assert "loaded: False" in finish(process)[1]


@pytest.mark.parametrize(
    ("typed", "kept"), [("quit\n", {}), ("", {}), ("S\nquit\n", {"game-2.json": ["bid 40", "trump S"]})]
)
def test_a_stale_window_never_overwrites_another(run, typed, kept):
    run(f"play game.json {SURE_BID}", "40\n")
    with running("play game.json") as stale:
        wait_for(stale, "Name trump")
        run("play game.json", "H\n")
        status, shown = finish(stale, typed)
    assert status == 0
    assert {name: moves(name) for name in files()} == {"game.json": ["bid 40", "trump H"], **kept}
    assert shown.split()[-1] == next(iter(kept), "game.json")


def test_quitting_keeps_a_game_whose_file_now_holds_something_else():
    with running(f"play game.json {SURE_BID}") as window:
        send(window, "40")
        wait_for(window, "Name trump")
        Path("game.json").write_text("mine")
        assert "changed in the meantime" in finish(window, "quit\n")[1]
    assert (Path("game.json").read_text(), moves("game-2.json")) == ("mine", ["bid 40"])


def test_a_safety_net_that_another_window_took_up_is_not_removed(run):
    with running(f"play {SURE_BID}") as first:
        send(first, "40")
        wait_for(first, "Name trump")
        run("play pinochle-game.json", "H\n")
        assert finish(first, "undo\nquit\n")[0] == 0
    assert moves("pinochle-game.json") == ["bid 40", "trump H"]


def test_two_new_games_that_choose_one_name_at_once_both_get_a_file(run):
    setup = "from pinochle._support import atomic; pause_at(atomic, 'locked')"
    with running(f"play {SURE_BID}", setup) as slow:
        send(slow, "40")
        wait_for(slow, "paused")
        run(f"play {SURE_BID}", "40\nH\n")
        assert finish(slow)[0] == 0
    assert [moves(name) for name in files()] == [["bid 40"], ["bid 40", "trump H"]]


@posix_only
@pytest.mark.parametrize(
    ("name", "setup"),
    [
        ("SIGHUP", WHILE_THINKING),
        ("SIGTERM", WHILE_THINKING),
        ("SIGKILL", WHILE_THINKING),
        ("SIGTERM", "from pinochle import Match; pause_at(Match, 'apply')"),
    ],
    ids=["hang-up", "terminate", "kill", "before the save"],
)
def test_a_signal_does_not_lose_the_move_just_typed(name, setup):
    with running(f"play {SURE_BID}", f"import signal; signal.signal(1, signal.SIG_DFL)\n{setup}") as window:
        send(window, "40")
        wait_for(window, "paused")
        window.send_signal(getattr(signal, name))
        assert finish(window)[0] == -getattr(signal, name)
    assert (files(), moves("pinochle-game.json")) == (["pinochle-game.json"], ["bid 40"])
