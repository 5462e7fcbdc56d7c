"""`pnp simulate`."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.bare_options import Bare, with_kit_options
from generator.cli.options import Format, KitPath, Output, OutputFormat, switch
from generator.cli.report import print_json, show_findings, show_lines, shown_progress
from generator.diagnostics import Finding, counted, did_you_mean
from generator.play.bots import BOT_NAMES, BotName

if TYPE_CHECKING:
    from generator.model.kit import Kit
    from generator.play.balance.results import Balance, Run

MAX_GAMES = 100_000
MAX_VALUES = 25
_NUMBER = r"\s*(-?\d{1,9}(?:\.\d{1,6})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.\.?|…){_NUMBER}(?::{_NUMBER})?")
_WIDTH = 100


@with_kit_options
def simulate(
    path: KitPath = ".",
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="How many games to play.")
    ] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="Another number rolls other dice.")] = 1,
    bots: Annotated[
        str,
        typer.Option(metavar="BOT[,BOT…]", help="random, greedy or search: for all, or for each."),
    ] = "search",
    logs: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game there as a turn log.")
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="NAME=A..B",
            help="Play each value of a fact, or of a space's troops. A..B:5 goes in fives.",
        ),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="OLD",
            help="Compare with an earlier build, a git revision or a copy of the kit.",
        ),
    ] = None,
    report: Annotated[
        bool, switch("--report", "Also try each card and link, and write balance.pdf.")
    ] = False,
    output: Output = None,
    cores: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Use only so many.", show_default="all")
    ] = None,
    output_format: Format = OutputFormat.TEXT,
    *,
    bare: Bare,
) -> None:
    """Let bots play the game, and see whether it is fair."""
    named, swept = _bots(bots), None if sweep is None else _sweep(sweep)
    if output and not report:
        raise typer.BadParameter("Only --report writes there. Add it.", param_hint="--output")
    from generator.pipeline import load_kit, simulating
    from generator.pipeline.output_folder import output_folder
    from generator.pipeline.untranslated import missed_entries
    from generator.play.balance.as_json import balance_json

    kit, findings, written = load_kit(path, **bare), list[Finding](), list[str]()
    folder = output_folder(output, kit.name) if report else None
    with shown_progress() as progress:
        balance = simulating.simulate(
            kit,
            findings,
            games=games,
            seed=seed,
            bots=named,
            sweep=swept and simulating.SweepValues(*swept),
            since=since,
            with_experiments=report,
            logs=logs,
            cores=cores,
            progress=progress,
        )
    if output_format is OutputFormat.JSON:
        print_json(balance_json(balance))
    else:
        show_lines(_summary(kit, balance))
    # Only now, so that the figures are not lost if it cannot be written.
    if folder:
        from generator.pipeline.balance_report import BALANCE_PDF, balance_pdf
        from generator.pipeline.calibrating import write_alone

        file = write_alone(folder, BALANCE_PDF, balance_pdf(kit, balance), findings)
        written.append(f"The report is {file}")
    if logs:
        written.append(f"The games are in {logs}")
    show_findings([*findings, *missed_entries(kit)])
    if written and output_format is OutputFormat.TEXT:
        show_lines(["", *written])


def _bots(typed: str) -> list[BotName]:
    bots = []
    for name in re.split(r"[\s,;]+", typed.strip(" ,;").lower()):
        if name not in BOT_NAMES:
            hint = did_you_mean(name, BOT_NAMES, f"The bots are: {', '.join(BOT_NAMES)}.")
            raise typer.BadParameter(f'There is no bot "{name}". {hint}', param_hint="--bots")
        bots.append(name)
    return bots


def _sweep(typed: str) -> tuple[str, list[int | float]]:
    name, _, values = typed.partition("=")
    if not (name.strip() and (found := _RANGE.fullmatch(values))):
        message = f'"{typed}" is not NAME=A..B, such as rounds=4..10.'
        raise typer.BadParameter(message, param_hint="--sweep")
    (low, high), step = sorted(map(Decimal, found.group(1, 2))), abs(Decimal(found[3] or 1))
    count = int((high - low) / step) + 1 if step else 1
    if not 2 <= count <= MAX_VALUES:
        wide = -(-int(high - low) // 10)
        remedy = (
            f"Take wider steps: {name}={low}..{high}:{wide}" if count > 1 else "Widen the range"
        )
        message = f"That is {counted(count, 'value')}; a sweep takes 2 to {MAX_VALUES}. {remedy}"
        raise typer.BadParameter(message, param_hint="--sweep")
    exact = (low + number * step for number in range(count))
    return name, [int(value) if value == int(value) else float(value) for value in exact]


def _summary(kit: "Kit", balance: "Balance") -> Iterator[str]:
    from generator.pipeline.unplayed import unplayed_parts
    from generator.play.balance.answers import answers
    from generator.words import speaking

    run = balance.run
    bots = ", ".join(run.bots.values() if len({*run.bots.values()}) > 1 else {*run.bots.values()})
    yield f"{kit.title}: {counted(len(run.played), 'game')}, seed {balance.seed}, bots: {bots}."
    runs = {"Before": balance.before, "Now": run} if balance.before else {"Wins": run}
    yield from _table(runs)
    if sweep := balance.sweep:
        yield from _table({f"{sweep.fact} = {v}": r for v, r in sweep.runs.items()}, by_row=True)
    with speaking(kit.catalogue):
        paragraphs = answers(balance, unplayed_parts(kit, run.game))
    for paragraph in paragraphs:
        yield from ("", *(line.replace("\xa0", " ") for line in textwrap.wrap(paragraph, _WIDTH)))


def _table(runs: Mapping[str, "Run"], by_row: bool = False) -> Iterator[str]:
    """The win rates with their 95% intervals."""
    from generator.play.balance.answers import with_interval

    players = dict.fromkeys(p for run in runs.values() for p in run.game.listed_players)
    rows = [["", *runs]]
    for player in players:
        rates = (run.wins.get(player) for run in runs.values())
        rows.append([player, *(with_interval(rate) if rate else "" for rate in rates)])
    if any(run.draws.times for run in runs.values()):
        rows.append(["Draws", *(with_interval(run.draws) for run in runs.values())])
    if by_row:
        rows = [list(row) for row in zip(*rows, strict=True)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for row in rows:
        yield "  " + "   ".join(map(str.ljust, row, widths)).replace("\xa0", " ").rstrip()
