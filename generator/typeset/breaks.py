"""Where a line may end."""

import re

SOFT_HYPHEN = "\u00ad"
SPACES = " \u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u3000"

_CJK = "\u2e80-\u2fff\u3001-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff"
_NEVER_FIRST = re.escape(
    "、。，．・：；？！ー〜～…‥々ゝゞヽヾ）〕］｝〉》」』】〙〗”’％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    ",.:;?!)]}%\u00a0\u2060\u3099\u309a"
)
_NEVER_LAST = re.escape("（〔［｛〈《「『【〘〖“‘([{\u00a0\u2060")
_LETTER = r"[^\W\d_]"
_BREAK = re.compile(
    # French sets a space before these signs and inside its quotation marks.
    rf"(?<=[{SPACES}])(?<!«.)(?![{SPACES}]|[»:;?!](?:\s|$))"
    rf"|(?![{SPACES}])(?:"
    rf"(?<=[-‐/–—])(?:(?<={_LETTER}{{2}}[-‐–])(?={_LETTER}{{3}})|(?<=\w{{3}}/)(?=\w{{4}})|(?<=\w—)(?=\w))"
    rf"|(?<={SOFT_HYPHEN}))"
    rf"|(?![{SPACES}])(?:(?<=[{_CJK}])|(?=[{_CJK}]))"
    rf"(?<![{_NEVER_LAST}])(?![{_NEVER_FIRST}\ufe00-\ufe0f\U000e0100-\U000e01ef])"
)


def unbreakables(text: str) -> list[str]:
    """The stretches of one line of text that must stay whole, each with the spaces after it."""
    return [stretch for stretch in _BREAK.split(text) if stretch]


def may_break_between(before: str, after: str) -> bool:
    context = before[-4:]
    return _BREAK.match(context + after[:4], len(context)) is not None
