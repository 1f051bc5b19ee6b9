import os
import stat

import pytest

import pinochle as pn
from pinochle._support.files import read_text, write_atomically

TEXT = "# José’s table\ntarget = 350\n"


@pytest.mark.parametrize("name", ["missing", ".", "a\0b"], ids=ascii)
def test_a_path_that_cannot_be_read(tmp_path, name):
    with pytest.raises(pn.RulesError, match="cannot read the rule file"):
        read_text(tmp_path / name, "rule file", 1000, pn.RulesError)


def test_a_rule_file_from_notepad(tmp_path):
    (tmp_path / "house.toml").write_text(TEXT, encoding="utf-16", newline="\r\n")
    assert pn.Rules.load(tmp_path / "house.toml").target == 350


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_writing_keeps_the_link_and_the_mode(tmp_path):
    target, link = tmp_path / "sheet", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, "new ♠")
    assert link.is_symlink()
    assert target.read_text(encoding="utf-8") == "new ♠"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    target = tmp_path / "sheet"
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(pn.PinochleError, match="No space left"):
        write_atomically(target, "new")
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]
