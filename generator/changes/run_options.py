"""An earlier build that was made with another `--lang` or `--set` than this run."""

from generator.changes.edition import Edition
from generator.diagnostics import Finding, Place, error, note, quoted
from generator.export.unprinted import text_of
from generator.load.facts import set_facts
from generator.model.kit import Kit
from generator.model.languages import language_code, language_name
from generator.words import ENGLISH


def other_language(old: Edition, kit: Kit, place: Place) -> list[Finding]:
    """Every piece would seem changed. A build that names no language is in the kit's own."""
    now = kit.settings.language or ENGLISH
    then = language_code(text_of(old.settings.get("language", "")) or "", None)
    then = then or kit.own_language or ENGLISH
    if then == now:
        return []
    message = f"That build is in {language_name(then)}, and this is in {language_name(now)}."
    hint = f"Add --lang {then}, or name a build in this language."
    return [error("other-language", message, place, hint)]


def set_back(old: Edition, kit: Kit, place: Place) -> list[Finding]:
    given = old.stored.get("set")
    names = [name for name in kit.settings.facts if isinstance(given, list) and name in given]
    if not (names := [name for name in names if name not in set_facts(kit)]):
        return []
    message = f"That build had --set for {quoted(names)}, and this run has the kit's own value."
    return [note("other-options", message, place, "If that is no edit, give the same --set again.")]
