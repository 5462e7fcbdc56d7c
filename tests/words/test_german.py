"""The German catalogue is whole, and its grammar follows a kit's own nouns."""

import re

import pytest

from generator.load.languages.own_words import gaps_of
from generator.play.wording import game_wording
from generator.words import (
    GAP,
    Catalogue,
    bundled_catalogue,
    listed,
    noun_for,
    say,
    speaking,
    with_article,
)
from tests.play.rule_sets import engine_of, made_up_game
from tests.support import check_json, write_kit

ENGLISH, GERMAN = bundled_catalogue().entries, bundled_catalogue("de").entries
# Whoever says these is known to give the gaps too, though English does without them.
ALSO_GIVEN = {"space", "spaces", "place", "names"}


def test_no_entry_is_missing():
    assert [key for key in ENGLISH if key not in GERMAN] == []


def test_no_entry_is_left_over():
    open_ended = {key.partition(".")[0] for key in ENGLISH if key.endswith(".any")}
    assert [k for k in GERMAN if k not in ENGLISH and k.partition(".")[0] not in open_ended] == []


def test_the_gaps_are_those_of_the_english():
    for key in GERMAN.keys() & ENGLISH.keys():
        english, german = gaps_of(ENGLISH[key]), gaps_of(GERMAN[key])
        assert german - english <= ALSO_GIVEN, key
        assert english - german <= {"space", "spaces", "article", "message"}, key
        forms = {"other": GERMAN[key]} if isinstance(GERMAN[key], str) else GERMAN[key]
        assert "other" in forms, key
        assert not re.search('[{}"”]', GAP.sub("", " ".join(forms.values()))), key


NAMES = {
    "star": {"one": "Planet", "other": "Planeten", "gender": "m", "accusative": "Planeten"},
    "isle": {"one": "Insel", "other": "Inseln", "gender": "f"},
    "realm": {"one": "Reich", "other": "Reiche", "gender": "n"},
    "moor": "Moor",
    "queen": {"one": "Königin", "gender": "f"},
    "danes": {"one": "Dänen", "gender": "pl"},
    "prince": {"one": "Prinz", "gender": "m", "accusative": "Prinzen", "dative": "Prinzen"},
}


@pytest.fixture(autouse=True)
def in_german():
    with speaking(Catalogue("de", GERMAN, NAMES)):
        yield


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("star", "Wähle einen neutralen Planeten."),
        ("isle", "Wähle eine neutrale Insel."),
        ("realm", "Wähle ein neutrales Reich."),
        ("moor", "Wähle ein neutrales Gebiet."),
    ],
)
def test_genders(word, sentence):
    assert say("card.choose_neutral_space", space=noun_for("space.word", word, "", 1)) == sentence


@pytest.mark.parametrize(
    ("name", "article", "subject", "to", "helped"),
    [
        ("Queen", "the", "die Königin darf", "die Königin", "der Königin"),
        ("Danes", "the", "die Dänen dürfen", "die Dänen", "den Dänen"),
        ("Prince", "the", "der Prinz darf", "den Prinzen", "dem Prinzen"),
        ("Kaiser", "der", "der Kaiser darf", "den Kaiser", "dem Kaiser"),
        ("Volk", "Das", "das Volk darf", "das Volk", "dem Volk"),
        ("Pope", "the", "Pope darf", "Pope", "Pope"),
        ("Rot", "", "Rot darf", "Rot", "Rot"),
    ],
)
def test_cases(name, article, subject, to, helped):
    player = with_article(name, article)
    assert say("ban.no_attack_anywhere", player=player) == f"{subject} nicht angreifen"
    assert say("victory.winner", player=player) == f"geht der Sieg an {to}"
    assert say("since.goes_up", player=player) == f"Sie helfen {helped}."


def test_you_and_lists():
    assert say("ban.no_reinforce_anywhere", player=say("whom.role_self")).startswith("du darfst")
    both = listed(with_article(name, "the") for name in ("Prince", "Queen"))
    assert say("checklist.card", card="A", players=both).endswith("an den Prinzen und die Königin")


def test_a_missing_entry_is_english_and_is_noted():
    catalogue = Catalogue("de", {k: v for k, v in GERMAN.items() if k != "footer.page"})
    with speaking(catalogue):
        assert (say("footer.page", number=2), say("footer.tile", tile="A1")) == (
            "page 2",
            "Teil A1",
        )
    assert catalogue.missed == {"footer.page"}


def test_the_words_fit_their_room(tmp_path):
    """German runs longer than English, and these stand in small drawings and on flaps."""
    toml = """[components.cards]\nkind = "cards"\ntable = "cards.csv"
        [components.box]\nkind = "box"\nfor = "cards"
        [components.tarot]\nkind = "cards"\ntable = "cards.csv"\nsize = "tarot"\ncopies = 2
        [components.large]\nkind = "box"\nfor = "tarot"
        [components.standees]\nkind = "standees"\ntable = "standees.csv"
    """
    standees = [f"{base} {mm},{base},{mm}" for base in ("tent", "cross", "tab") for mm in (40, 170)]
    files = {
        "kit.toml": 'language = "de"\n' + toml,
        "cards.csv": "name,count\nEule,60",
        "standees.csv": "\n".join(["name,base,height", *standees]),
    }
    found = check_json(write_kit(tmp_path, files))
    assert [f["message"] for f in found if f["severity"] == "error" or "text" in f["code"]] == []


def test_every_made_up_rule_can_be_put_into_german(tmp_path):
    """A German entry may use a gap that the English one leaves out. It must be given."""
    for seed in range(40):
        game = engine_of(tmp_path, made_up_game(seed)).game
        text = " ".join(game_wording(game).values())
        assert not re.search(r"\b(the|of|you|may)\b|[{}]|  ", text), text
