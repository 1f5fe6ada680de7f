"""Identity numbers that need no label, since their layout or their check digit is telling."""

import re
from collections.abc import Callable, Iterator

from stdnum.be import nn
from stdnum.br import cpf
from stdnum.ch import ssn as ahv
from stdnum.cl import rut
from stdnum.cn import ric
from stdnum.es import dni, nie
from stdnum.fi import hetu
from stdnum.fr import nir
from stdnum.ie import pps
from stdnum.in_ import aadhaar, pan
from stdnum.it import codicefiscale
from stdnum.kr import rrn
from stdnum.mx import curp
from stdnum.se import personnummer

from inglenook.detect.identifiers.cues import END, START, preceded_by, span_of
from inglenook.detect.spans import Span

_CHECKED: dict[str, Callable[[str], bool]] = {
    r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d": nn.is_valid,
    r"\d{3}\.\d{3}\.\d{3}-\d\d": cpf.is_valid,
    r"756\.?\d{4}\.?\d{4}\.?\d\d": ahv.is_valid,
    r"\d\d?\.\d{3}\.\d{3}-[\dk]": rut.is_valid,
    r"\d{17}[\dx]": ric.is_valid,
    r"\d{8}-?[a-z]": dni.is_valid,
    r"[xyz]-?\d{7}-?[a-z]": nie.is_valid,
    r"\d{6}[-+a]\d{3}[\da-y]": hetu.is_valid,
    r"[12] ?\d\d ?[01]\d ?\d[\dab] ?\d{3} ?\d{3} ?\d\d": nir.is_valid,
    r"\d{7}[a-w][ahw]?": pps.is_valid,
    r"\d{4}[ -]\d{4}[ -]\d{4}(?![ -]\d{4})": aadhaar.is_valid,
    r"[a-z]{5}\d{4}[a-z]": pan.is_valid,
    r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]": codicefiscale.is_valid,
    r"\d{6}-\d{7}": rrn.is_valid,
    r"[a-z]{4}\d{6}[hm][a-z]{5}[a-z\d]\d": curp.is_valid,
    r"(?:19|20)?\d{6}[-+]\d{4}": personnummer.is_valid,
}
_BY_LAYOUT = (
    r"\d{3}-\d\d-\d{4}",  # US social security
    r"(?<!\d )\d{3} \d\d \d{4}(?! \d)",
    r"[a-ceghj-pr-tw-z]{2}\d{6}[a-d]|[a-z]{2} \d\d \d\d \d\d (?-i:[A-Db-d])",  # UK insurance
    r"[stfgm]\d{7}[a-z]",  # Singapore
    r"\d{5}-\d{7}-\d",  # Pakistan
    r"784-\d{4}-\d{7}-\d",  # the Emirates
    r"[a-z9]{5}\d[0156]\d[0-3]\d\d[a-z9]{2}\d[a-z]{2}",  # British driving licence
    r"(?-i:[A-Z]{2}[0-7]\d (?!RAM|PRO|MAX|SSD|USB|CPU|GPU|AND|THE|FOR)[A-HJ-PR-Z]{3})",  # its plate
    r"(?-i:(?=[A-Z\d]{0,8}[G-Z])[A-HJ-NPR-Z\d]{12}\d{5})",  # a vehicle's VIN
    r"(?-i:(?=[A-Z\d<]{0,40}<<)[A-Z\d][A-Z\d<]{29,43})",  # a passport's machine-readable lines
)
_PATTERNS = [
    (re.compile(rf"(?i){START}(?<!\d[.-])(?:{layout}){END}(?![.-]\d)"), check)
    for layout, check in (*_CHECKED.items(), ("|".join(_BY_LAYOUT), None))
]
_OF_A_THING = re.compile(r"(?i)\b(?:commit|sha|hash|isbn|sku|part|model|version|build)\b\D{0,9}\Z")


def find_national_ids(text: str) -> Iterator[Span]:
    for pattern, is_valid in _PATTERNS:
        for match in pattern.finditer(text):
            valid = is_valid is None or is_valid(match[0].upper())
            if valid and not preceded_by(_OF_A_THING, match):
                yield span_of(match, "ID")
