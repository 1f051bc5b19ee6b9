"""No save is lost: to another process, to a signal, or to a file that cannot be replaced."""

import contextlib
import errno
import io
import json
import os
import shlex
import signal
import struct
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
from pinochle._support import saves
from pinochle._support.files import write_atomically
from pinochle._support.saves import SavedFile

ADD = "--bidder 0 --partner 2 --meld 0 0 0 0 0 --tricks 10 10 10 10 10 --bid"
ANSWERS = "0\n2\n55\n\nn\n0 0 0 0 0\n10 10 10 10 10\n"
# The person speaks first, and the only bid there is wins the auction.
SURE_BID = "--opponents rule --seat 1 --set max_bid=40 --seed 1"
AT_THE_LOCK = "from pinochle._support.saves import SavedFile; pause_at(SavedFile, 'locked')"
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
    return sorted(set(os.listdir()) - {saves.LOCK_NAME})


def bids(path="sheet.json"):
    return [deal.bid for deal in pn.ScoreSheet.from_json(Path(path).read_bytes()).deals]


def moves(path="game.json"):
    """The person's bid and trump in the first deal."""
    return [move for move in json.loads(Path(path).read_text())["deals"][0] if move != "pass"]


def test_commands_at_once_each_add_their_deal_even_to_a_new_sheet():
    # All have found no sheet by the time that they are let go.
    with contextlib.ExitStack() as stack:
        all_of_them = [
            stack.enter_context(running(f"score sheet.json {ADD} {bid}", AT_THE_LOCK))
            for bid in (50, 50, 55, 60)
        ]
        for process in all_of_them:
            wait_for(process, "paused")
        for process in all_of_them:
            send(process)
        assert [finish(process)[0] for process in all_of_them] == [0] * 4
    assert sorted(bids()) == [50, 50, 55, 60]
    assert files() == ["sheet.json"]


