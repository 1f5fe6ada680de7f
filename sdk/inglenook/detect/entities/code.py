"""Where a text is program code, in which a strange word is seldom a name."""

import re
from bisect import bisect_right
from collections.abc import Callable

_CODE_LINE = re.compile(
    r"^\s{0,40}(?:import|from \S{1,80} import|def|class|const|var|#include)\s[\w<*{]|"
    r"^\s{0,40}[\w.]{1,80} [-+]?= |[a-z][._][a-z]\w{1,40}\(|\w\(\)|\);|[{}]\s{0,4}$"
)
_BEFORE = re.compile(r"(?:_|[a-z]\.|[\\<$]|</|::|->|--)\Z")
_AFTER = re.compile(r"_|\(|\[|\.[a-z_]|::| ?=")


def code_test(text: str) -> Callable[[int, int], bool]:
    """Says whether the word at a span is in a line of code, or is punctuated like code."""
    starts, is_code, position = [], [], 0
    for line in text.splitlines(keepends=True):
        starts.append(position)
        is_code.append(bool(_CODE_LINE.search(line)))
        position += len(line)

    def in_code(start: int, end: int) -> bool:
        if is_code[bisect_right(starts, start) - 1]:
            return True
        punctuated = _AFTER.match(text, end) or _BEFORE.search(text, start - 2, start)
        return bool(punctuated) and not text[start:end].istitle()

    return in_code
