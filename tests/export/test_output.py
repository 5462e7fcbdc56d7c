import signal
from pathlib import Path

import pytest

from generator.diagnostics import KitError
from generator.export.output import write_files, writing_into

FIRST = {"kit.pdf": b"kit 1", "cards.pdf": b"cards 1", "old.pdf": b"old 1"}
SECOND = {"kit.pdf": b"kit 2", "new.pdf": b"new 2", "cards.pdf": b"cards 2"}


def write(folder, files, obsolete=()):
    with writing_into(folder):
        write_files(folder, files, obsolete)


def content_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "out", FIRST)
    return tmp_path / "out"


def on_replacing(monkeypatch, name, action):
    replace = Path.replace

    def intercepted(source, target):
        if source.parent.name == "new" and source.name == name:
            action(source, target)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", intercepted)


def test_the_obsolete_files_go_and_no_others(folder):
    (folder / "notes.pdf").write_bytes(b"mine")
    write(folder, SECOND, ["old.pdf"])
    assert content_of(folder) == SECOND | {"notes.pdf": b"mine"}


def test_a_locked_file_leaves_the_last_output_whole(folder, monkeypatch):
    def locked(source, target):
        raise PermissionError(13, "Access is denied", str(source), None, str(target))

    on_replacing(monkeypatch, "cards.pdf", locked)
    with pytest.raises(KitError) as raised:
        write(folder, SECOND, ["old.pdf"])
    [finding] = raised.value.findings
    assert (finding.code, finding.place.file) == ("output-locked", str(folder / "cards.pdf"))
    assert content_of(folder) == FIRST


def test_a_full_disk_leaves_the_last_output_whole(folder, monkeypatch):
    def full(content):
        yield content[:2]
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("generator.export.output.chunks", full)
    with pytest.raises(KitError) as raised:
        write(folder, SECOND, ["old.pdf"])
    assert [f.code for f in raised.value.findings] == ["cannot-write"]
    assert content_of(folder) == FIRST


def test_ctrl_c_during_the_swap_waits_for_a_whole_set(folder, monkeypatch):
    on_replacing(monkeypatch, "new.pdf", lambda *_: signal.raise_signal(signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            write(folder, SECOND, ["old.pdf"])
    finally:
        signal.signal(signal.SIGINT, before)
    assert content_of(folder) == SECOND


def test_a_file_in_place_of_the_folder_is_a_finding(tmp_path):
    (tmp_path / "out").write_bytes(b"mine")
    with pytest.raises(KitError) as raised:
        write(tmp_path / "out", FIRST)
    assert [f.code for f in raised.value.findings] == ["cannot-write"]
    assert (tmp_path / "out").read_bytes() == b"mine"
