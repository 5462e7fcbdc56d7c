"""A kit that shows a picture in each place where one can be named."""

from tests.render.deck import svg
from tests.support import write_kit


def _component(kind, keys=""):
    return f'[components.part]\nkind = "{kind}"\ntable = "t.csv"\n{keys}\n'


def _uses(name):
    cell = '"' + name.replace('"', '""') + '"'
    key = f"'''{name}'''"
    href = name.replace('"', "&quot;")
    drawing = svg(f'<image href="{href}" x="5" y="5" width="40" height="40"/>')
    sheet = '[components.part]\nkind = "sheet"\nfile = "rules.md"\n'
    places = "name,neighbours,x,y\nAsh,Elm,100,100\nElm,Ash,700,300\n"
    plain = {"t.csv": "name\nOwl\n"}
    return {
        "card": (_component("cards"), {"t.csv": f"name,image\nOwl,{cell}\n"}),
        "card icon": (_component("cards"), {"t.csv": f"name,icon\nOwl,{cell}\n"}),
        "back cell": (_component("cards"), {"t.csv": f"name,back\nOwl,{cell}\n"}),
        "back key": (_component("cards", f"back = {key}"), plain),
        "own icon": (_component("cards", f'icon = "bird"\n[icons]\nbird = {key}'), plain),
        "template": (
            _component("cards", 'size = [60, 80]\ntemplate = "t/a.svg"'),
            {**plain, "t/a.svg": drawing},
        ),
        "in an svg": (_component("cards"), {"t.csv": "name,image\nA,a.svg\n", "a.svg": drawing}),
        "counter": (_component("counters", "size = 30"), {"t.csv": f"name,image\nOwl,{cell}\n"}),
        "standee": (_component("standees"), {"t.csv": f"name,image\nOwl,{cell}\n"}),
        "board": (_component("board", f"size = [160, 80]\nbackground = {key}"), {"t.csv": places}),
        "sheet": (sheet, {"rules.md": f"# Rules\n\n![]({name}){{width=60}}\n"}),
    }


USES = list(_uses(""))


def picture_kit(folder, use, name, files):
    settings, own = _uses(name)[use]
    return write_kit(folder, {"kit.toml": f"cover = false\n{settings}", **own, **files})
