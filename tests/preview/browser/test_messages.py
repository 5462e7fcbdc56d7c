from playwright.sync_api import expect

from tests.preview.kits import CARDS, SETTINGS, save
from tests.preview.running import watching


def test_a_broken_kit_file_is_the_thing_to_correct(watched):
    kit, page, _ = watched({})
    findings, news = page.locator("#findings"), page.locator("#news")
    expect(findings).to_contain_text("Nothing to correct")
    save(kit / "kit.toml", "[facts]", "\n[facts]")
    expect(news).to_contain_text("every piece looks as it did")
    save(kit / "kit.toml", '"Tides"', '"Tides')
    expect(findings).to_contain_text("kit.toml:1")
    expect(findings).to_contain_text('A quotation mark is missing: title = "Tides')
    expect(findings).not_to_contain_text("Nothing to correct")
    expect(news).to_contain_text("once the kit is mended")
    expect(page.locator("#status")).to_contain_text("1 error")


def test_a_kit_that_is_broken_from_the_start(watched):
    kit, page, _ = watched({"kit.toml": SETTINGS.replace('"Tides"', '"Tides')})
    expect(page.locator("#findings")).to_contain_text("kit.toml:1")
    expect(page.locator("#download")).to_be_hidden()
    page.get_by_label("Search").fill("gale")
    save(kit / "kit.toml", '"Tides', '"Tides"')
    expect(page.locator("#pieces .name")).to_have_text(["Gale"])


def test_a_table_that_is_deleted_and_put_back(visit, tmp_path):
    table, text = tmp_path / "deck.csv", CARDS.replace("{reach}", "3")
    table.write_text(text)
    with watching(table) as watch:
        page = visit(watch.url)
        table.unlink()
        expect(page.locator("#broken")).to_contain_text('There is no file "deck.csv"')
        expect(page.locator("#broken")).not_to_contain_text("example")
        table.write_text(text)
        expect(page.locator("#broken")).to_be_hidden()


def test_an_empty_page_says_why(watched):
    kit, page, _ = watched({})
    nothing, search = page.locator("#nothing"), page.get_by_label("Search")
    page.get_by_label("Backs").check()
    search.fill("kraken")
    expect(nothing).to_have_text("Nothing matches “kraken”.")
    search.fill("hoist")
    expect(nothing).to_have_text("The pieces that match have no backs.")
    search.fill("")
    save(kit / "kit.toml", 'back = "plain"', "")
    expect(nothing).to_have_text("No piece of this kit has a back.")
    page.get_by_label("Show", exact=True).select_option("With findings")
    expect(nothing).to_have_text("No piece has a finding.")
    page.get_by_label("Show", exact=True).select_option("Just changed")
    search.fill("hoist")
    expect(nothing).to_have_text("Nothing that just changed matches “hoist”.")
