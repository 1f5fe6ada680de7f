"""The one question that is most worth asking about a choice, if any is."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from threading import Event

from inglenook.agent.traits import Told, as_applying, asked_in, key_of, keys_in, tags_in
from inglenook.answers import Decision, Question
from inglenook.learning.gist import topic_stems
from inglenook.learning.limits import names_a_need
from inglenook.memory import Memory
from inglenook.models import load_critic
from inglenook.models.critic.packing import describe
from inglenook.progress import raise_if_cancelled
from inglenook.records import USER, Record
from inglenook.tailor.concerns import Concern, excerpt
from inglenook.tailor.judge import Judge
from inglenook.tailor.selection import Candidate

Decide = Callable[[Sequence[Candidate]], Sequence[Decision]]

_NO, _NONE, _BOTH = "No", "None of these", "Both"
_MOST_OFFERED = 4
_MOST_COMPARED = 16
# The chance that a tag applies to someone of whom nothing is known. One that the server gives
# for several options is what it thinks people differ on.
_ANY_TAG, _PER_MENTION, _MOST_LIKELY = 0.12, 0.04, 0.3
_ALREADY_INFORMED = 0.25
_EITHER_MEMORY = 0.5
_SPEAKS_TO = 0.5


class Questioner:
    def __init__(
        self, memory: Memory, profile: Sequence[Record], told: Told, cancel: Event | None
    ) -> None:
        self._memory = memory
        self._profile = profile
        self._told = told
        self._cancel = cancel

    def best(self, candidates: Sequence[Candidate], decide: Decide) -> Question | None:
        decisions = decide(candidates)
        found = [*self._on_conflicts(candidates, decide), self._on_tags(candidates, decisions)]
        return max(filter(None, found), key=lambda each: each.worth, default=None)

    def _on_conflicts(self, candidates: Sequence[Candidate], decide: Decide) -> Iterator[Question]:
        for concern in (finding.concern for finding in candidates[0].findings):
            one = concern.record
            for other in self._memory._vault.records.with_ids(one.conflicts):
                if other.status != "current" or other.id in self._told.untrue:
                    continue
                rival = replace(concern, record=other, statement=excerpt(other.text, one.text))
                firsts = {
                    _first(decide(self._believing(each, {one.id, other.id}, candidates)))
                    for each in (concern, rival)
                }
                if len(firsts) > 1:
                    yield Question(
                        text="You have told me both of these. Which is true now?",
                        replies=(one.text, other.text, _BOTH),
                        worth=_EITHER_MEMORY,
                        memories=(one, other),
                    )

    def _believing(
        self, concern: Concern, pair: set[str], candidates: Sequence[Candidate]
    ) -> list[Candidate]:
        judge = Judge([concern] * (concern.record.stance != "denial"), self._cancel)
        return [
            replace(
                each,
                findings=[
                    *(finding for finding in each.findings if finding.record.id not in pair),
                    *judge.option_findings(each.text, each.option.suits, each.option.not_for),
                ],
            )
            for each in candidates
        ]

    def _on_tags(
        self, candidates: Sequence[Candidate], decisions: Sequence[Decision]
    ) -> Question | None:
        """About whom the first choice is not for, where another option would do for them."""
        by_text = {each.text: each for each in candidates}
        first = by_text.get(_first(decisions) or "")
        if first is None:
            return None
        allowed = [each for each in candidates if not any(one.objects for one in each.findings)]
        chances = {
            tag: _chance(tag, candidates)
            for tag in tags_in(first.option.not_for)
            if any(key_of(tag) not in keys_in(each.option.not_for) for each in allowed)
            and not self._is_settled(tag, first)
        }
        likeliest = sorted(chances, key=lambda tag: (not names_a_need(tag), -chances[tag]))
        if not (tags := likeliest[:_MOST_OFFERED]):
            return None
        worth = 1 - math.prod(1 - chances[tag] for tag in tags)
        worth = round(worth * (_ALREADY_INFORMED if _is_informed(candidates) else 1), 3)
        which, refusal = ("this", _NO) if len(tags) == 1 else ("any of these", _NONE)
        text = f"Does {which} apply to you: {'; '.join(tags)}?"
        return Question(text=text, replies=(*tags, refusal), worth=worth)

    @cached_property
    def _asked(self) -> list[str]:
        lapsed = self._memory._vault.records.select(["fact"], ["expired"])
        return [*asked_in([*lapsed, *self._profile]), *self._told.asked]

    @cached_property
    def _spoken_of(self) -> list[set[str]]:
        own = (each for each in self._profile if each.subject == USER and each.origin != "choice")
        return [topic_stems(text) for text in [*(each.text for each in own), *self._asked]]

    def _is_settled(self, tag: str, first: Candidate) -> bool:
        """Whether memory speaks to it either way, in these words or in others."""
        stems = topic_stems(tag)
        if any(stems <= said for said in self._spoken_of):
            return True
        raise_if_cancelled(self._cancel)
        statements = [each.concern.statement for each in first.findings]
        earlier = list(map(as_applying, self._asked[-_MOST_COMPARED:]))
        verdicts = load_critic().judge(describe("", tag), [*statements, *earlier])
        return any(each.fits >= _SPEAKS_TO for each in verdicts) or any(
            each.violates >= _SPEAKS_TO for each in verdicts[: len(statements)]
        )


def _first(decisions: Sequence[Decision]) -> str | None:
    return next((each.text for each in decisions if each.outcome == "chosen"), None)


def _chance(tag: str, candidates: Sequence[Candidate]) -> float:
    listings = (f"{each.option.suits}, {each.option.not_for}" for each in candidates)
    mentions = sum(key_of(tag) in keys_in(listing) for listing in listings)
    return min(_MOST_LIKELY, _ANY_TAG + _PER_MENTION * max(0, mentions - 1))


def _is_informed(candidates: Sequence[Candidate]) -> bool:
    """Whether a memory that is relevant already tells the options apart."""
    return any(
        each.concern.is_relevant and (each.objects or each.fits >= _SPEAKS_TO)
        for candidate in candidates
        for each in candidate.findings
    )
