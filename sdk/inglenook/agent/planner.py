"""Choosing an alternative at each step of a drafted plan, and writing the plan out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Event

from inglenook.agent.adapter import Adapter
from inglenook.answers import Decision, Plan, Step
from inglenook.records import Mode, Record
from inglenook.tailor import wording
from inglenook.tailor.concerns import Concern, excerpt
from inglenook.tailor.drafts.plans import DraftedPlan, DraftedStep
from inglenook.tailor.drift import warnings_missing_from
from inglenook.tailor.judge import Finding, Judge, strongest
from inglenook.tailor.selection import Candidate, select
from inglenook.tailor.slots import Slots
from inglenook.tailor.style import Styler
from inglenook.tailor.tailor import passes_as_a_warning

MAX_STEPS = 20
MAX_ALTERNATIVES = 8
_MAX_TITLE_CHARS = 200
_OF_A_LESSON = 0.8  # it was learned on another task, so a stated taste outweighs it


def as_concerns(experience: Iterable[Record]) -> list[Concern]:
    """Each lesson counts as a taste. The task and outcome before it say nothing of what to pick."""
    concerns = []
    for record in experience:
        lesson = record.text
        if "succeeded" in record.metadata:
            lesson = lesson.partition("\n")[2].partition(". ")[2]
        if lesson:
            taste = replace(record, hard_limit=False)
            concerns.append(Concern(taste, excerpt(lesson, ""), standing=_OF_A_LESSON))
    return concerns


def decide_step(candidates: Sequence[Candidate]) -> list[Decision]:
    """One is chosen unless all break a hard limit: a step cannot be left out for a taste."""

    def against(candidate: Candidate) -> Finding | None:
        findings = candidate.findings
        return strongest(
            each for each in findings if each.objects or (each.record.hard_limit and each.doubts)
        )

    def gravity(candidate: Candidate) -> int:
        if (found := against(candidate)) is None:
            return 0
        if _breaks_a_limit(candidate.findings):
            return 3
        return 2 if found.record.hard_limit else 1

    least = min(map(gravity, candidates))
    open_to = [each for each in candidates if gravity(each) == least < 3]
    ruled_out = [
        Decision(each.text, "dropped", found.record)
        for each in candidates
        if each not in open_to and (found := against(each))
    ]
    return [*select(open_to, 1, may_drop=False), *ruled_out]


class Planner:
    """`concerns` gives the memories that bear on a text, and `restore` undoes the masking."""

    def __init__(
        self,
        goal: str,
        concerns: Callable[[str], Sequence[Concern]],
        adapter: Adapter,
        slots: Slots,
        styler: Styler,
        restore: Callable[[str], str],
        cancel: Event | None,
    ) -> None:
        self.drafted_choices: list[str] = []  # with their placeholders still in
        self._goal = goal
        self._concerns = concerns
        self._adapter = adapter
        self._slots = slots
        self._styler = styler
        self._restore = restore
        self._cancel = cancel
        self._alternatives: list[list[Candidate]] = []

    def fit(self, drafted: DraftedPlan, draft: str, mode: Mode, warning: str | None) -> Plan:
        steps = [self._step(each) for each in drafted.steps[:MAX_STEPS]]
        decisions = [each for step in steps for each in step.decisions]
        deciding = [*(step.memory for step in steps), *(each.memory for each in decisions)]
        paragraphs = [
            warning,
            *(self._written(number, step) for number, step in enumerate(steps, start=1)),
            *map(self._styled, self._general_warnings(drafted)),
            wording.SAFETY_NOTE if any(each and each.hard_limit for each in deciding) else None,
        ]
        return Plan(
            text="\n\n".join(filter(None, paragraphs)),
            mode=mode,
            draft=draft,
            steps=tuple(steps),
            decisions=tuple(decisions),
            used=tuple(
                dict.fromkeys([*filter(None, deciding), *self._slots.used, *self._styler.used])
            ),
            notices=(wording.PLAN_TOO_LONG,) if drafted.steps[MAX_STEPS:] else (),
            question=self._adapter.question(self._alternatives, decide_step),
        )

    def _step(self, drafted: DraftedStep) -> Step:
        title = " ".join(self._restore(drafted.title).split())[:_MAX_TITLE_CHARS]
        options = {self._restore(each.text): each for each in drafted.options[:MAX_ALTERNATIVES]}
        about = f"{self._goal} {title or next(iter(options))}"
        judge = Judge(self._concerns(about), self._cancel)
        # A title is shown too, so one that breaks a limit is judged as part of each alternative.
        lead = f"{title}: " if title and _breaks_a_limit(judge.findings(title)) else ""
        candidates = self._adapter.informed(
            [
                Candidate(text, judge.option_findings(lead + text, each.suits, each.not_for), each)
                for text, each in options.items()
            ]
        )
        self._alternatives.append(candidates)
        decisions = decide_step(candidates)
        warning = self._restore(drafted.warning)
        step = Step(
            title=title,
            outcome="blocked",
            choice=None,
            memory=decisions[0].memory,
            decisions=tuple(decisions),
            warning=warning if warning and passes_as_a_warning(warning, judge) else None,
        )
        if decisions[0].outcome != "chosen":
            return step
        chosen = next(each for each in candidates if each.text == decisions[0].text)
        self.drafted_choices.append(chosen.option.text)
        if against := strongest(each for each in chosen.findings if each.objects):
            return replace(step, outcome="compromise", choice=chosen.text, memory=against.record)
        return replace(step, outcome="chosen", choice=chosen.text, memory=_deciding(decisions))

    def _general_warnings(self, drafted: DraftedPlan) -> Iterator[str]:
        if general := self._restore(drafted.warning):
            judge = Judge(self._concerns(self._goal), self._cancel)
            if passes_as_a_warning(general, judge):
                yield general
        yield from warnings_missing_from(general, [self._restore(drafted.remarks)])

    def _written(self, number: int, step: Step) -> str:
        said = wording.quote(step.memory.text) if step.memory else ""
        body = self._styled(step.choice) if step.choice else f"{wording.NO_SAFE_WAY} ({said})."
        parts = [
            f"{self._styled(step.title).rstrip('.:')}:" if step.title else None,
            body,
            wording.asked_despite(step.memory)
            if step.memory and step.outcome == "compromise"
            else None,
            step.warning and self._styled(step.warning),
        ]
        return f"{number}. " + " ".join(filter(None, parts)).replace("\n", "\n   ")

    def _styled(self, text: str) -> str:
        return self._styler.passage(self._slots.fill(text))


def _breaks_a_limit(findings: Iterable[Finding]) -> bool:
    return any(each.objects and each.record.hard_limit for each in findings)


def _deciding(decisions: Sequence[Decision]) -> Record | None:
    """What ruled an alternative out says more than what ranked the rest."""
    ruling_out = [each.memory for each in decisions if each.outcome == "dropped" and each.memory]
    return max(ruling_out, key=lambda each: each.hard_limit, default=decisions[0].memory)
