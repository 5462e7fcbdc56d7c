"""The report's piece, and the names for its template."""

from collections.abc import Sequence

from generator.kinds.balance import plots
from generator.kinds.balance.geometry import board_geometry
from generator.kinds.balance.maps import fighting_map, ownership_map
from generator.kinds.balance.sides import side_colours
from generator.kinds.balance.story import story_rows, story_summary
from generator.kinds.charts.data import Abreast
from generator.kinds.kind import Job
from generator.kinds.sheet.pieces import generated_sheet
from generator.kinds.sheet.styles import text_accent
from generator.load.facts import set_facts
from generator.model.kit import Kit
from generator.model.piece import Listing, Templated, document
from generator.play.balance.answers import Answer, caveat, first_few, link_name, questions
from generator.play.balance.results import Balance
from generator.play.number_words import number
from generator.typeset.markup import printed_fact
from generator.typeset.style import Span
from generator.words import say

TEMPLATE = "sheets/balance.md"
_MOST_IDLE_LINKS = 30


def balance_listing(balance: Balance, unplayed: Sequence[str], job: Job) -> Listing:
    """Sentences reach the template as spans, so that no name in them is taken for markup."""
    run, experiments, kit = balance.run, balance.experiments, job.kit
    colours, geometry = side_colours(kit, run.game), board_geometry(run.game, job)
    idle = [link_name(link) for link, rate in run.crossed.items() if not rate.times]
    rows, has_all = story_rows(run)
    fighting = fighting_map(balance, geometry, kit.settings.theme.accent)
    maps = [fighting, ownership_map(run, geometry, colours)]
    values = {
        "accent": text_accent(kit),
        "subtitle": Span(_subtitle(balance, kit)),
        "answers": [_as_spans(answer) for answer in questions(balance)],
        "caveat": _as_spans(caveat(balance, unplayed)),
        "wins": plots.wins(balance, colours),
        "since": balance.before and plots.since(balance.before, run, colours),
        "sweep": balance.sweep and plots.sweep(balance.sweep, colours),
        "endings": Abreast([plots.endings(run, colours), plots.rounds(run)]),
        "course": Abreast([plots.lead_changes(run), plots.rolls(run)]),
        "maps": [Abreast(maps)] if geometry.is_small else maps,
        "spaces": plots.spaces(run, colours, is_numbered=geometry.is_crowded),
        "cards": plots.cards(run, experiments),
        "links": experiments and plots.links(run, experiments),
        "idle_links": Span(say("report.idle_links", links=first_few(idle, _MOST_IDLE_LINKS)))
        if idle
        else "",
        "openings": plots.openings(run, colours),
        "story": Span(story_summary(run)),
        "story_scores": plots.scores(run, colours),
        "story_rows": [[Span(cell) for cell in row] for row in rows],
        "story_is_whole": has_all,
    }
    sheet = generated_sheet(kit, "balance", say("report.title"))
    front = Templated(TEMPLATE, values)
    return Listing(sheet, [document(f"{sheet.key}/report", sheet.title, job.sheet_area, front)])


def _as_spans(answer: Answer) -> dict[str, Span | str]:
    return {part: text and Span(text) for part, text in answer._asdict().items()}


def _subtitle(balance: Balance, kit: Kit) -> str:
    run = balance.run
    bots = [say(f"bots.named_{bot}") for bot in dict.fromkeys(run.bots.values())]
    games = len(run.played)
    plain = say("report.subtitle", count=games, number=number(games), bots=bots, seed=balance.seed)
    facts = [say("report.fact", name=n, value=printed_fact(kit.facts[n])) for n in set_facts(kit)]
    return say("report.with_facts", subtitle=plain, facts=facts) if facts else plain