def test_the_lock_admits_one_at_a_time():
    program = """if True:
        from pinochle._support import saves
        import filelock
        saves.LOCK_SECONDS = 100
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
    monkeypatch.setattr(saves, "LOCK_SECONDS", 0.05)
    with running(f"score sheet.json {ADD} 50", AT_THE_RENAME) as slow:
        wait_for(slow, "paused")
        assert "still saving" in run(f"score {name} {ADD} 55", status=2)
        run(f"score {name}")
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
    with running(f"score sheet.json {ADD} 55", AT_THE_LOCK) as late:
        wait_for(late, "paused")
        run(f"score sheet.json {ADD} 50")
        status, shown = finish(late)
    assert (status, bids()) == (2, [50])
    assert "the game is over" in shown


@posix_only
def test_the_lock_file_is_never_removed(run):
    """On NFS a removed file lives on while it is open, so two commands could each hold a lock."""
    run(f"score sheet.json {ADD} 50")
    os.link(saves.LOCK_NAME, "same")
    run(f"score sheet.json {ADD} 55")
    assert os.path.samefile(saves.LOCK_NAME, "same")


def test_a_killed_save_leaves_the_old_sheet_and_holds_up_no_other(run):
    run(f"score sheet.json {ADD} 50")
    with running(f"score sheet.json {ADD} 55", AT_THE_RENAME) as process:
        wait_for(process, "paused")
    assert bids() == [50]
    run(f"score sheet.json {ADD} 60")
    assert bids() == [50, 60]


@pytest.mark.parametrize("replaced", [False, True])
def test_after_ctrl_c_a_message_says_whether_the_deal_was_saved(run, monkeypatch, replaced):
    def interrupted(*paths, replace=os.replace):
        if replaced:
            replace(*paths)
        raise KeyboardInterrupt

    run(f"score sheet.json {ADD} 50")
    monkeypatch.setattr(os, "replace", interrupted)
    assert ("was saved" in run(f"score sheet.json {ADD} 55", status=130)) == replaced
    assert (bids(), files()) == ([50, 55] if replaced else [50], ["sheet.json"])


def access(path="sheet.json"):
    found = os.stat(path)
    return found.st_uid, found.st_gid, found.st_mode & 0o777


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="only root can stage other users")
@pytest.mark.parametrize(
    ("saver", "owner"),
    [("", 2001), (f"os.setgroups([3000]){AS_A_USER.format(mode=0o777)}", 0)],
    ids=["root", "member"],
)
def test_a_shared_sheet_keeps_its_group_and_mode_and_if_allowed_its_owner(run, saver, owner):
    run(f"score sheet.json {ADD} 50")
    os.chown("sheet.json", 2001, 3000)
    os.chmod("sheet.json", 0o660)
    os.chown(saves.LOCK_NAME, 2001, 2001)
    with running(f"score sheet.json {ADD} 55", f"os.umask(0o077)\n{saver}") as process:
        assert finish(process)[0] == 0
    assert (bids(), access()) == ([50, 55], (owner, 3000, 0o660))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's access lists")
def test_a_user_on_the_access_list_stays_there(run):
    run("score sheet.json")
    entries = [(1, 6, -1), (2, 6, 2001), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    shared = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr("sheet.json", "system.posix_acl_access", shared)
    except OSError:
        pytest.skip("this file system has no access lists")
    run(f"score sheet.json {ADD} 50")
    assert os.getxattr("sheet.json", "system.posix_acl_access") == shared


@posix_only
@pytest.mark.parametrize("number", [errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.ENOSYS])
def test_a_file_system_that_refuses_chmod_still_saves(run, monkeypatch, number):
    def refuse(*arguments, **options):
        raise OSError(number, os.strerror(number))

    for name in ("chmod", "fchmod", "chown", "fchown", "setxattr"):
        monkeypatch.setattr(os, name, refuse, raising=False)
    for bid in (50, 55):
        run(f"score sheet.json {ADD} {bid}")
        run("meld KS QS --svg meld.svg")
    assert (bids(), files()) == ([50, 55], ["meld.svg", "sheet.json"])


def refuse_renames(monkeypatch, times):
    """As Windows does while another program has the file open."""
    replace, refusals = os.replace, iter(range(times))

    def refusing(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr("pinochle._support.files._PAUSES", ())


def test_a_deal_that_cannot_be_saved_is_given_back_as_a_command(run, monkeypatch):
    refuse_renames(monkeypatch, 1)
    message = run("score 'our sheet.json' --add --set target=99 --names 'A a' B C D E", ANSWERS, status=2)
    assert "Access is denied" in message
    assert files() == []
    run(message.splitlines()[-1].removeprefix("pinochle "))
    sheet = pn.ScoreSheet.from_json(Path("our sheet.json").read_bytes())
    assert (sheet.rules.target, sheet.names[0], bids("our sheet.json")) == (99, "A a", [55])


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_sheet_that_is_really_open_elsewhere(run):
    run("score sheet.json")
    with open("sheet.json"):
        message = run("score sheet.json --add", ANSWERS, status=2)
    run(message.splitlines()[-1].removeprefix("pinochle "))
    assert (bids(), files()) == ([55], ["sheet.json"])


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
    def refuse(lock, *arguments):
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
    with running(f"play {SURE_BID}", AT_THE_LOCK) as slow:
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
    ],
    ids=["hang-up", "terminate", "kill"],
)
def test_a_signal_does_not_lose_the_move_just_typed(name, setup):
    with running(f"play {SURE_BID}", f"import signal; signal.signal(1, signal.SIG_DFL)\n{setup}") as window:
        send(window, "40")
        wait_for(window, "paused")
        window.send_signal(getattr(signal, name))
        assert finish(window)[0] == -getattr(signal, name)
    assert (files(), moves("pinochle-game.json")) == (["pinochle-game.json"], ["bid 40"])


@pytest.mark.parametrize(("refusals", "kept"), [(2, "new"), (3, "old")])
def test_a_save_waits_briefly_for_a_file_that_windows_finds_open(monkeypatch, refusals, kept):
    left, replace = iter(range(refusals)), os.replace

    def held(*paths):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access denied")
        replace(*paths)

    monkeypatch.setattr("pinochle._support.files._PAUSES", (0, 0))
    monkeypatch.setattr(os, "replace", held)
    Path("sheet").write_text("old")
    with pytest.raises(pn.PinochleError, match="denied") if kept == "old" else contextlib.nullcontext():
        write_atomically("sheet", "new")
    assert (os.listdir(), Path("sheet").read_text()) == (["sheet"], kept)
