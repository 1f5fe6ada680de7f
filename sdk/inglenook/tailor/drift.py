"""What must not depend on the reader: the warnings and the facts of an explanation."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from inglenook.detect.sentences import split_sentences
from inglenook.learning.gist import topic_stems
from inglenook.tailor.style.cautions import is_warning

_MOST_SENTENCES = 200
_SAME_WARNING = 0.75
_SAME_SUBJECT = 0.5
_ROUNDING = 0.1
_FIGURE = re.compile(r"(?<![\w.,])(\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(\.\d{1,9})? ?(%|°?[^\W\d_]+)?")
_YEAR = re.compile(r"1\d{3}|20\d{2}")


def warnings_missing_from(shown: str, others: Iterable[str]) -> list[str]:
    """Word for word. One counts as present only if its figures and most of its words are."""
    present = [topic_stems(each) for each in _sentences(shown) if is_warning(each)]
    missing = []
    for warning in (each for other in others for each in _sentences(other) if is_warning(each)):
        stems = topic_stems(warning)
        figures = {stem for stem in stems if stem[0].isdigit()}
        if not any(
            figures <= said and len(stems & said) >= _SAME_WARNING * len(stems) for said in present
        ):
            missing.append(warning)
            present.append(stems)
    return missing


def disagree(one: str, other: str) -> bool:
    """Whether they say much the same thing with different figures."""
    ours, theirs = list(_claims(one)), list(_claims(other))
    return any(
        unit == their_unit
        and len(about & their_about) >= _SAME_SUBJECT * max(1, min(len(about), len(their_about)))
        and not any(_agree(unit, value, each) for named, each, _ in theirs if named == unit)
        and not any(_agree(unit, their_value, each) for named, each, _ in ours if named == unit)
        for unit, value, about in ours
        for their_unit, their_value, their_about in theirs
    )


def _agree(unit: str, one: float, other: float) -> bool:
    return abs(one - other) <= (0 if unit == "year" else _ROUNDING * max(one, other))


def _claims(text: str) -> Iterator[tuple[str, float, set[str]]]:
    """Each figure's unit and value, and the other words of its sentence."""
    found = ((each, figure) for each in _sentences(text) for figure in _FIGURE.finditer(each))
    for sentence, figure in islice(found, _MOST_SENTENCES // 4):
        whole, fraction, unit = figure.groups("")
        is_year = _YEAR.fullmatch(whole) and not (fraction or topic_stems(unit))
        if is_year or unit:
            value = float(whole.replace(",", "") + fraction)
            about = topic_stems(_FIGURE.sub(" ", sentence))
            yield "year" if is_year else unit.lower().rstrip("s"), value, about


def _sentences(text: str) -> list[str]:
    return [each.strip() for each in split_sentences(text)[:_MOST_SENTENCES]]
