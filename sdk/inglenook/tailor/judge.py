"""Weighing a passage against every concern at once. docs/critic.md explains the thresholds."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from threading import Event

from inglenook.models import load_critic
from inglenook.models.critic.packing import describe
from inglenook.progress import raise_if_cancelled
from inglenook.records import Record
from inglenook.tailor.concerns import Concern
from inglenook.tailor.style.cautions import is_warning

_HARD_LIMIT_VETO = 0.45
_TASTE_OBJECTION = 0.55
_DOUBT = 0.25
_NO_BEARING = 0.15
_PROSE_BY_STRIKES = (0.5, 0.4, _DOUBT)
_LESSER_TASTE_SURCHARGE = 0.4  # a taste of little standing must be surer before it counts
_TAGS_SHARE = 0.4
_SURE_ALONE = 0.85
_BY_A_CLAUSE = 0.8  # out of its sentence, a clause is more easily misread
_MOST_CLAUSES = 8
_CLAUSE_BREAK = re.compile(r"[;:] |, (?:(?:and|or|while|but|then) )?| (?:or|while) ")


@dataclass(frozen=True, slots=True)
class Finding:
    """How likely a passage is to go against one memory, and to serve it."""

    concern: Concern
    violates: float
    fits: float

    @property
    def record(self) -> Record:
        return self.concern.record

    @property
    def merit(self) -> float:
        return self.fits - self.violates

    @property
    def objects(self) -> bool:
        return self._reaches(_HARD_LIMIT_VETO if self.record.hard_limit else _TASTE_OBJECTION)

    @property
    def doubts(self) -> bool:
        return self._reaches(_DOUBT)

    def objects_after(self, strikes: int) -> bool:
        """A draft that keeps going against a memory was written for someone else."""
        return self.objects or self._reaches(_PROSE_BY_STRIKES[: strikes + 1][-1])

    def _reaches(self, threshold: float) -> bool:
        standing = 1 if self.record.hard_limit else self.concern.standing
        return self.violates >= threshold + _LESSER_TASTE_SURCHARGE * (1 - standing)


class Judge:
    def __init__(self, concerns: Sequence[Concern], cancel: Event | None) -> None:
        self._concerns = concerns
        self._cancel = cancel
        self._judged: dict[str, list[Finding]] = {}

    def is_new(self, passage: str) -> bool:
        """Whether judging it would take a run of the critic."""
        return bool(self._concerns) and passage not in self._judged

    def findings(self, passage: str) -> list[Finding]:
        """One for each concern, in their order."""
        raise_if_cancelled(self._cancel)
        if self._concerns and passage not in self._judged:
            verdicts = load_critic().judge(passage, [each.statement for each in self._concerns])
            self._judged[passage] = [
                Finding(concern, *verdict)
                for concern, verdict in zip(self._concerns, verdicts, strict=True)
            ]
        return self._judged.get(passage, [])

    def option_findings(self, text: str, suits: str, not_for: str) -> list[Finding]:
        """Text and tags are read apart: their errors differ, so the two together do better."""
        tags = describe("", suits, not_for)
        if not (text and tags):
            return self.findings(text or tags)
        return list(map(_pooled, self.findings(text), self.findings(tags)))

    def objection(self, passage: str, strikes: Counter[Record] | None = None) -> Finding | None:
        """`strikes` counts how often the same draft has gone against each memory already."""
        past = strikes or Counter()
        found = self.findings(passage)
        whole = strongest(each for each in found if each.objects_after(past[each.record]))
        if whole or not past:
            return whole
        # One bad item can hide in a long list of good ones.
        return strongest(
            each
            for clause in _clauses(passage)
            for each in self.findings(clause)
            if past[each.record]
            and replace(each, violates=_BY_A_CLAUSE * each.violates).objects_after(
                past[each.record]
            )
        )

    def clears(self, passage: str, strikes: Counter[Record]) -> bool:
        """What is salvaged or made up after a conflict must lean the right way, or not at all."""
        return not self.objection(passage, strikes) and all(
            each.violates < max(each.fits, _NO_BEARING)
            for each in self.findings(passage)
            if strikes[each.record]
        )

    def doubt(self, passage: str) -> Finding | None:
        return strongest(each for each in self.findings(passage) if each.doubts)


class ProseJudge(Judge):
    """No taste counts against a safety warning. It shares what `judge` has worked out."""

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge._concerns, judge._cancel)
        self._judged = judge._judged

    def objection(self, passage: str, strikes: Counter[Record] | None = None) -> Finding | None:
        found = super().objection(passage, strikes)
        return None if found and not found.record.hard_limit and is_warning(passage) else found


def _clauses(sentence: str) -> list[str]:
    parts = _CLAUSE_BREAK.split(sentence, maxsplit=_MOST_CLAUSES - 1)
    return [part for part in parts if " " in part] if len(parts) > 1 else []


def _pooled(by_text: Finding, by_tags: Finding) -> Finding:
    violates, fits, neutral = (
        math.pow(one, 1 - _TAGS_SHARE) * math.pow(other, _TAGS_SHARE)
        for one, other in zip(_chances(by_text), _chances(by_tags), strict=True)
    )
    total = violates + fits + neutral
    # Reassuring tags must not talk a plain danger down, nor a bland text its warning.
    alarmed = max(by_text, by_tags, key=lambda each: each.violates)
    if alarmed.record.hard_limit and alarmed.violates >= _SURE_ALONE:
        return alarmed
    return Finding(by_text.concern, violates / total, fits / total)


def _chances(finding: Finding) -> list[float]:
    neutral = 1 - finding.violates - finding.fits
    return [max(chance, 1e-4) for chance in (finding.violates, finding.fits, neutral)]


def strongest(against: Iterable[Finding]) -> Finding | None:
    """The finding that counts most against a passage; a hard limit before any taste."""
    return max(against, key=lambda each: (each.record.hard_limit, each.violates), default=None)
