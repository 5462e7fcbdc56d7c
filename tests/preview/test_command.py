import io
import socket
from queue import Queue

import openpyxl
import pytest
from PIL import Image

from tests.preview.kits import CARDS, SETTINGS, news_in, pieces_in, tides
from tests.preview.running import PATIENCE, watching
from tests.support import build_kit, run_pnp, write_kit


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    kit = tides(tmp_path_factory.mktemp("served"))
    with watching(kit) as watch:
        yield kit, watch, watch.next_state()


def workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["name", "text"])
    book.active.append(["Gale", text])
    book.save(file)
    return file.getvalue()


def test_the_download_is_what_a_build_writes(served, tmp_path):
    kit, watch, _ = served
    build_kit(kit, tmp_path)
    assert watch.get("/kit.pdf")[2] == (tmp_path / "kit.pdf").read_bytes()


def test_a_card_is_shown_with_its_bleed_and_guides(served):
    _, watch, state = served
    (front,) = pieces_in(state)["Gale"]["fronts"]
    assert front["guides"] == [{"box": [2, 2, 63.5, 88.9], "shape": "square", "turn": 0, "safe": 4}]
    picture = Image.open(io.BytesIO(watch.get(f"/pictures/{front['image']}-800.png")[2]))
    assert picture.size == (round(800 * 67.5 / 92.9), 800)
    assert watch.get(f"/pictures/{front['image']}-9999.png")[0] == 404


@pytest.mark.parametrize(
    "path", ["/kit.toml", "/cards.csv", "/../server.py", "/%2e%2e/live.py", "/pictures/00-200.png"]
)
def test_it_serves_only_the_preview(served, path):
    assert served[1].get(path)[0] == 404


@pytest.mark.parametrize("host", ["games.example", "localhost.example", "127.0.0.1.example:80", ""])
def test_a_foreign_host_header_is_refused(served, host):
    for path in ("/", "/state", "/kit.pdf"):
        status, _, body = served[1].get(path, host)
        assert status == 403 and b"Tides" not in body


def test_the_page_may_load_nothing_from_elsewhere(served):
    status, headers, _ = served[1].get("/", f"localhost:{served[1].port}")
    assert status == 200 and "default-src 'self';" in headers["Content-Security-Policy"]


def test_saves_as_excel_makes_them_then_ctrl_c(tmp_path):
    table = write_kit(tmp_path, {"deck.xlsx": workbook("Sail.")}) / "deck.xlsx"
    with watching(table) as watch:
        watch.next_state()
        for text in ("Row.", "Drift."):
            write_kit(tmp_path, {"~$deck.xlsx": "lock", "7F3A1000": workbook(text)})
            table.rename(tmp_path / "B21C.tmp")
            (tmp_path / "7F3A1000").rename(table)
            (tmp_path / "B21C.tmp").unlink()
            assert pieces_in(watch.next_state())["Gale"]["texts"] == [f"Gale\n{text}"]
        status, printed = watch.stop()
    assert status == 0 and printed.endswith("The preview has stopped.\n")
    assert "1 change" in printed and "error" not in printed
    assert sorted(file.name for file in tmp_path.iterdir()) == ["deck.xlsx", "~$deck.xlsx"]


def test_broken_at_the_start_then_saves_as_vim_makes_them(tmp_path):
    kit = tides(tmp_path, **{"kit.toml": "title = "})

    def save(name, text):
        write_kit(kit, {f".{name}.swp": "swap", "4913": ""})
        (kit / "4913").unlink()
        (kit / name).rename(kit / f"{name}~")
        write_kit(kit, {name: text})
        (kit / f"{name}~").unlink()

    with watching(kit) as watch:
        state = watch.next_state()
        assert state["kit"] is None and state["broken"][0]["place"] == "kit.toml:1"
        save("kit.toml", SETTINGS.replace("rules.md", "later/rules.md"))
        state = watch.next_state()
        assert "Gale" in pieces_in(state) and state["broken"] and not state["isOld"]
        write_kit(kit, {"later/rules.md": "# Rules\n"})
        assert not watch.next_state()["broken"]
        save("cards.csv", CARDS.replace("Wait.,1", "Wait.,3"))
        assert news_in(watch.next_state()) == ["Calm: 1 → 3 copies"]


def test_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        result = run_pnp("watch", tides(tmp_path), "--no-open", "--port", port)
    assert result.exit_code == 1
    assert "port-taken" in result.stderr and f"Port {port} is taken" in result.stderr


def test_it_finds_a_free_port_and_opens_the_browser_there(tmp_path, monkeypatch):
    opened = Queue()

    def until_it_has_opened(_):
        opened.put(opened.get(timeout=PATIENCE))
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("generator.preview.inputs.saves", until_it_has_opened)
    with socket.create_server(("127.0.0.1", 0)) as holder:
        taken = holder.getsockname()[1]
        monkeypatch.setattr("generator.cli.watch.USUAL_PORT", taken)
        result = run_pnp("watch", tides(tmp_path))
    url = opened.get_nowait()
    assert result.exit_code == 0 and url in result.stdout and url != f"http://127.0.0.1:{taken}/"


def test_a_path_that_is_no_kit(tmp_path):
    result = run_pnp("watch", tmp_path, "--no-open")
    assert result.exit_code == 1 and "no-kit" in result.stderr
