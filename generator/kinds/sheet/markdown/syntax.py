"""Markdown as sheets read it: GitHub's and Obsidian's, with layout lines and forms."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from generator.kinds.sheet.markdown.html_blocks import CONTAINERS, container_at
from generator.load.picture_files import is_picture_name
from generator.model.notation import REFERENCE, reference_text
from generator.words import entry_for, say

_SIGNS = {
    "blank": re.compile(r"_{4,}|(?<![^\W_])___(?![^\W_])(?<![.!?]___)"),
    "box": re.compile(r"\[[ xX]\](?!\()"),
    "name": re.compile(r"(?<!\{)\{[^{}\s*`][^{}\n*`]{0,80}\}"),
    "embed": re.compile(r"!\[\[[^\[\]\n]{1,200}\]\](?!\()"),
    # Prices are no formula: "$5 and $10", "$5_000 or 3$".
    "formula": re.compile(
        r"\$\$(?=[^$]*(?:\\[a-z]|[_^=]))[^$]{1,500}\$\$"
        r"|(?<![\w$])\$(?=[^$\n]*(?:\\[a-z]|\w[_^][\w{])|[a-zA-Z](?: ?[-+=<>] ?\w+)*\$)"
        r"[^\s$][^$\n]{0,200}(?<![\s\\])\$(?![\w$])"
    ),
}
_UNPRINTED_HTML = re.compile(r"<!--|<(style|script)\b", re.IGNORECASE)
_CONTAINER = re.compile(rf"[^`|\n]*?(?<!\\)<({'|'.join(CONTAINERS)})[\s>]", re.IGNORECASE)
_DEFINITION = re.compile(
    r"\[(?P<label>[^\]^]+)\]:\s*(?P<address><|#|(?=\S*[a-z])\S*(/\S|\.[a-z]{2}))?"
)
_REFERENCE_LINK = re.compile(r"(?:\[([^\[\]]*))?\]\[([^\[\]]*)\]")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9(])|(?<=\))\*(?=[0-9])|(?<=[^\W_])~(?=[^\W_])")
_MARK = re.compile(r"(?<![\w=])==(?=[^\s=>])([^\n]{1,500}?)(?<=[^\s=<])==(?![\w=])")
_TIGHT_HEADING = re.compile(r"(#{1,6})(?![#! \t])\s*(\S.*?)[ \t#]*$")
_TIGHT_SECTION = re.compile(r"^#{2,6}[^\W_]", re.MULTILINE)
_NO_TITLE = re.compile(
    r"(?=[a-f]*\d|(.)\1\1)(?:[0-9a-f]{3}){1,2}\b|.*(?:\s#\w|[.,;]$|:[\d\s+–-]+$)", re.IGNORECASE
)
"""After one hash: a colour, a row of tags, a sentence, "#Players: 2"."""
_BREAKS = {"\\newpage": "page", "\\pagebreak": "page", "\\page": "page", "\\column": "column"}
_ALERT = re.compile(r"\[!(?P<kind>[\w-]+)\][+-]?[ \t]*(?P<title>.*)(?P<end>\n?)")
_ANCHOR = re.compile(r"\s*\{#[\w-]+\}$")
_ENDS = ["paragraph", "reference", "blockquote", "list"]

_PASTED_PICTURE = re.compile(
    r"""!\[[^\[\]\n]*\]\( *("[^"\n]+"|[^"<\n][^"\n]{0,500}?\.\w{2,9})(?: +"([^"\n]*)")? *\)"""
)
_PASTED_PATH = re.compile(r"""^["']| |^[A-Za-z]:\\|^\\\\""")


class Survey(NamedTuple):
    """What the whole sheet shows about a line. The parser needs it as "survey" in its `env`."""

    closing_tags: set[str]
    link_labels: set[str]
    has_tight_headings: bool


def survey(text: str) -> Survey:
    text = text.lower()
    without_code = "".join(text.split("```")[::2])
    labels = {own or shown for shown, own in _REFERENCE_LINK.findall(text)}
    closing_tags = set(re.findall(r"</\w+>", text))
    return Survey(closing_tags, labels, bool(_TIGHT_SECTION.search(without_code)))


class _SheetMarkdown(MarkdownIt):
    """Addresses are printed or looked up in the kit, never followed, so they stay as typed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


def markdown() -> MarkdownIt:
    parser = _SheetMarkdown("commonmark", {"maxNesting": 60, "strikethrough_single_tilde": True})
    parser.enable(["table", "strikethrough"])
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.block.ruler.after("heading", "tight_heading", _tight_heading, {"alt": _ENDS[:3]})
    parser.block.ruler.after("html_block", "container", _container, {"alt": _ENDS[:2]})
    parser.core.ruler.before("inline", "labels", _labels)
    parser.block.ruler.before("table", "layout", _layout_line, {"alt": _ENDS})
    parser.block.ruler.at("html_block", _unprinted_html, {"alt": _ENDS[:3]})
    parser.block.ruler.at("reference", _link_address)
    parser.inline.ruler.before("strikethrough", "sign", _sign)
    parser.inline.ruler.before("strikethrough", "times", _times)
    parser.inline.ruler.before("strikethrough", "mark", _mark)
    parser.inline.ruler.before("image", "pasted_picture", _pasted_picture)
    return parser


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _layout_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    line = f"::: {_BREAKS[line.rstrip()]}" if line.rstrip() in _BREAKS else line
    if not line.startswith(":::") or state.is_code_block(start):
        return False
    if not silent:
        token = state.push("layout", "", 0)
        token.content, token.map = line.strip(": \t"), [start, start + 1]
        state.line = start + 1
    return True


def _unprinted_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Other HTML is read as part of a paragraph, so that the Markdown inside it works."""
    is_unprinted = bool(_UNPRINTED_HTML.match(_line(state, start)))
    return is_unprinted and html_block(state, start, end, silent)


def _container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An HTML table, list or quotation, to its closing tag and over any blank lines."""
    line = _line(state, start)
    found = "<" in line and not state.is_code_block(start) and _CONTAINER.match(line)
    if not found or f"</{found[1].lower()}>" not in state.env["survey"].closing_tags:
        return False
    tags = container_at(state.src, state.bMarks[start])
    if not tags or tags[1].end() > state.eMarks[end - 1]:
        return False
    if not silent:
        state.line = start + state.src.count("\n", state.bMarks[start], tags[1].end()) + 1
        token = state.push("container", "", 0)
        token.content = state.getLines(start, state.line, state.blkIndent, False)
        token.map = [start, state.line]
    return True


def _tight_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`##Setup`, as older Markdown allowed. `#1 rule` and Obsidian's `#tag` are text."""
    line = _line(state, start)
    found = not state.is_code_block(start) and _TIGHT_HEADING.match(line)
    if not found:
        return False
    hashes, title = found.groups()
    if hashes == "#" and not line[1].isspace():
        is_capital = title[0].isalpha() and not title[0].islower()
        is_habit = re.match(r"[^\W\d]|\d+\.\s", title) and state.env["survey"].has_tight_headings
        if not (is_capital or is_habit) or _NO_TITLE.match(title):
            return False
    if not silent:
        state.line, tag = start + 1, f"h{len(hashes)}"
        opening, words = state.push("heading_open", tag, 1), state.push("inline", "", 0)
        opening.map = words.map = [start, state.line]
        words.content, words.children = title, []
        state.push("heading_close", tag, -1)
    return True


def _link_address(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Markdown would take "[Optional]: yes" for the address of a link, and print nothing."""
    found = _DEFINITION.match(_line(state, start))
    if not found:
        return False
    is_address = found["address"] or found["label"].lower() in state.env["survey"].link_labels
    return bool(is_address) and reference(state, start, end, silent)


def _labels(state: StateCore) -> None:
    """An alert's `[!NOTE]` and a defined term become a line in bold. Anchors print nothing."""
    for outer, parent, token in zip(
        [None, *state.tokens], state.tokens, state.tokens[1:], strict=False
    ):
        text = token.content
        if token.type != "inline":
            continue
        if parent.type == "heading_open":
            token.content = _ANCHOR.sub("", text)
        elif outer and outer.type == "blockquote_open" and (alert := _ALERT.match(text)):
            typed, title = alert["kind"].lower(), alert["title"].strip()
            kind = say(entry_for("alert", typed), kind=typed)
            # After GitHub's capitals the text itself may follow; after Obsidian's word, a title.
            label = f"<b>{kind}:</b> {title}" if alert["kind"].isupper() else f"<b>{title}</b>"
            label = label if title else f"<b>{kind}</b>"
            token.content = label + "  \n" * len(alert["end"]) + text[alert.end() :]
        elif (parts := text.partition("\n"))[2].lstrip().startswith(": "):
            token.content = f"<b>{parts[0]}</b>" + re.sub(r"\n *: +", "  \n&emsp;", f"\n{parts[2]}")


def _times(state: StateInline, silent: bool) -> bool:
    """Markdown would print "2*3*4" as 234, and strike through the middle of "2~4, 30~60"."""
    if state.src[state.pos] not in "*~" or not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _mark(state: StateInline, silent: bool) -> bool:
    """Obsidian's `==highlight==`."""
    found = state.src[state.pos] == "=" and _MARK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        end = state.posMax
        state.push("mark_open", "mark", 1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.posMax = end
        state.push("mark_close", "mark", -1)
    state.pos = found.end()
    return True


def _shown(reference: re.Match[str]) -> str:
    """Obsidian's `[[#Combat]]` and `[[Rules#Combat]]` lead to a section."""
    text = reference_text(reference)
    if reference["shown"]:
        return text
    return re.sub(r"(?<=\S)#(?=\D)", " › ", re.sub(r"^#(?=\D)", "", text))


def _sign(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "_[{!$":
        return False
    for kind, pattern in (("reference", REFERENCE), *_SIGNS.items()):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content = _shown(match) if kind == "reference" else match[0]
            state.pos = match.end()
            return True
    return False


def _pasted_picture(state: StateInline, silent: bool) -> bool:
    """`![](C:\\My Games\\_art\\owl.png)`: spaces, quotes and backslashes are part of the path."""
    found = _PASTED_PICTURE.match(state.src, state.pos, state.posMax)
    path = found[1] if found else ""
    is_one_path = path.count("(") == path.count(")") and "](" not in path
    if not (found and is_one_path and _PASTED_PATH.search(path) and is_picture_name(path)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs = {"src": path.strip('"'), **({"title": found[2]} if found[2] else {})}
        token.children = []
    state.pos = found.end()
    return True
