"""`pnp odds`."""

from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.options import Format, KitPath, OutputFormat
from generator.cli.report import print_json, show_lines
from generator.diagnostics import KitError, Place, counted, stops_build

if TYPE_CHECKING:
    from generator.model.kit import Kit
    from generator.play.odds.battle import Rule
    from generator.play.odds.forces import Force
    from generator.play.odds.rolls import RollRule

_FORCE_HELP = 'A count (44), or named units ("2 knights, 3 archers").'


@with_bare_options
def odds(
    path: KitPath = ".",
    attack: Annotated[str | None, typer.Option(metavar="FORCE", help=_FORCE_HELP)] = None,
    defend: Annotated[str | None, typer.Option(metavar="FORCE", help=_FORCE_HELP)] = None,
    combat: Annotated[
        str, typer.Option(metavar="NAME", help="Which combat, if the kit declares several.")
    ] = "",
    roll: Annotated[
        str, typer.Option(metavar="NAME", help="Show the table of a single roll instead.")
    ] = "",
    draw: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Draw so many cards from a deck instead.")
    ] = None,
    where: Annotated[
        str, typer.Option(metavar="TEST", help='The cards that you hope to draw: "cost < 3".')
    ] = "",
    deck: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Which deck. Several are shuffled together."),
    ] = None,
    output_format: Format = OutputFormat.TEXT,
    *,
    bare: Bare,
) -> None:
    """Work out the exact odds of a battle, of a roll, or of drawing cards."""
    from generator import pipeline
    from generator.model.settings import KIT_FILE
    from generator.play.odds.declared import combat_rule
    from generator.play.odds.rolls import roll_rule

    as_json = output_format is OutputFormat.JSON
    if draw or where or deck:
        if roll or attack or defend or combat:
            raise typer.BadParameter("Ask about a draw, a battle or a roll, but only about one.")
        if not (draw and where.strip()):
            raise typer.BadParameter('Give --draw and --where, as in --draw 5 --where "cost < 3".')
        _show_draws(pipeline.load_kit(path, **bare), deck or [], draw, where, as_json)
        return
    if roll and (attack or defend or combat):
        raise typer.BadParameter("Give --roll, or --attack and --defend, but not both.")
    if not roll and (attack is None or defend is None):
        raise typer.BadParameter("Give both --attack and --defend, or else --roll or --draw.")
    kit = pipeline.load_kit(path, **bare)
    # A key that cannot be read is left out, and the odds would be those of another rule.
    slips = [finding for finding in kit.findings if finding.place.file == KIT_FILE]
    if stops_build(slips):
        raise KitError(*slips)
    if roll:
        _show_roll(roll_rule(kit, roll), as_json)
    else:
        rule = combat_rule(kit, combat)
        forces = _force(rule, attack or "", "--attack"), _force(rule, defend or "", "--defend")
        _show_battle(rule, *forces, as_json)


def _force(rule: "Rule", text: str, option: str) -> "Force":
    from generator.play.odds.battle import read_force

    try:
        return read_force(rule, text, Place())
    except KitError as problem:
        finding = problem.findings[0]
        raise typer.BadParameter(f"{finding.message} {finding.hint}", param_hint=option) from None


def _show_battle(rule: "Rule", attacker: "Force", defender: "Force", as_json: bool) -> None:
    from generator.play.odds.battle import Battle
    from generator.play.odds.solve import OddsSolver
    from generator.play.odds.wording import described, percent

    result = OddsSolver(rule).odds(attacker, defender)
    first_roll = Battle(rule, attacker, defender).first_roll()
    sides = described(rule, attacker), described(rule, defender)
    if as_json:
        print_json(
            {
                "combat": rule.name,
                "attack": sides[0],
                "defend": sides[1],
                "attacker_wins": result.attacker_wins,
                "defender_wins": result.defender_wins,
                "draw": result.draw,
                "expected_attacker_losses": result.attacker_losses,
                "expected_defender_losses": result.defender_losses,
                "expected_rolls": result.rolls,
                "first_roll": {"attacker_losses": first_roll[0], "defender_losses": first_roll[1]},
            }
        )
        return
    steps = " steps" if any(force.steps > force.size for force in (attacker, defender)) else ""
    lines = [
        f"{rule.title}: {sides[0]} against {sides[1]}",
        "",
        f"  Attacker wins  {percent(result.attacker_wins, 2):>6}%",
        f"  Defender wins  {percent(result.defender_wins, 2):>6}%",
        f"  Draw           {percent(result.draw, 2):>6}%",
        "",
        "On average",
        f"  Attacker loses {result.attacker_losses:6.2f} of {attacker.steps}{steps}",
        f"  Defender loses {result.defender_losses:6.2f} of {defender.steps}{steps}",
        f"  Rolls          {result.rolls:6.2f}",
    ]
    show_lines(lines)


def _show_roll(rule: "RollRule", as_json: bool) -> None:
    from generator.play.odds.wording import percent

    chances, key = rule.chances, "modifier" if rule.has_target else "total"
    if as_json:
        rows = [
            {key: c.number, "ways": c.ways, "out_of": c.out_of, "chance": c.chance} for c in chances
        ]
        print_json({"roll": rule.name, "formula": rule.formula, "chances": rows})
        return
    show_lines([f"{rule.title}: {rule.formula}", ""])
    for row in chances:
        label = f"{row.number:>6}" if rule.modifier or not rule.has_target else ""
        typer.echo(f"{label}  {percent(row.chance, 2):>6}%  {row.ways} of {row.out_of}")


def _show_draws(kit: "Kit", names: list[str], drawn: int, where: str, as_json: bool) -> None:
    from generator.pipeline.draw_odds import deck_to_draw_from
    from generator.play.odds.wording import percent

    deck = deck_to_draw_from(kit, names, where)
    found = deck.draw(drawn, where, Place("--draw"), Place("--where"))
    if as_json:
        asked = {"decks": [spec.key for spec in deck.specs], "draw": drawn, "where": where}
        counts = {"cards": found.deck, "matching": found.matching, "expected": found.expected}
        print_json({**asked, **counts, "exactly": found.exactly, "at_least": found.at_least})
        return
    rows = (
        f"  {n:>8}  {percent(found.exactly[n], 2):>7}%  {percent(found.at_least[n], 2):>7}%"
        for n in found.possible
    )
    title = " and ".join(spec.heading for spec in deck.specs)
    show_lines(
        [
            f"{title}: {counted(found.deck, 'card')}, {found.matching} with {where}",
            f"You draw {drawn}",
            "",
            "  Matching   Exactly  At least",
            *rows,
            "",
            f"On average {found.expected:.2f}",
        ]
    )
