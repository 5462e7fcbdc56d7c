from tests.manual.examples import build, example


def test_a_board_in_its_owners_colours():
    files = {"map.csv": "name,owner,neighbours\nAsh,Red,Birch\nBirch,,Ash\n"}
    board = build(example("boards.md", "owner_colours"), files)
    assert "Owner at the start: Red" in board.text
