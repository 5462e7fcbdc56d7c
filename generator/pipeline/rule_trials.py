"""Finds the changed rules that the players' pieces do not follow.

The record of what a sheet read cannot tell one rule from another, and a sheet can change for many
reasons at once. So each rule is put back on trial, and the players' pieces are drawn again.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from generator.changes.compare import Changes
from generator.changes.edition import Edition
from generator.changes.edits import RuleChange, differences
from generator.diagnostics import KitError
from generator.export.digests import face_digest
from generator.kinds.registry import KINDS, listing_of
from generator.kinds.scope import template_scope
from generator.load.files import on_trial
from generator.model.face import Text
from generator.model.kit import RULE_SECTIONS, Kit
from generator.model.piece import Artwork, Listing
from generator.model.reads import Reads, together
from generator.pipeline.printing import printed_by
from generator.pipeline.proof import Proof, drawn_component
from generator.render.renderer import Renderer

if TYPE_CHECKING:
    from generator.changes.rules import EditedRule

Readers = list[tuple[Listing, list[Artwork]]]


class Trials(NamedTuple):
    edited: tuple[RuleChange, ...] = ()
    unfollowed: tuple[RuleChange, ...] = ()
    ruled_out: Mapping[str, Sequence[str]] = {}
    """By the id of a players' piece that has changed: the edited rules that did not change it."""


def try_rules(old: Edition, new: Edition, changes: Changes, proof: Proof) -> Trials:
    sections = {key.partition(".")[0] for key, *_ in differences(old.settings, new.settings)}
    has_new_facts = any(differences(old.facts, new.facts))
    if not (
        sections.intersection(RULE_SECTIONS)
        or old.rule_outline != new.rule_outline
        or (has_new_facts and new.rule_outline)
    ):
        return Trials()
    # Most comparisons end above, and spare the 0.05 s that the rules of play take to import.
    from generator.changes.rules import edited_rules

    printed = cache(partial(printed_by, proof))
    redrawn = {p.id for p in changes.pieces if p.change in ("added", "changed")} | old.left_out
    readers = _for_the_players(redrawn, proof)
    ids = [artwork.piece.id for _, artworks in readers for artwork in artworks]
    unfollowed: list[RuleChange] = []
    ruled_out: dict[str, list[str]] = {}
    edited = list(edited_rules(old, proof.kit, lambda text: printed().may_quote(text)))
    for rule in edited:
        followers = set(_followers(rule, readers, proof))
        if not followers:
            unfollowed.append(rule.change)
        for piece_id in ids:
            if piece_id not in followers:
                ruled_out.setdefault(piece_id, []).append(rule.change.key.removeprefix("facts."))
    return Trials(tuple(rule.change for rule in edited), tuple(unfollowed), ruled_out)


def _for_the_players(ids: set[str], proof: Proof) -> Readers:
    return [
        (
            listing,
            [
                a
                for a in artworks
                if a.piece.id in ids and KINDS[spec.kind].tells_the_players(spec, a)
            ],
        )
        for listing, (spec, artworks, *_) in zip(proof.listings, proof.components, strict=True)
        if spec.key in proof.kit.settings.components
    ]


def _followers(rule: "EditedRule", readers: Readers, proof: Proof) -> Iterator[str]:
    key, names = rule.change.key, ["".join(name.split()) for name in rule.new_names]
    for listing, artworks in readers:
        found = [art for art in artworks if _has_read(key, together(listing.reads, art.reads))]
        if rule.undone and found:
            found = _drawn_otherwise(rule.undone, listing, found, proof)
        elif names and not rule.undone:
            # There can be no trial, so it must do that a piece has changed and has the new names.
            found = [art for art in artworks if all(name in _letters(art) for name in names)]
        yield from (artwork.piece.id for artwork in found)


def _has_read(key: str, reads: Reads) -> bool:
    asked_for_rules = any(name.partition(".")[0] in RULE_SECTIONS for name in reads.settings)
    return asked_for_rules or key in {f"facts.{name}" for name in reads.facts}


def _drawn_otherwise(
    kit: Kit, listing: Listing, artworks: list[Artwork], proof: Proof
) -> list[Artwork]:
    scope = template_scope(kit) | {"errata": proof.renderer.scope["errata"]}
    renderer = Renderer(kit, proof.renderer.fonts, scope, [])
    with on_trial():
        try:
            again = listing_of(listing.component, proof.job([])._replace(kit=kit))
        except KitError:
            return artworks
        pieces = {piece.id: piece for piece in again.pieces}

        def differs(artwork: Artwork) -> bool:
            if artwork.piece.id not in pieces:
                return True
            alone = again._replace(pieces=[pieces[artwork.piece.id]], legend=None)
            return _looks(drawn_component(alone, renderer).artworks[0]) != _looks(artwork)

        return list(filter(differs, artworks))


def _looks(artwork: Artwork) -> list[str]:
    return [face_digest(face) for face in (*artwork.fronts, artwork.back) if face]


def _letters(artwork: Artwork) -> str:
    layers = (layer for face in (*artwork.fronts, artwork.back) if face for layer in face.layers)
    runs = (run for layer in layers if isinstance(layer, Text) for run in layer.runs)
    return "".join("".join(run.text for run in runs).split())
