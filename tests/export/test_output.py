import signal
from pathlib import Path

import pytest

from generator.diagnostics import KitError
from generator.export.output import checksum, write_files

FIRST = {"kit.pdf": b"kit 1", "cards.pdf": b"cards 1", "old.pdf": b"old 1"}
SECOND = {"kit.pdf": b"kit 2", "new.pdf": b"new 2", "cards.pdf": b"cards 2"}
RECORD = {name: checksum(content) for name, content in FIRST.items()}


def content_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path / "out", FIRST, [])
    return tmp_path / "out"


def on_replacing(monkeypatch, name, action):
    replace = Path.replace

    def intercepted(source, target):
        if source.parent.name == "new" and source.name == name:
            action(source, target)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", intercepted)


def test_only_our_own_obsolete_files_are_removed(folder):
    (folder / "notes.pdf").write_bytes(b"mine")
    write_files(folder, SECOND, [], RECORD)
    assert content_of(folder) == SECOND | {"notes.pdf": b"mine"}


def test_an_obsolete_file_that_was_edited_stays(folder):
    (folder / "old.pdf").write_bytes(b"with my notes")
    write_files(folder, SECOND, [], RECORD)
    assert (folder / "old.pdf").read_bytes() == b"with my notes"


def test_an_edited_file_is_kept_beside_the_new_one(folder):
    (folder / "kit.pdf").write_bytes(b"with my notes")
    findings = []
    write_files(folder, SECOND, findings, RECORD)
    assert content_of(folder) == SECOND | {"kit-edited-1.pdf": b"with my notes"}
    assert [f.code for f in findings] == ["edited-output"]


def test_a_users_file_of_the_same_name_stops_the_build(folder):
    (folder / "new.pdf").write_bytes(b"mine")
    with pytest.raises(KitError) as raised:
        write_files(folder, SECOND, [], RECORD)
    assert [f.code for f in raised.value.findings] == ["file-in-the-way"]
    assert content_of(folder) == FIRST | {"new.pdf": b"mine"}


def test_a_record_cannot_point_outside_the_folder(folder):
    outside = folder.parent / "diary.txt"
    outside.write_bytes(b"mine")
    write_files(folder, SECOND, [], RECORD | {"../diary.txt": checksum(b"mine")})
    assert outside.read_bytes() == b"mine"


def test_a_locked_file_leaves_the_last_output_whole(folder, monkeypatch):
    def locked(source, target):
        raise PermissionError(13, "Access is denied", str(source), None, str(target))

    on_replacing(monkeypatch, "cards.pdf", locked)
    with pytest.raises(KitError) as raised:
        write_files(folder, SECOND, [], RECORD)
    [finding] = raised.value.findings
    assert (finding.code, finding.place.file) == ("output-locked", str(folder / "cards.pdf"))
    assert content_of(folder) == FIRST


def test_a_full_disk_leaves_the_last_output_whole(folder, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(KitError) as raised:
        write_files(folder, SECOND, [], RECORD)
    assert [f.code for f in raised.value.findings] == ["cannot-write"]
    assert content_of(folder) == FIRST


def test_ctrl_c_during_the_swap_waits_for_a_whole_set(folder, monkeypatch):
    on_replacing(monkeypatch, "new.pdf", lambda *_: signal.raise_signal(signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            write_files(folder, SECOND, [], RECORD)
    finally:
        signal.signal(signal.SIGINT, before)
    assert content_of(folder) == SECOND


def test_a_file_in_place_of_the_folder_is_a_finding(tmp_path):
    (tmp_path / "out").write_bytes(b"mine")
    with pytest.raises(KitError) as raised:
        write_files(tmp_path / "out", FIRST, [])
    assert [f.code for f in raised.value.findings] == ["cannot-write"]
    assert (tmp_path / "out").read_bytes() == b"mine"
