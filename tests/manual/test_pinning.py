"""docs/boards.md: keeping a map as it is."""

from tests.manual.examples import Print, example, run, save


def test_a_pinned_map_stays_in_a_full_build():
    table = example("boards.md", "Harbour,")
    save({"map.csv": table})
    run("pnp build map.csv -o before")
    run(example("boards.md", "pnp pin").strip())
    save(
        {
            "map.csv": table.replace("Mill; Keep; Isle", "Keep; Isle").replace(
                "Mill,Harbour; ", "Mill,"
            )
        }
    )
    run("pnp build map.csv -o after")
    before, after = (Print(name).manifest["boards"][0]["spaces"] for name in ("before", "after"))
    assert [space["stand"] for space in after[1:]] == [space["stand"] for space in before[1:]]
