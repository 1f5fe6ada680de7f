"""Street lines in other languages, and post office boxes. Latin letters have lost their accents."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.addresses.extent import is_anchored
from inglenook.detect.identifiers.addresses.parts import HOUSE, NAME_WORD, NUMBER, WORD
from inglenook.detect.identifiers.cues import MEASURE, any_of, followed_by, preceded_by

_KIND_FIRST = any_of(
    """rue avenue av ave avda avenida avinguda boulevard bd bvd bulevar(?:dul)? chemin quai allee
    viale vicolo piazza piazzale strada calle carrer carrera paseo rambla ronda rua travessa praca
    estrada alameda rodovia ul ulica ulice aleja osiedle trg nam(?:esti)? jalan jln jl lorong
    ул улица вул вулиця пр проспект пер переулок οδός λεωφόρος λεωφ"""
)
# These are also English words, so they need more evidence.
_DOUBTFUL_FIRST = any_of("via corso largo plaza place impasse route cours camino al plac str c/")
_KIND_LAST = any_of(
    """strasse straße str gasse weg platz allee damm ufer straat laan plein gracht kade dreef singel
    gade vej stræde gatan vagen grand veien vegen gata vei veg katu kuja polku braut vegur stræti
    utca utja korut ter ut u cad caddesi cd sokak sok sk mah mahallesi bulvarı iela gatve tanav tee
    ulica cesta street road avenue"""
)
_ENDING = any_of(
    """strasse straße str gasse weg platz allee damm ufer straat laan plein gracht kade dreef dijk
    steeg gade vej stræde gatan vagen stigen torget veien vegen gata vei katu ntie kuja polku braut
    vegur stræti"""
)
_PARTICLE = r"(?:(?:d[aeiou]s?|d'|del|della|dei|degli|l[aeo]s?|the|of|am|an|der|den|van) )"
_NAME = rf"(?:{_PARTICLE}{{0,2}}(?:{NAME_WORD}|\d\d? de \w{{3,10}})\.?,? ?){{1,4}}?"
_NUMBER = rf"(?:(?:n[or°]?|д|дом)[.:]{{0,2}} ?|# ?)?{NUMBER}"
_FIRST = rf"(?:{_KIND_FIRST}|(?P<doubtful>{_DOUBTFUL_FIRST}))(?:\. ?| )"
_WITH_KIND = (
    re.compile(rf"(?i)\b{_FIRST}(?P<name>{_NAME})(?<=[ ,]){_NUMBER}"),
    re.compile(
        rf"(?i){HOUSE}{_FIRST}(?P<name>{_PARTICLE}{{0,2}}{NAME_WORD}"
        rf"(?: {_PARTICLE}{{1,2}}{NAME_WORD}|(?-i: (?=[A-Z]){NAME_WORD})){{0,3}})"
    ),
    re.compile(
        rf"(?i)\b(?P<name>(?:(?-i:(?=[A-Z])){NAME_WORD} ){{0,2}}{NAME_WORD}) "
        rf"(?:(?P<doubtful>street|road|avenue|grand|tee|ter|ut|u|cd|sk|str|veg|mah|cad)|{_KIND_LAST})"
        rf"(?:\.,? ?|,? ){_NUMBER}"
    ),
)
_WORD_AND_NUMBER = re.compile(rf"(?i)(?<![\w'-])(?P<name>{WORD})(?:\. ?| ){_NUMBER}")
# The local order with an English word added: "Herzl 12 St."
_TRANSLATED = re.compile(
    rf"(?i)\b(?:at|on|to) (?P<street>(?:{HOUSE})?(?:{NAME_WORD}\.? ){{1,3}}{NUMBER}\.? str?)"
    r"(?:\.|eet\b(?! \w+s\b))"
)
_COMPOUND = re.compile(
    rf"(?i)(?!.*(?:brigade|renegade|blockade|regata)\Z|substr\Z).{{3,}}{_ENDING}"
)
_BOX = re.compile(
    r"(?i)\b(?:(?:g?p\.? ?o\.? ?box|post(?: office)? ?box|private bag|locked bag|postfach|postbus|"
    r"postboks|apartado(?: de correos)?|caixa postal|casella postale|boite postale) #?\d{1,7}\b|"
    r"(?:(?:psc|cmr|unit) \d{1,5},? box \d{1,5}|us[a-z]{1,3} \w{2,20}(?=[\s,]{1,4}fpo))|"
    r"[adf]po,? a[aep],? \d{5}\b)"
)
_HAN = r"[\u3040-\u30ff\u4e00-\u9fff]"
_EAST_ASIAN = re.compile(
    rf"(?:〒 ?\d{{3}}-\d{{4}}\s?)?{_HAN}{{2,4}}[都道府県省市区县]{_HAN}{{1,16}}+"
    r"\d{1,5}(?:-\d{1,4}|丁目|番地?|号楼?|號|弄)(?:-?\d{1,4}(?:番地?|号|室|楼|单元)?){0,4}|"
    r"\b(?:[가-힣]{1,8}[시도구군] ){1,3}[가-힣\d]{1,10}[로길] ?\d{1,4}(?:-\d{1,4})?"
)
_CUE = re.compile(r"(?i)\b(?:at|to|on|in|address(?: is)?):?\s{1,4}\Z")
_ITALIAN = re.compile(r"(?i)d(?:e[il]|ell[aeo]|egli) |san(?:t[ao])? ")


def international_streets(text: str, strict: bool) -> Iterator[tuple[int, int]]:
    if not re.search(r"\d", text):
        return
    for pattern in _WITH_KIND:
        yield from (match.span() for match in pattern.finditer(text) if _is_street(match, strict))
    for match in _WORD_AND_NUMBER.finditer(text):
        if _COMPOUND.fullmatch(match["name"]) and not followed_by(MEASURE, match):
            yield match.span()
    yield from ((match.start("street"), match.end()) for match in _TRANSLATED.finditer(text))
    for pattern in (_BOX, _EAST_ASIAN):
        yield from (match.span() for match in pattern.finditer(text))


def _is_street(match: re.Match[str], strict: bool) -> bool:
    if followed_by(MEASURE, match):
        return False
    if not match["doubtful"] or is_anchored(match.string, match.end()):
        return True
    named = match["doubtful"].istitle() and match["name"][0].isupper()
    cued = preceded_by(_CUE, match, 16)
    return (named and (cued or strict)) or bool(_ITALIAN.match(match["name"]))
