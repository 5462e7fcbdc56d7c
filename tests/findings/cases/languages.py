"""A kit in another language."""

from tests.findings.case import error, warning
from tests.findings.inputs import deck

GERMAN = "check --lang de"
OWL = "name,name (de)\nOwl,Eule\n"
STALE = "name,name (de)\nOwl 2,Eule 3\n"

CASES = [
    error("unknown-language", "--lang", deck(), "check --lang Germna"),
    error("bad-words", "kit.toml:5", deck(OWL, '[words.de]\nfooter.pages = "Seite"'), GERMAN),
    error("bad-translation", "cards.de.csv:1", deck(OWL) | {"cards.de.csv": "name\nA\nB"}, GERMAN),
    warning(
        "bad-translation",
        "cards.de.csv:1",
        deck("name\nOwl") | {"cards.de.csv": "name,Farbe\nEule,grau"},
        GERMAN,
    ),
    warning("untranslated", "cards.csv:3 (name (de))", deck(f"{OWL}Jay,"), GERMAN),
    warning("stale-translation", "cards.csv:2 (name (de))", deck(STALE), GERMAN),
    warning("unused-word", "kit.toml:5", deck(OWL, '[words.de]\nOlw = "Eule"'), GERMAN),
    error("other-language", "out", deck(OWL), "build -o out --lang de", "diff out"),
]
