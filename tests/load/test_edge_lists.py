"""Tables of links as people type them, and the decks that look like them."""

import pytest

from generator.model.neighbours import kit_maps
from generator.pipeline import load_kit
from tests.support import check_json, run_pnp, write_kit

ROWS = "Ash,Birch\nBirch,Cedar\nCedar,Ash\nCedar,Elm\n"
PAIRS = [("Ash", "Birch"), ("Ash", "Cedar"), ("Birch", "Cedar"), ("Cedar", "Elm")]
HEAD = "from,to,length,colour\n"
RING = "Ash,Birch,2,red\nBirch,Cedar,3,blue\nCedar,Ash,1,green\n"
RING_BACK = "Birch,Ash,2,red\nCedar,Birch,3,blue\nAsh,Cedar,1,green\n"
IN_RING = [("Ash", "Birch", 2, "red"), ("Ash", "Cedar", 1, "green"), ("Birch", "Cedar", 3, "blue")]


def read(folder, text, name="table.csv", **options):
    return load_kit(write_kit(folder, {name: text}) / name, **options)


def links(kit):
    (listed,) = {id(each.table): each for each in kit_maps(kit).values()}.values()
    return sorted((*sorted(link.pair), link.length, link.colour) for link in listed.links)


def kinds(kit):
    return [component.kind for component in kit.settings.components.values()]


def errors(folder, text):
    found = check_json(write_kit(folder, {"table.csv": text}) / "table.csv")
    return [(f["code"], f["line"]) for f in found if f["severity"] == "error"]


@pytest.mark.parametrize(
    "headers",
    [
        *("from,to", "Source,Target", "City A,City B", "city1,city2", "origin,destination"),
        *("from_city,to_city", "FromStation,ToStation", "Von,Nach", "territory,neighbour"),
        *("country,borders", "Hither,Thither"),
    ],
)
def test_usual_headers_make_a_map(tmp_path, headers):
    kit = read(tmp_path, f"{headers}\n{ROWS}")

    assert [link[:2] for link in links(kit)] == PAIRS
    assert not kit.findings


@pytest.mark.parametrize("header", ["connections", "Adjacent", "borders"])
def test_other_headers_of_a_neighbour_list(tmp_path, header):
    rows = "Ash,Birch; Cedar\nBirch,Ash; Cedar\nCedar,Ash; Birch; Elm\nElm,Cedar\n"

    assert [link[:2] for link in links(read(tmp_path, f"place,{header}\n{rows}"))] == PAIRS


@pytest.mark.parametrize(
    "table",
    [
        "source,target\ndog,Hund\ncat,Katze\nhotel,Hotel\nbird,Vogel\n",
        "english,german\ngift,Geschenk\npoison,Gift\nhand,Hand\ncat,Katze\ndog,Hund\nbed,Bett\n",
        "word,opposite\nhot,cold\ncold,hot\nwet,dry\ndry,wet\n",
        "left,right\nowl,owl\nowl,fox\nfox,fox\nfox,elk\nelk,elk\nowl,elk\n",
        "from,to,effect\n1,3,Miss.\n4,5,Hit.\n6,6,Rout.\n",
        "name,borders\nChile,Peru; Bolivia\nSpain,France\nNepal,India; China\n",
        "name,start,end\nWar,1914,1918\nPeace,1918,1939\nWar again,1939,1945\n",
        "name,from,to,cost,text\nMill,grain,flour,1,Turn it.\nOven,flour,bread,2,Bake it.\n",
        "name,connections\nSpy,2\nMayor,5\n",
    ],
)
def test_decks_stay_decks(tmp_path, table):
    kit = read(tmp_path, table)

    assert kinds(kit) == ["cards"]
    assert "map-or-deck" not in {finding.code for finding in kit.findings}


@pytest.mark.parametrize(
    "table",
    [
        "from,to,points\nAsh,Birch,4\nBirch,Cedar,7\nAsh,Elm,9\n",
        "name,beats\nRock,Scissors\nScissors,Paper\nPaper,Rock\n",
    ],
)
def test_an_unclear_table_stops_until_as_settles_it(tmp_path, table):
    (doubt,) = read(tmp_path, table).findings

    assert (doubt.code, doubt.severity) == ("map-or-deck", "error")
    assert "--as board" in doubt.hint
    assert len(links(read(tmp_path, table, kind="board"))) == 3
    assert kinds(read(tmp_path, table, kind="cards")) == ["cards"]
    assert kinds(read(tmp_path, table, "tickets.csv")) == ["cards"]


