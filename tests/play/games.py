"""The example's rules, to be changed and judged, on a map that no rebalancing of it touches."""

import csv
import shutil
from pathlib import Path
from tempfile import mkdtemp

from generator.pipeline import load_kit
from generator.play.judge import judge_log
from tests.support import copy_example, edit

EXAMPLE = "anno-domini-1227"
FIXED = Path(__file__).with_name("pope_first")
LOG = (FIXED / "example-game.csv").read_text(encoding="utf-8")
HEADER = LOG.splitlines()[0]


def fixed_example(tmp_path):
    folder = shutil.copytree(FIXED, copy_example(EXAMPLE, tmp_path), dirs_exist_ok=True)
    edit(folder / "kit.toml", 'value = "Emperor"', 'value = "Pope"')
    edit(folder / "kit.toml", 'full_tie = "Pope"', 'full_tie = "draw"')
    return folder


def changed_kit(tmp_path, *edits):
    """Each edit is the old and the new text, in kit.toml unless a file comes first."""
    tmp_path.mkdir(exist_ok=True)
    folder = fixed_example(Path(mkdtemp(dir=tmp_path)))
    for *file, old, new in edits:
        edit(folder / (file[0] if file else "kit.toml"), old, new)
    return load_kit(folder)


def judged(tmp_path, log, *edits):
    path, findings = tmp_path / "game.csv", []
    path.write_text(log, encoding="utf-8")
    return judge_log(changed_kit(tmp_path, *edits), path, findings), findings


def mutated(row, cells):
    """The example game with other cells in one row, counted as a spreadsheet does."""
    rows = list(csv.DictReader(LOG.splitlines()))
    rows += [dict.fromkeys(rows[0], "")]
    rows[row - 2] |= cells
    columns = list(rows[row - 2])
    lines = [columns, *([str(r.get(column, "")) for column in columns] for r in rows)]
    return "\n".join(",".join(line) for line in lines)


def log_of(*turns):
    """Each turn starts at its action. The rounds and players are left blank."""
    return "\n".join([HEADER, *(f",,{turn}" + "," * (8 - turn.count(",")) for turn in turns)])


def holdings(verdict, player):
    return {s: h.force.size for s, h in verdict.position.items() if h.owner == player}
