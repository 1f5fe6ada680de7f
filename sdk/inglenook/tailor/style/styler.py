"""`Styler`: the style preferences in force for one message, and their application."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from inglenook.detect.words import fold
from inglenook.records import USER, Record
from inglenook.tailor.edits import Editor
from inglenook.tailor.style import layout, length, letters, marks, tone
from inglenook.tailor.style.clock import to_12_hours, to_24_hours
from inglenook.tailor.style.cues import DIMENSIONS, Aspect
from inglenook.tailor.style.reading import read_wishes
from inglenook.tailor.style.requests import asks_otherwise
from inglenook.tailor.style.scope import applies, stems
from inglenook.tailor.style.spelling import to_american, to_british
from inglenook.tailor.style.units import convert_units

Edit = Callable[[str], str]

TONES = ("casual", "neutral", "formal")

_EXACT_EDITS: dict[tuple[Aspect, str], Edit] = {
    **{
        (dimension, system): partial(convert_units, dimension=dimension, system=system)
        for dimension in DIMENSIONS
        for system in ("metric", "imperial")
    },
    ("spelling", "british"): to_british,
    ("spelling", "american"): to_american,
    ("clock", "24"): to_24_hours,
    ("clock", "12"): to_12_hours,
    ("emoji", "none"): marks.without_emoji,
    ("exclamations", "none"): marks.without_exclamations,
    ("dashes", "none"): marks.without_dashes,
    ("bold", "none"): marks.without_bold,
    ("headings", "none"): marks.without_headings,
}


class _Choice(NamedTuple):
    value: str
    record: Record | None  # None if it is the app's


class Styler:
    """Call `passage` on each paragraph, then `whole` on them all.

    `used` gathers the records that have changed something. `tones` are those that the app allows.
    """

    def __init__(
        self, profile: Iterable[Record], message: str, editor: Editor, tones: Sequence[str] = TONES
    ) -> None:
        self.used: list[Record] = []
        self._choices = _within(tones, _in_force(profile, message))
        self._exact = {
            aspect: edit
            for (aspect, value), edit in _EXACT_EDITS.items()
            if self._value(aspect) == value
        }
        self._overall = self._overall_edits(message, editor)

    @property
    def holds_back(self) -> bool:
        """Whether `whole` might change anything."""
        return bool(self._overall)

    def hints(self) -> list[Record]:
        """The records in force, whether or not plain code can act on them."""
        return list(dict.fromkeys(each.record for each in self._choices.values() if each.record))

    def passage(self, text: str) -> str:
        return self._apply(self._exact, text)

    def whole(self, text: str) -> str:
        return self._apply(self._overall, text)

    def _value(self, aspect: Aspect) -> str:
        return self._choices[aspect].value if aspect in self._choices else ""

    def _overall_edits(self, message: str, editor: Editor) -> dict[Aspect, Edit]:
        """Cuts come first, so that the model never rewords what would be dropped."""
        edits: dict[Aspect, Edit] = {}
        if self._value("pleasantries") == "none":
            edits["pleasantries"] = length.without_pleasantries
        if self._value("length") not in ("", "long"):
            edits["length"] = partial(length.shorten, limit=self._value("length"), message=message)
        if register := self._value("tone"):
            edits["tone"] = partial(
                tone.set_tone, tone=register, editor=editor, finish=self.passage
            )
        if shape := self._value("layout"):
            edits["layout"] = layout.as_bullets if shape == "bullets" else layout.as_paragraphs
        if sign_off := self._value("sign-off"):
            edits["sign-off"] = partial(letters.signed, sign_off=sign_off)
        return edits

    def _apply(self, edits: Mapping[Aspect, Edit], text: str) -> str:
        for aspect, edit in edits.items():
            edited, record = edit(text), self._choices[aspect].record
            if edited != text and record and record not in self.used:
                self.used.append(record)
            text = edited
        return text


def _in_force(profile: Iterable[Record], message: str) -> dict[Aspect, _Choice]:
    message = message.strip()
    setting = stems(fold(message))
    choices: dict[Aspect, _Choice] = {}
    for record in profile:
        for wish in read_wishes(record.text) if record.subject == USER else ():
            # A sign-off is the one preference whose own words end up in the answer.
            discloses = record.private and wish.aspect == "sign-off"
            if applies(wish.scope, setting) and not discloses:
                choices[wish.aspect] = _Choice(wish.value, record)
    asked = {wish.aspect: wish.value for wish in read_wishes(message)} if choices else {}
    return {
        aspect: choice
        for aspect, choice in choices.items()
        if _agrees(asked.get(aspect, choice.value), choice.value)
        and not asks_otherwise(message, aspect, choice.value)
    }


def _within(tones: Sequence[str], choices: dict[Aspect, _Choice]) -> dict[Aspect, _Choice]:
    """A tone that is out of bounds gives way to the draft's own, or else to the app's first."""
    if "tone" in choices and choices["tone"].value in tones:
        return choices
    bounded = dict(choices)
    if "neutral" in tones:
        bounded.pop("tone", None)
    else:
        bounded["tone"] = _Choice(tones[0], None)
    return bounded


def _agrees(asked: str, preferred: str) -> bool:
    return asked == preferred or (asked in ("short", "bare") and preferred != "long")
