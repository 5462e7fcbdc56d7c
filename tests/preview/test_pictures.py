"""Pictures are read when they are shown, and their files may have changed by then."""

import json

from tests.export.photos import photo
from tests.preview.running import watching
from tests.render.deck import encoded
from tests.support import write_kit

SETTINGS = 'cover = false\n[components.cards]\nkind = "cards"\ntable = "cards.csv"\n'


def test_the_last_good_preview_outlives_its_picture(tmp_path):
    file = encoded(photo(), "JPEG")
    files = {"kit.toml": SETTINGS, "cards.csv": "name,image\nOwl,a.jpg\n", "a.jpg": file}
    kit = write_kit(tmp_path / "kit", files)

    def save(name, content, until):
        """The preview may still be answering an earlier save."""
        (tmp_path / "draft").write_bytes(content)
        (tmp_path / "draft").replace(kit / name)
        return next(state for state in iter(watch.next_state, None) if until(state))

    with watching(kit) as watch:
        watch.next_state()
        save("kit.toml", b"[broken", lambda state: state["isOld"])
        (kit / "a.jpg").write_bytes(file[:9000])
        status, _, said = watch.get("/last-good.pdf")
        assert status == 409 and b'"a.jpg" was changed' in said
        state = save("kit.toml", SETTINGS.encode(), lambda state: not state["isOld"])
        assert "bad-picture" in json.dumps(state)
        state = save("a.jpg", file, lambda state: "bad-picture" not in json.dumps(state))
        (card,) = state["kit"]["components"][0]["pieces"]
        assert watch.get(f"/pictures/{card['fronts'][0]['image']}-200.png")[0] == 200
        assert "Traceback" not in watch.stop()[1]
