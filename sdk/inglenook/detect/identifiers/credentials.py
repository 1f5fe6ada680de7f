"""Secrets that their own shape, or their place in a link, header or command, gives away."""

import re
from collections.abc import Iterator
from itertools import pairwise

from inglenook.detect.identifiers.cues import START, preceded_by, span_of
from inglenook.detect.spans import Span

# A variable, or something for the reader to fill in.
STAND_IN = re.compile(
    r"(?i)\$\{.*|\$\(.*|(?-i:\$[A-Z_]+|\$[a-z_]+)|%\w+%|%\(?\w*\)?s|[<{].*[>}]|\{\{.*|\[[a-z]+_\d+\]|"
    r"(?:\w{2,4}-)?[x*.•#_-]+|(?:\w{2,4}-)?(?:your|insert|enter|replace)[\W_][a-z _-]*|"
    r"\[?redacted\]?"
)
_ISSUED = re.compile(
    r"(?<![\w-])(?:(?:sk|pk|rk)[-_](?=[\w-]{0,80}\d)[\w-]{16,}+|"
    r"(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|whsec_|shpat_|dop_v1_|gsk_|GOCSPX-|ya29\.)"
    r"[\w-]{10,}+|(?:hf_|npm_|r8_)[a-z\d]{30,}+|pypi-[\w-]{50,}+|(?:AKIA|ASIA)[A-Z\d]{16}\b|"
    r"AIza[\w-]{30,}+|SG\.[\w-]{16,}+\.[\w-]{16,}+|\d{8,10}:AA[\w-]{30,}+|"
    r"eyJ[\w-]{8,}+(?:\.[\w-]++){1,4}|\$(?:2[aby]|[156y]|argon2id?)\$[\w./$=,+]{20,}+)",
    re.IGNORECASE,
)
_KEY_BLOCK = re.compile(
    r"(?i)-{4,5} ?BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}"
    r"(?:(?:\s|\\[rn]|[>\"'+])++|(?:Proc-Type|DEK-Info|Version|Comment):[^\n]{0,80}+|"
    r"[a-z\d+/=]{16,}+|[a-z\d+/=.]{1,15}+(?=\s{0,8}(?:\\n|-{4}|\Z)|\n=))*+"
    r"(?:-{4,5} ?END [A-Z\d ]{0,40}-{4,5})?"
)
_PLACED = (
    # The password may itself hold an @, so it runs to the last one.
    re.compile(
        r"""://(?P<value>[^\s/:@"]{0,64}+:(?!\d{2,5}[/?])(?P<secret>[^\s"]{1,128}))@(?=[\w\[])"""
    ),
    re.compile(r"://(?P<value>(?P<secret>[\w-]{16,128}+))@"),
    re.compile(
        r"(?i)[?&#;](?:[\w-]{0,24}(?:token|secret|signature|password|credential|api[_-]?key)|"
        r"key|sig|auth|pwd|pass|code|otp|jwt|sid|session(?:[_-]?id)?)="
        r"""(?P<value>(?P<secret>[^\s&#;"'<>)]{6,}+))"""
    ),
    re.compile(
        r"(?i)\b(?:authorization\W{1,5}(?:bearer|basic|token|bot) |bearer (?=[\w.~+/-]{0,40}\d))"
        r"(?P<value>(?P<secret>[\w.~+/-]{8,}+=*+))"
    ),
    re.compile(r"""(?i)\bcookie: (?=[\w.-]{1,60}=)(?P<value>(?P<secret>[^\n"']++))"""),
    re.compile(
        r"""(?<!\S)(?:-u|--user) ["']?(?P<value>[\w.@-]{1,64}+:(?!\d+\s)(?P<secret>[^\s"']++))"""
    ),
    re.compile(
        r"""\b(?:mysql\w{0,5} [^\n]{0,80}?(?<= )-p|sshpass -p ?|login [^\n]{0,60}?(?<= )-p )"""
        r"""["']?(?P<value>(?P<secret>[^\s"']++))"""
    ),
    re.compile(
        r"(?<!\S)--[a-z-]{0,24}(?:password|token|secret|api-key) (?![a-z]{1,7}\b(?![\d_-]))"
        r"""["']?(?P<value>(?P<secret>[^\s"'-][^\s"']*+))"""
    ),
    re.compile(
        r"(?i)(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/"
        r"(?P<value>(?P<secret>[\w/-]{16,}+))"
    ),
)
_OPAQUE = re.compile(
    rf"{START}(?<![+/_.-])[A-Za-z\d][A-Za-z\d+/_-]{{23,}}+(?:\.[\w-]{{6,}}+){{0,2}}={{0,2}}"
)
_PUBLIC_DATA = re.compile(r"(?i)(?:base64,|sha\d{1,3}[:=-]|integrity\W{1,4}|://\S{0,200})\Z")


def find_credentials(text: str) -> Iterator[Span]:
    for match in _KEY_BLOCK.finditer(text):
        yield Span(match.start(), match.start() + len(match[0].rstrip(" \t\n\"'>")), "SECRET")
    for match in _ISSUED.finditer(text):
        yield span_of(match, "SECRET")
    for pattern in _PLACED:
        for match in pattern.finditer(text):
            if not STAND_IN.fullmatch(match["secret"][:200]):
                yield span_of(match, "SECRET")
    for match in _OPAQUE.finditer(text):
        if _looks_random(match[0][:128]) and not preceded_by(_PUBLIC_DATA, match, 208):
            yield span_of(match, "SECRET")


def _looks_random(run: str) -> bool:
    """Names in code change between capitals, small letters and digits seldom; keys all the time."""
    kinds = [(char.isdigit(), char.isupper()) for char in run if char.isalnum()]
    changes = sum(this != that for this, that in pairwise(kinds))
    wordy = sum(map(len, re.findall(r"[A-Z]?[a-z]{3,}", run))) > 0.6 * len(kinds)
    is_digest = re.match(r"sha\d{3}-", run)
    return len(set(kinds)) == 3 and changes > 0.45 * len(kinds) and not (wordy or is_digest)
