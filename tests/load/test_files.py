import unicodedata
from pathlib import Path

import pytest

from generator.diagnostics import KitError, Place
from generator.load import files
from generator.load.files import read_bytes, read_text
from generator.pipeline import load_kit
from tests.support import write_kit


def refusal(root, name):
    with pytest.raises(KitError) as raised:
        read_bytes(root, name, Place("kit.toml", 4))
    (finding,) = raised.value.findings
    assert finding.place == Place("kit.toml", 4)
    return finding


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("This system does not allow symbolic links.")


@pytest.fixture
def root(tmp_path):
    return write_kit(tmp_path, {"beside.txt": "no", "kit/Art/Café.png": "yes"}) / "kit"


@pytest.mark.parametrize(
    "name",
    [
        "art/CAFÉ.PNG",
        "Art\\Café.png",
        "./x/../Art/Café.png",
        unicodedata.normalize("NFD", "Art/Café.png"),
    ],
)
def test_names_match_across_case_and_unicode_form(root, name):
    assert read_bytes(root, name, Place()) == b"yes"


def test_nothing_outside_the_kit_is_read(root):
    for name in ("../beside.txt", "Art\\..\\..\\beside.txt", str(root.parent / "beside.txt")):
        assert refusal(root, name).code == "outside-kit"


def test_links_may_not_lead_outside(root):
    link(root / "file.txt", root.parent / "beside.txt")
    link(root / "folder", root.parent)
    link(root / "inner.png", root / "Art" / "Café.png")
    link(root / "circle", root / "circle")
    for name in ("file.txt", "FILE.txt", "folder/beside.txt", "folder/besid.txt"):
        assert refusal(root, name).code == "outside-kit"
    assert read_bytes(root, "inner.png", Place()) == b"yes"
    assert refusal(root, "circle").code == "missing-file"


@pytest.mark.parametrize("name", ["", "Art", "a\0b", "x" * 300, "Art/Café.png/more"])
def test_impossible_names_are_missing_files(root, name):
    assert refusal(root, name).code == "missing-file"


def test_a_slip_in_a_folder_gets_a_suggestion(root):
    assert refusal(root, "Art/Cafe.png").hint == 'Did you mean "Art/Café.png"?'


def test_a_file_past_the_limit_is_refused(root, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2)
    assert refusal(root, "Art/Café.png").code == "file-too-large"


def test_a_locked_file_is_a_finding(root, monkeypatch):
    def locked(_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "read_bytes", locked)
    assert refusal(root, "Art/Café.png").code == "unreadable-file"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Ça coûte 5 € – “déjà vu”, señor Müller… Größe ½"),
        ("cp1252", "£3"),
        ("cp1250", "Żołnierz może wziąć złoto, gdy wygrał bitwę."),
        ("cp1254", "Şövalye düşmanı öldürür ve ışık saçar."),
        ("mac_roman", "Le général a déjà gagné la première fête."),
        ("cp1251", "Рыцарь атакует соседнюю область и получает две монеты в конце хода."),
        ("cp932", "騎士は隣の地域を攻撃します。ターンの終わりにカードを二枚引いてください。"),
    ],
)
def test_older_encodings_are_guessed_and_reported(tmp_path, encoding, text):
    findings = []
    write_kit(tmp_path, {"a.md": f"# Rules\r\n{text}\r\n".encode(encoding)})
    assert read_text(tmp_path, "a.md", Place(), findings) == f"# Rules\n{text}\n"
    assert [(f.code, f.place.line) for f in findings] == [("guessed-encoding", 2)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_kit_toml_may_come_from_notepad(tmp_path, encoding):
    write_kit(tmp_path, {"Kit.toml": 'title = "Fête"\r\nversion = "2"\r\n'.encode(encoding)})
    assert load_kit(tmp_path).title == "Fête"