def test_towns_routes_and_tickets_in_one_file(tmp_path):
    towns = "town,x,y\nAsh,0,0\nBirch,5,0\nCedar,2,3\n"
    tickets = "from,to,points\nAsh,Birch,4\nBirch,Cedar,7\n"

    kit = read(tmp_path, f"{towns}\n{HEAD}{RING}\n{tickets}")

    assert kinds(kit) == ["board", "cards"]
    assert links(kit) == IN_RING
    assert [s.row.get("x") for s in next(iter(kit_maps(kit).values())).spaces] == ["0", "5", "2"]


@pytest.mark.parametrize(
    ("rows", "more"),
    [
        (RING, []),
        (RING + RING_BACK, []),
        (RING + "Birch,Ash,2,red\n", []),
        (RING + "ash , BIRCH,2,Red\n", [("Ash", "Birch", 2, "red")]),
        (RING + "Birch,Ash,2,white\n", [("Ash", "Birch", 2, "white")]),
        (RING + RING_BACK + "Ash,Birch,2,X\nBirch,Ash,2,X\n", [("Ash", "Birch", 2, "any")]),
        (RING + "Ash,Elm,0,\nElm,Fir,,\n", [("Ash", "Elm", 0, ""), ("Elm", "Fir", None, "")]),
    ],
)
def test_a_mirrored_row_is_the_same_link_and_a_repeated_one_a_double(tmp_path, rows, more):
    assert links(read(tmp_path, HEAD + rows)) == sorted(IN_RING + more)


@pytest.mark.parametrize(
    ("rows", "code", "line"),
    [
        (RING + "Birch,Ash,5,red\n", "unclear-link", 5),
        (RING + "Cedar,Elm,1,any\nElm,Cedar,1,any\n", "unclear-link", 6),
        (RING + RING_BACK + "Ash,Elm,1,red\n", "one-way-link", 8),
        (RING + RING_BACK + "Ash,Elm,1,red\nElm,Ash,2,red\n", "link-kinds-differ", 9),
        (RING + "Ash,Ash,1,red\n", "self-link", 5),
        (RING + "Ash,,1,red\n", "blank-name", 5),
        (RING + "Ash,Elm,1,rde\nAsh,Fir,1,rde\n", "bad-colour", 5),
        (RING + "Ash,Elm,-1,red\n", "bad-link", 5),
        (RING + "Cedra,Elm,1,red\n", "unknown-space", 5),
        (RING + "Cedar.,Elm,1,red\n", "unknown-space", 5),
    ],
)
def test_one_slip_gives_one_error_at_its_row(tmp_path, rows, code, line):
    assert errors(tmp_path, HEAD + rows) == [(code, line)]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ("B K X", ["blue", "black", "any"]),
        ("B U G", ["black", "blue", "green"]),
        ("Gray grün #F00", ["grey", "green", "#ff0000"]),
    ],
)
def test_colours_as_initials_names_or_codes(tmp_path, cells, names):
    rows = (f"Hub,Town {n},1,{cell}\n" for n, cell in enumerate(cells.split()))

    assert [link[3] for link in links(read(tmp_path, HEAD + "".join(rows)))] == names


@pytest.mark.parametrize(
    ("table", "colours"),
    [
        ("colour\nAsh,Birch,2,red/blue", ["blue", "red"]),
        ("color1,color2\nAsh,Birch,2,R,B", ["blue", "red"]),
        ("colour,double\nAsh,Birch,2,grey,yes", ["grey", "grey"]),
        ("colour,double\nAsh,Birch,2,red,yes\nAsh,Birch,2,blue,yes", ["blue", "red"]),
    ],
)
def test_one_row_may_hold_a_double_route(tmp_path, table, colours):
    assert [link[3] for link in links(read(tmp_path, f"from,to,length,{table}\n"))] == colours


def test_a_list_of_squares_has_a_header_and_a_list_of_shapes_has_none(tmp_path):
    assert kinds(read(tmp_path, "square\nA1\nA2\nB1\n")) == ["board"]
    assert len(read(tmp_path, "square\ncircle\nstar\n").tables["table.csv"].rows) == 3


def test_a_neighbour_list_gives_lengths_colours_and_doubles_in_brackets(tmp_path):
    table = 'name,neighbours\nAsh,"Birch (2, red); Birch (blue 2)"\nBirch,"Ash (2 blue){}"\n'

    both = read(tmp_path, table.format("; Ash (red, 2)"))

    assert links(both) == [("Ash", "Birch", 2, "blue"), ("Ash", "Birch", 2, "red")]
    assert errors(tmp_path, table.format("")) == [("link-kinds-differ", 2)]


def test_a_column_that_no_link_shows_stops_until_it_is_hidden(tmp_path):
    table = "from,to,cost,owner\nAsh,Birch,2,Fox\nBirch,Cedar,3,Owl\n"

    assert errors(tmp_path, table) == [("columns-not-shown", 1)]
    assert run_pnp("check", tmp_path / "table.csv", "--hide", "owner").exit_code == 0
