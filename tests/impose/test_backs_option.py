"""`--backs` wins over whatever `kit.toml` says."""

import pytest

from tests.support import build_kit, page_texts, run_pnp, write_kit

VALUES = ["none", "duplex", "duplex-short", "fold", "stacked"]


def kit_with(folder, kind, keys):
    settings = f'title = "Moor"\ncover = false\n[components.part]\nkind = "{kind}"\ntable = "t.csv"'
    return write_kit(folder, {"kit.toml": f"{settings}\n{keys}", "t.csv": "name\nOwl\n"})


@pytest.mark.parametrize("kind", ["cards", "counters"])
@pytest.mark.parametrize("flag", VALUES)
def test_it_prints_as_if_the_component_said_so(tmp_path, kind, flag):
    build_kit(kit_with(tmp_path / "model", kind, f'backs = "{flag}"'), tmp_path / "model/out")
    assert len(page_texts(tmp_path / "model/out/kit.pdf")) == (1 if flag in ("none", "fold") else 2)
    for own in VALUES:
        kit = kit_with(tmp_path / own, kind, f'backs = "{own}"')
        build_kit(kit, kit / "out", "--backs", flag)
        assert (kit / "out/kit.pdf").read_bytes() == (tmp_path / "model/out/kit.pdf").read_bytes()


@pytest.mark.parametrize("flags", [(), ("--backs", "duplex")])
def test_the_same_kit_shows_no_change_afterwards(tmp_path, flags):
    kit = kit_with(tmp_path / "kit", "cards", 'backs = "none"\n[print]\nbacks = "duplex"')
    build_kit(kit, tmp_path / "out", *flags)
    assert len(page_texts(tmp_path / "out/kit.pdf")) == (2 if flags else 1)
    assert "No changes" in run_pnp("diff", tmp_path / "out", kit).stdout
