"""Choosing among a draft's options: hard limits veto, and tastes rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from inglenook.answers import Decision
from inglenook.records import Record
from inglenook.tailor.drafts import Option
from inglenook.tailor.judge import Finding, strongest

MAX_CHOICES = 3
_BEARS = 0.4  # the chance that a memory has any bearing on an option
_RUNNER_UP_GAP = 0.09


@dataclass(frozen=True, slots=True)
class Candidate:
    """`option` is as drafted. `lift` raises its rank, unless the critic has any doubt of it."""

    text: str
    findings: Sequence[Finding]
    option: Option = field(default=Option(""))
    lift: float = 0


@dataclass(frozen=True, slots=True)
class _Scored:
    text: str
    findings: Sequence[Finding]
    merits: Mapping[Record, float]
    lift: float

    @property
    def total(self) -> float:
        return sum(self.merits.values())

    def lead_over(self, other: "_Scored") -> Record | None:
        """The memory that does most to put this one ahead of the other."""
        leads = {record: merit - other.merits[record] for record, merit in self.merits.items()}
        best = max(leads, key=leads.__getitem__, default=None)
        return None if best and leads[best] < 0 else best  # then only its lift did


def select(
    candidates: Sequence[Candidate], most: int = MAX_CHOICES, *, may_drop: bool = True
) -> list[Decision]:
    """A decision on each candidate, the chosen ones first and in order.

    After the first choice the bar rises: fewer choices are better than a doubtful one.
    """
    ranked = sorted(_scored(candidates), key=lambda one: -one.total - one.lift)
    chosen: list[_Scored] = []
    rest: list[Decision] = []
    for one in ranked:
        against = strongest(
            each for each in one.findings if each.objects or (chosen and each.doubts)
        )
        if against and may_drop:
            rest.append(Decision(one.text, "dropped", against.record))
        elif chosen and (len(chosen) == most or one.total < chosen[0].total - _RUNNER_UP_GAP):
            rest.append(Decision(one.text, "passed_over", chosen[0].lead_over(one)))
        else:
            chosen.append(one)
    return [Decision(one.text, "chosen", one.lead_over(ranked[-1])) for one in chosen] + rest


def _scored(candidates: Sequence[Candidate]) -> list[_Scored]:
    # A memory with nothing to say about any option must not reorder them by noise.
    standings = {
        each.record: each.concern.standing
        for one in candidates
        for each in one.findings
        if each.objects or each.violates + each.fits >= _BEARS
    }
    highest = max(standings.values(), default=0) or 1
    weights = {record: (standing / highest) ** 2 for record, standing in standings.items()}
    scored = []
    for one in candidates:
        bearing = [each for each in one.findings if each.record in weights]
        merits = {each.record: weights[each.record] * each.merit for each in bearing}
        is_doubted = any(each.doubts for each in one.findings)
        scored.append(_Scored(one.text, bearing, merits, 0 if is_doubted else one.lift))
    return scored
