"""What one turn knows and has shown, whichever model drafts."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from threading import Event
from typing import NamedTuple

from inglenook.agent import Adapter
from inglenook.answers import Answer, AnswerEvent, TextEvent
from inglenook.detect.needs import missing_details
from inglenook.learning.passing import wishes_in
from inglenook.progress import raise_if_cancelled
from inglenook.records import PROFILE_KINDS, USER, LedgerEntry, Mode, Record, in_force
from inglenook.tailor.concerns import Concern, Concerns, just_disclosed
from inglenook.tailor.formats import JSON_ONLY, format_in
from inglenook.tailor.intent import reworks_a_text
from inglenook.tailor.recollection import is_about_the_past
from inglenook.tailor.tailor import Brief, Tailor
from inglenook.tailor.wishes import with_wishes
from inglenook.turn.asking import Ask, Settings
from inglenook.vault.exchanges import ToolCall

Answering = Generator[AnswerEvent, None, Answer]

_HISTORY_MESSAGES = 12
_MAX_PER_NEED = 2
_CONCISE = "Answer directly and concisely."


class Ending(NamedTuple):
    """What an `Answer` does not say. `calls` are as the app is to run them."""

    truncated: bool = False
    was_data: bool = False
    calls: tuple[ToolCall, ...] = ()


class Situation:
    def __init__(self, settings: Settings, ask: Ask, cancel: Event | None) -> None:
        self.settings = settings
        self.memory = settings.memory
        self.ask = ask
        self.question = ask.question
        self.cancel = cancel
        self.format = JSON_ONLY if ask.extras.json_only else format_in(settings.system)
        if ask.plans:
            self.format = None
        self.shown: list[str] = []
        self.sent: list[LedgerEntry] = []
        self.notices: list[str] = []
        self.seen: list[str] = []  # ids of the records that the drafting model read
        self.ending = Ending()
        self._behind_the_manner: Sequence[Record] = ()

    @cached_property
    def is_about_the_past(self) -> bool:
        """Then it is answered by quoting, which no material, tool or data format goes with."""
        ask, wants_data = self.ask, self.format and self.format.shape
        if ask.material or ask.results or ask.needs_a_call or ask.plans or wants_data:
            return False
        return is_about_the_past(self.question.text)

    @cached_property
    def profile(self) -> list[Record]:
        return in_force(self.settings.told.applied_to(self.memory.records(PROFILE_KINDS)))

    @cached_property
    def history(self) -> list[Record]:
        """The messages before the question, oldest first."""
        return self.settings.transcript.before(self.question)[-_HISTORY_MESSAGES:]

    @cached_property
    def material(self) -> Record | None:
        """The question's own or else the latest, under the id of the message that it came with."""
        if own := "\n\n".join(self.ask.results) or self.ask.material:
            return replace(self.question, text=own)
        for message in reversed(self.history):
            if message.role == USER and (text := self.settings.transcript.enclosure(message)[0]):
                return replace(message, text=text)
        return None

    @property
    def works_on_material(self) -> bool:
        """It has some, or points back at some, as "make it shorter" does."""
        if self.ask.material or self.ask.results:
            return True
        return bool(self.material and reworks_a_text(self.question.text))

    def concerns(self, text: str) -> list[Concern]:
        """The memories that may bear on the question, or on one step of it."""
        found = self._of_the_question if text == self.question.text else self._concerns_of(text)
        return self._with_wishes(found.with_every_limit)

    @cached_property
    def _of_the_question(self) -> Concerns:
        return self._concerns_of(self.question.text)

    def _concerns_of(self, text: str) -> Concerns:
        told = self.settings.told.records
        profile = [record for record in self.profile if record not in told]
        said = [*told, *just_disclosed([*self.history, self.question])]
        return Concerns(text, self.memory._index, profile, said)

    def _with_wishes(self, lasting: Sequence[Concern]) -> list[Concern]:
        return with_wishes(lasting, wishes_in([*self.history, self.question]))

    @cached_property
    def adapter(self) -> Adapter:
        settings = self.settings
        return Adapter(
            self.memory,
            self.question.text,
            self.profile,
            settings.told,
            self.cancel,
            persona=settings.persona,
            interruption_cost=settings.interruption_cost,
            ranks=settings.ranker,
        )

    def speak_locally(self) -> None:
        """The persona joins the system prompt, now that this can no longer leave the device."""
        is_data = self.format and self.format.shape
        if not (is_data or self.is_about_the_past) and (manner := self.adapter.local_manner()):
            system = f"{self.settings.system or _CONCISE}\n\n{manner.order}"
            self.settings = replace(self.settings, system=system)
            self._behind_the_manner = manner.used

    @cached_property
    def brief(self) -> Brief:
        return Brief(
            self.question.text,
            self.settings.system,
            self.profile,
            self.concerns(self.question.text),
            self.memory._models,
            self.cancel,
            self.adapter,
            self.format,
            self.works_on_material,
        )

    def relevant(self, *, and_limits: bool = False) -> list[Record]:
        """The memories that bear on the question, most first."""
        return _bearing(self.brief.concerns, and_limits=and_limits)

    def nearest_relevant(self) -> list[Record]:
        """As `relevant`, without waiting for the critic to read every hard limit."""
        return _bearing(self._with_wishes(self._of_the_question.nearest))

    def details(self) -> list[Record]:
        """The latest facts that the question leans on without giving them, as "near me" does."""
        own = [record for record in reversed(self.profile) if record.subject == USER]
        return [
            record
            for need in missing_details(self.question.text)
            for record in [each for each in own if need.is_met_by(each.text)][:_MAX_PER_NEED]
        ]

    def show(self, pieces: Iterable[str]) -> Iterator[TextEvent]:
        for piece in filter(None, pieces):
            raise_if_cancelled(self.cancel)
            self.shown.append(piece)
            yield TextEvent(piece)

    def answer(
        self, tailor: Tailor, mode: Mode, draft: str, prompted: Sequence[Record] = ()
    ) -> Answer:
        return Answer(
            text="".join(self.shown),
            mode=mode,
            draft=draft,
            choices=tuple(tailor.choices),
            decisions=tuple(tailor.decisions),
            used=tuple(dict.fromkeys([*tailor.used, *prompted, *self._behind_the_manner])),
            notices=tuple(tailor.notices),
            something_different=tailor.choice.different,
            question=tailor.choice.question,
        )


def _bearing(concerns: Iterable[Concern], *, and_limits: bool = False) -> list[Record]:
    return [
        each.record
        for each in concerns
        if each.record.kind in PROFILE_KINDS
        and (each.is_relevant or (and_limits and each.record.hard_limit))
    ]
