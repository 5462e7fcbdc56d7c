"""Right-to-left text: the Unicode bidirectional algorithm (UAX 9), less explicit embeddings."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TypeVar
from unicodedata import bidirectional

T = TypeVar("T")

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_TO_THE_RIGHT = re.compile("[\u202a\u202d\u2066]")
_TO_THE_LEFT = re.compile("[\u202b\u202e\u2067]")
_FIRST_STRONG = "\u2068"
_OPENERS = {")": "(", "]": "[", "}": "{"}
_DEEPEST_BRACKETS = 63
# One letter for each class, so that the rules can be patterns.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ","}
_CLASSES |= {"NSM": "~", "BN": "~"}


def levels(text: str, right_to_left: bool = False) -> tuple[int, list[int]]:
    """The level of the paragraph and of each character: odd ones run from right to left."""
    kinds = "".join(_CLASSES.get(bidirectional(character), "n") for character in text)
    first = re.search("[LRA]", kinds)
    base = "R" if right_to_left or (first and first[0] != "L") else "L"
    kinds = _with_brackets(text, _with_numbers(base + kinds)[1:], base)
    sides = base + re.sub("[12]", "R", kinds) + base
    sides = re.sub("(?<=([LR]))n++(?=\\1)", lambda m: m[1] * len(m[0]), sides).replace("n", base)
    level = {"L": 2, "R": 1} if base == "R" else {"L": 0, "R": 1}
    pairs = zip(kinds, sides[1:-1], strict=True)
    return level[base] % 2, [2 if kind in "12" else level[side] for kind, side in pairs]


def has_codes_that_matter(text: str) -> bool:
    """Whether hidden codes ask for an order that the letters alone may not give."""
    if text.isascii():
        return False
    rightwards, leftwards = _TO_THE_RIGHT.search(text), _TO_THE_LEFT.search(text)
    if not (rightwards or leftwards or _FIRST_STRONG in text):
        return False
    kinds = set(map(bidirectional, text))
    has_right = bool(rightwards) or "L" in kinds
    has_left = bool(leftwards or kinds & {"R", "AL"})
    return (has_right and has_left) or {"RLO", "EN"} <= kinds


def in_visual_order(items: Sequence[T], item_levels: Sequence[int]) -> list[T]:
    pairs = list(zip(item_levels, items, strict=True))
    for lowest in (2, 1):
        groups = groupby([(pair[0] >= lowest, pair) for pair in pairs], itemgetter(0))
        pairs = [pair for turn, group in groups for _, pair in list(group)[:: -1 if turn else 1]]
    return [item for _, item in pairs]


def _with_numbers(kinds: str) -> str:
    """Rules W1 to W7."""
    kinds = re.sub("([^~])~+", lambda m: m[1] * len(m[0]), kinds)
    kinds = re.sub("A[^LRA]*", lambda m: m[0].replace("1", "2").replace("A", "R"), kinds)
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub("[%1]+", lambda m: "1" * len(m[0]) if "1" in m[0] else m[0], kinds)
    return re.sub("L[^LR]*", lambda m: m[0].replace("1", "L"), re.sub("[+,%]", "n", kinds))


def _with_brackets(text: str, kinds: str, base: str) -> str:
    """Rule N0: both brackets of a pair run the same way."""
    pairs, opened = [], list[int]()
    for index, character in enumerate(text):
        if character in "([{" and len(opened) < _DEEPEST_BRACKETS:
            opened.append(index)
        elif character in _OPENERS:
            matches = [at for at in opened if text[at] == _OPENERS[character]]
            if matches:
                pairs.append((matches[-1], index))
                del opened[opened.index(matches[-1]) :]
    resolved, sides = list(kinds), list(re.sub("[12]", "R", kinds))
    for start, end in sorted(pairs):
        inside = set(sides[start:end]) - {"n"}
        if inside:
            before = next((sides[i] for i in range(start, -1, -1) if sides[i] != "n"), base)
            side = base if base in inside else before
            resolved[start] = resolved[end] = sides[start] = sides[end] = side
    return "".join(resolved)
