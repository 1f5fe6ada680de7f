"""Splitting text into sentences."""

import re

_LINE_ENDS = r"\n(?:[^\S\n]*+\n)*+"  # the next line keeps its indentation
_BREAK = re.compile(
    rf"""(?:(?<![.!?…])[.!?…]++["'”’)\]*_]*+[^\S\n]++|[。！？]++)(?:{_LINE_ENDS})?|{_LINE_ENDS}"""
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|vs|approx|e\.g|i\.e|[A-HJ-Z])|(?:^|\n)\s*\d{1,2}|"
    r"\d ?(?:lb|oz|ft|tsp|tbsp))\Z"
)
_ENDS_A_TITLE = re.compile(r"""[!?]["'”’)*_]++ """)  # Play "Help!" and then …


def split_sentences(text: str) -> list[str]:
    """Each keeps the white space after it, so that together they are the text."""
    pieces, start = [], 0
    for match in _BREAK.finditer(text):
        before = text[max(start, match.start() - 8) : match.start()]
        if match[0].rstrip(" ") == "." and _ABBREVIATION.search(before):
            continue
        if _ENDS_A_TITLE.fullmatch(match[0]) and text[match.end() : match.end() + 1].islower():
            continue
        pieces.append(text[start : match.end()])
        start = match.end()
    return [*pieces, text[start:]] if start < len(text) else pieces
