"""A picture's path as a file manager copies it, which Markdown would print raw or garble."""

import re

from markdown_it.rules_inline import StateInline

from generator.load.picture_files import is_picture_name

_PICTURE = re.compile(
    r"""!\[[^\[\]\n]*\]\( *("[^"\n]+"|[^"<\n][^"\n]{0,500}?\.\w{2,9})(?: +"([^"\n]*)")? *\)"""
)
_PASTED = re.compile(r"""^["']| |^[A-Za-z]:\\|^\\\\""")


def pasted_picture(state: StateInline, silent: bool) -> bool:
    """`![](C:\\My Games\\_art\\owl.png)`: spaces, quotes and backslashes are part of the path."""
    found = _PICTURE.match(state.src, state.pos, state.posMax)
    path = found[1] if found else ""
    is_one_path = path.count("(") == path.count(")") and "](" not in path
    if not (found and is_one_path and _PASTED.search(path) and is_picture_name(path)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs = {"src": path.strip('"'), **({"title": found[2]} if found[2] else {})}
        token.children = []
    state.pos = found.end()
    return True
