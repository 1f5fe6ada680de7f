"""`Adapter`: one turn's choices, made with the persona, the ranker and the user's replies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from threading import Event
from typing import NamedTuple

from inglenook.agent.persona import Depth, Persona, Role, nearest
from inglenook.agent.questions import Decide, Questioner
from inglenook.agent.ranker import Ranker
from inglenook.agent.readers import Reader, find_reader, find_role
from inglenook.agent.traits import Told, with_traits
from inglenook.agent.variety import something_different
from inglenook.agent.versions import choose_version, deepest
from inglenook.answers import Question
from inglenook.memory import Memory
from inglenook.records import Record
from inglenook.tailor.choosing import Choice
from inglenook.tailor.intent import Intent, read_intent
from inglenook.tailor.judge import Finding
from inglenook.tailor.selection import Candidate, select

_SURE_OF_A_PICK = 0.8
_AT_DEPTH: dict[Depth, str] = {
    "plain": "Explain in simple everyday words, for a beginner, with no jargon.",
    "standard": "",
    "technical": "Explain for an expert, in precise technical terms, and skip the basics.",
}
_IN_ROLE: dict[Role, str] = {
    "teacher": "Speak as a patient teacher.",
    "coach": "Speak as an encouraging coach, and end on a next step.",
    "colleague": "Speak as a colleague to an equal.",
}


class Manner(NamedTuple):
    """The persona in words for the local model, and the memories behind it."""

    order: str
    used: Sequence[Record]


class Adapter:
    def __init__(
        self,
        memory: Memory,
        message: str,
        profile: Sequence[Record],
        told: Told,
        cancel: Event | None,
        *,
        persona: Persona | None,
        interruption_cost: float | None,
        ranks: bool,
    ) -> None:
        self._memory = memory
        self._message = message
        self._profile = profile
        self._told = told
        self._cancel = cancel
        self._adapts = persona is not None
        self._persona = persona or Persona()
        self._cost = interruption_cost
        self._ranks = ranks
        self._questioner = Questioner(memory, profile, told, cancel)

    @property
    def tones(self) -> Sequence[str]:
        return self._persona.tones

    def among_options(self, candidates: Sequence[Candidate]) -> Choice:
        candidates = self.informed(candidates)
        decisions = select(candidates)
        different = None
        if self._persona.something_different:
            chosen = [each.text for each in decisions if each.outcome == "chosen"]
            different = something_different(candidates, chosen, self._memory._models, self._cancel)
        return Choice(decisions, different=different, question=self.question([candidates], select))

    def among_versions(
        self, candidates: Sequence[Candidate], closings: Mapping[str, str], *, advises: bool
    ) -> Choice:
        if read_intent(self._message) is Intent.COMPOSITION:  # it is for another reader
            return Choice(select(candidates, 1, may_drop=False))
        persona, options = self._persona, [each.option for each in candidates]
        reader = self._reader(deepest(options).suits) if len(options) > 1 else None
        candidates = with_traits(candidates, self._known) if advises else candidates
        decisions = choose_version(candidates, reader, persona.depths, advises=advises)
        if not persona.roles or decisions[0].outcome != "chosen":
            return Choice(decisions)
        role, asking = find_role(persona.roles, self._depth(reader), self._profile)
        closing = closings.get(role)
        return Choice(decisions, [asking] if asking and closing else [], closing=closing)

    def informed(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """With what the user's replies and picks add to the critic's findings."""
        candidates = with_traits(candidates, self._known)
        if not self._ranks or len(candidates) < 2:
            return candidates
        lifts = self._ranker.lifts([each.option for each in candidates])
        if not any(lifts):
            return candidates
        return [
            replace(each, lift=lift, findings=list(map(_beside_the_ranker, each.findings)))
            for each, lift in zip(candidates, lifts, strict=True)
        ]

    def question(self, choices: Iterable[Sequence[Candidate]], decide: Decide) -> Question | None:
        """The best one about any of these choices, if it is worth the interruption."""
        if self._cost is None:
            return None
        found = (self._questioner.best(candidates, decide) for candidates in choices)
        best = max(filter(None, found), key=lambda each: each.worth, default=None)
        return best if best and best.worth > self._cost else None

    def local_manner(self) -> Manner | None:
        intent = read_intent(self._message)
        if intent is Intent.COMPOSITION:
            return None
        reader = self._reader("") if intent is Intent.EXPLANATION else None
        depth = self._depth(reader)
        orders, used = [_AT_DEPTH[depth]], [reader.memory if reader else None]
        if self._persona.roles:
            role, asking = find_role(self._persona.roles, depth, self._profile)
            orders.append(_IN_ROLE[role])
            used.append(asking)
        order = " ".join(filter(None, orders))
        return Manner(order, list(filter(None, used))) if order else None

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._memory)

    @property
    def _known(self) -> list[Record]:
        return [*self._profile, *self._told.records]

    def _reader(self, audience: str) -> Reader | None:
        if not self._adapts:
            return None
        return find_reader(self._message, self._profile, audience, self._memory._models)

    def _depth(self, reader: Reader | None) -> Depth:
        return nearest(reader.depth if reader else "standard", self._persona.depths)


def _beside_the_ranker(finding: Finding) -> Finding:
    """The critic can seldom tell what "I chose …" says of another option; the ranker can.

    So such a record counts only where it objects, or plainly fits.
    """
    is_a_guess = not finding.objects and finding.fits < _SURE_OF_A_PICK
    is_a_pick = finding.record.origin == "choice" and not finding.record.hard_limit
    return replace(finding, violates=0, fits=0) if is_a_pick and is_a_guess else finding
