"""Small inputs. In each kit the component takes three lines, so `toml` starts at line 4."""

import io

from PIL import Image

OWL = "name,cost\nOwl,1\n"
RULES = '[components.rules]\nkind = "sheet"\nfile = "rules.md"'
PAIR = "name,neighbours\nAsh,Birch\nBirch,Ash\n"


def deck(rows=OWL, toml=""):
    return _kit("cards", "table", "cards.csv", rows, toml)


def counters(rows="name\nOwl\n", toml=""):
    return _kit("counters", "table", "counters.csv", rows, toml)


def standees(rows="name\nOwl\n", toml=""):
    return _kit("standees", "table", "standees.csv", rows, toml)


def board(rows=PAIR, toml=""):
    return _kit("board", "table", "map.csv", rows, toml)


def sheet(text="Take turns.\n", toml=""):
    return _kit("sheet", "file", "rules.md", text, toml)


def _kit(kind, key, file, content, toml):
    section = f'[components.{kind}]\nkind = "{kind}"\n{key} = "{file}"\n'
    return {"kit.toml": section + toml, file: content}


def template(text, rows="name\nOwl\n", toml=""):
    """A poker deck with `text` as its template, card.svg. Here `toml` starts at line 5."""
    return deck(rows, f'template = "card.svg"\n{toml}') | {"card.svg": text}


def drawn(body, rows="name\nOwl\n", toml=""):
    """The same, with `body` from line 2 of a drawing in millimetres."""
    return template(svg(body), rows, toml)


def svg(body, box="0 0 63.5 88.9"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">\n{body}\n</svg>'


def png(width, height):
    saved = io.BytesIO()
    Image.new("1", (width, height)).save(saved, "PNG")
    return saved.getvalue()
