"""A small kit with a piece of each flat kind, and ways to read a diff and a reprint."""

import io
import json

from PIL import Image

from tests.support import run_pnp, write_kit

TOML = """title = "Harbour"
version = "1"
[facts]
rounds = 8
toll = 2
unused = 1
[tables]
ports = "ports.csv"
[components.rules]
kind = "sheet"
file = "rules.md"
[components.ports]
kind = "sheet"
file = "ports.md"
[components.deck]
kind = "cards"
table = "deck.csv"
back = "plain"
[components.coins]
kind = "counters"
table = "coins.csv"
template = "coin.svg"
"""
DECK = """name,type,text,cost,count,image,notes
Gull,Bird,Steals a fish from the nearest boat.,1,2,gull.png,
Toll,Law,Pay {toll} to enter any port.,2,1,,
Storm,Weather,All boats stay in for a whole round.,3,1,,
Net,Gear,Catch one fish of any kind you like.,1,1,,
Net,Gear,Catch two herring and throw one back.,2,1,,
"""
COIN = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<rect x="2" y="2" width="5" height="2" fill="#cc9900"/>
<text x="3" y="9" font-size="3">{{ name }}</text>
<text x="3" y="13" font-size="3">v{{ kit.version }}</text></svg>"""
RULES = "# Harbour {{ kit.version }}\n\nPlay {{ facts.rounds }} rounds. Mind the toll.\n"
PORTS = "name,ships,neighbours\nAsk,50,Bay; Cove\nBay,20,Ask; Cove\nCove,5,Ask; Bay\n"
PORT_LIST = """# Ports

{% for port in neighbours("ports") %}
- {{ port.name }}, {{ port.row.ships }}: {{ port.neighbours | join(", ", attribute="kind") }}
{% endfor %}
"""


def png(colour):
    stream = io.BytesIO()
    Image.new("RGB", (4, 4), colour).save(stream, "PNG")
    return stream.getvalue()


def write_harbour(folder):
    files = {
        "kit.toml": TOML,
        "deck.csv": DECK,
        "coins.csv": "name,count\nPenny,4\nCrown,2\n",
        "coin.svg": COIN,
        "gull.png": png("blue"),
        "ports.csv": PORTS,
        "ports.md": PORT_LIST,
        "rules.md": RULES,
    }
    return write_kit(folder, files)


def reverse_rows(table):
    header, *rows = table.read_text(encoding="utf-8").splitlines()
    table.write_text("\n".join([header, *reversed(rows)]), encoding="utf-8")


def diff_json(old, kit, *flags, status=0):
    result = run_pnp("diff", old, kit, "--format", "json", *flags)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def told(old, kit, *flags):
    return [piece["text"] for piece in diff_json(old, kit, *flags)["pieces"]]


def codes(old, kit, status=0):
    return [finding["code"] for finding in diff_json(old, kit, status=status)["findings"]]


def fronts(manifest):
    """How many fronts of each piece lie in the PDF."""
    return {
        piece["id"]: sum(placed["side"] == "front" for placed in piece["placements"])
        for piece in manifest["pieces"]
    }


def content_of(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
