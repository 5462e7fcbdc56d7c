from tests.support import REPOSITORY, build_kit, run_pnp, write_kit


def test_the_starter_has_every_kind_of_piece_and_builds_without_warnings(tmp_path):
    assert run_pnp("new", tmp_path / "my game").exit_code == 0
    manifest = build_kit(tmp_path / "my game", tmp_path / "out", "--strict")
    kinds = {piece["kind"] for piece in manifest["pieces"]}
    assert kinds == {"card", "counter", "standee", "board", "sheet"}


def test_an_example_is_copied_whole(tmp_path):
    def files(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    assert run_pnp("new", tmp_path, "--from", "anno-domini-1227").exit_code == 0
    assert files(tmp_path) == files(REPOSITORY / "data" / "anno-domini-1227")


def test_nothing_is_overwritten_or_half_written(tmp_path):
    write_kit(tmp_path, {"rules.md": "mine"})
    result = run_pnp("new", tmp_path)
    assert (result.exit_code, "would-overwrite" in result.stderr) == (1, True)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {"rules.md": b"mine"}


def test_a_file_cannot_be_the_folder(tmp_path):
    result = run_pnp("new", write_kit(tmp_path, {"game": "mine"}) / "game")
    assert (result.exit_code, "cannot-write" in result.stderr) == (1, True)


def test_an_unknown_example_is_wrong_usage(tmp_path):
    assert run_pnp("new", tmp_path / "a", "--from", "chess").exit_code == 2
    assert not (tmp_path / "a").exists()
