"""Keeping only the passages that bear on the user's preferences, after EPIC (arXiv 2605.18271)."""

import textwrap
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from inglenook.documents.passages import Passage
from inglenook.errors import InputError
from inglenook.models import Models, load_critic, load_embedder
from inglenook.progress import checked, in_steps
from inglenook.recall.affinity import Affinity
from inglenook.records import USER, Record, in_force
from inglenook.tailor.style import is_style_preference

_MOST_VERIFIED = 3
_BEARS = 0.65  # any higher, and relevant passages go about as fast as the rest
_LEAD = 0.3  # of one verdict over the other, for a note to name it
_JUDGED_CHARS, _NOTE_CHARS = 240, 80


class Kept(NamedTuple):
    """`reasons` are the preferences that the `note` quotes."""

    passage: Passage
    note: str | None = None
    reasons: tuple[Record, ...] = ()


class Sieve:
    """Filters by similarity, verifies with the critic, and writes a note."""

    def __init__(self, profile: Sequence[Record], models: Models) -> None:
        self._models = models
        self._preferences = list(filter(_is_a_preference, in_force(profile)))
        if not self._preferences:
            raise InputError("`preferences_only` would keep nothing: no preference is known yet.")
        self.basis = repr([(each.id, each.text) for each in self._preferences])

    def sift(self, passages: Sequence[Passage]) -> list[Kept]:
        kept = []
        for step in in_steps("Sifting", passages):
            margins = self._affinity.margins([each.text for each in step])
            for passage, row in checked(zip(step, margins, strict=True)):
                nearest = [int(at) for at in np.argsort(-row)[:_MOST_VERIFIED] if row[at] >= 0]
                if nearest:
                    kept.append(_verified(passage, [self._preferences[at] for at in nearest]))
        return list(filter(None, kept))

    @cached_property
    def _affinity(self) -> Affinity:
        texts = [each.text for each in self._preferences]
        return Affinity(load_embedder(self._models), texts, is_e5=self._models.embedder is None)


def _verified(passage: Passage, nearest: Sequence[Record]) -> Kept | None:
    verdicts = load_critic().judge(passage.text, [_cut(each, _JUDGED_CHARS) for each in nearest])
    for record, (violates, fits) in zip(nearest, verdicts, strict=True):
        if violates + fits >= _BEARS:
            note = f"{_relation(fits - violates)}: {_cut(record, _NOTE_CHARS)}"
            return Kept(passage, note, (record,))
    return None


def _cut(preference: Record, most: int) -> str:
    """Between words, unless there is no space to cut at."""
    first, *rest = textwrap.wrap(preference.text[: 2 * most].strip(), most) or [""]
    return f"{first}…" if rest else first


def _is_a_preference(record: Record) -> bool:
    is_taste = record.kind == "preference" and not is_style_preference(record.text)
    return record.subject == USER and (is_taste or record.hard_limit)


def _relation(lead: float) -> str:
    return "Bears on" if abs(lead) < _LEAD else "Fits" if lead > 0 else "Goes against"
