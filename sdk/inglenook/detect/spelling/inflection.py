"""Case endings of names, in the romanised form that `scripts.sound` gives or in plain Latin."""

import re
from collections.abc import Iterator

_SLAVIC_AND_GREEK = """a e i o u y ia ie iu io oi ei ii om em iem am ami ah ach ov ova ovi ove
    ovu ovo ovoi ev eva evi ow owi owie owa ou oiu eiu im ym ih ich ogo ego omu emu iego iemu iej ej
    eho aia uiu in ina ini inu oj os is as es us on"""
_FINNISH = "n na ta tta lla lle lta ssa sta ksi an en in on un aa kin ni"
_TURKISH = "ya ye yi yu da de ta te dan den tan ten nin nun la le yla yle"
_HUNGARIAN = """t at et ot nak nek val vel hoz hez nal nel tol rol bol ba be ban ben ra re ert ek
    ig kent"""
_OUTSIDE_LATIN = frozenset(_SLAVIC_AND_GREEK.split())
_ENDINGS = _OUTSIDE_LATIN | frozenset(f"{_FINNISH} {_TURKISH} {_HUNGARIAN}".split())
# No English word is a name followed by one of these.
UNMISTAKABLE = frozenset({"owi", "ovi", "iem", "iego", "iemu", "nak", "nek", "hoz", "hez", "lta"})
_LONGEST_ENDING = max(map(len, _ENDINGS))
_NOMINATIVE = re.compile(r"(?:[aeiou]s|[aeiouy]|ii|aia|oi)\Z")
_OBLIQUE = re.compile(r"(?:[oei]m|[oe]i|[oe]go|[oe]mu)\Z")
# How the end of a stem changes before an ending.
_CHANGES = (
    (re.compile(r"(?<=[^aeiou])[eo]([klcv])\Z"), r"\1"),  # Marek, Marka
    (re.compile(r"([kpt])\1([aeiouy]?)\Z"), r"\1\2"),  # Pekka, Pekan
    (re.compile(r"nen\Z"), "se"),  # Virtanen, Virtaselle
    (re.compile(r"nen\Z"), "s"),
    (re.compile(r"[tk]a\Z"), "c"),  # Marta, Marcie
    (re.compile(r"t\Z"), "c"),
    (re.compile(r"[dg]a?\Z"), "dz"),
    (re.compile(r"ra?\Z"), "rz"),
)


def stems(name: str, may_be_inflected: bool = False) -> set[str]:
    """What an ending may be added to. A name from running text may have one already."""
    found = {name, _NOMINATIVE.sub("", name), name.removesuffix("ia")}
    found.update(change.sub(to, name) for change, to in _CHANGES if change.search(name))
    if may_be_inflected:
        found.add(_OBLIQUE.sub("", name))
    return {stem for stem in found if len(stem) > 1}


def cuts(word: str, latin: bool) -> Iterator[tuple[str, str]]:
    """Each way to read a word as a stem and an ending."""
    endings = _ENDINGS if latin else _OUTSIDE_LATIN
    for size in range(1, min(_LONGEST_ENDING, len(word) - 2) + 1):
        if word[-size:] in endings:
            yield word[:-size], word[-size:]
    # The Hungarian "with" doubles the last consonant: Péterrel.
    if latin and len(word) > 5 and word[-2:] in ("al", "el") and word[-3] == word[-4]:
        yield word[:-3], word[-3:]
