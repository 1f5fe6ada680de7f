"""What one turn knows and has shown, whichever model drafts."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Event

from inglenook import checks
from inglenook.answers import Answer, AnswerEvent, TextEvent
from inglenook.detect.needs import missing_details
from inglenook.learning.feedback import FEEDBACK
from inglenook.learning.passing import wishes_in
from inglenook.memory import Memory
from inglenook.privacy import Gate
from inglenook.progress import raise_if_cancelled
from inglenook.records import PROFILE_KINDS, USER, LedgerEntry, Mode, Record, in_force
from inglenook.tailor.concerns import find_concerns, just_disclosed
from inglenook.tailor.tailor import Brief, Tailor
from inglenook.tailor.wishes import with_wishes

Answering = Generator[AnswerEvent, None, Answer]

_HISTORY_MESSAGES = 12
_MOST_FETCHED = 100
_MAX_PER_NEED = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What the turns of one conversation have in common. No gate means local mode."""

    memory: Memory
    gate: Gate | None
    conversation: str
    system: str | None
    options: int
    max_tokens: int
    fallback: bool


class Situation:
    def __init__(self, settings: Settings, text: str, cancel: Event | None) -> None:
        self.settings = settings
        self.memory = settings.memory
        self.cancel = cancel
        self.question = self.message(checks.text(text, "The message"), USER)
        self.shown: list[str] = []
        self.sent: list[LedgerEntry] = []
        self.notices: list[str] = []
        self.seen: list[str] = []  # ids of the records that the drafting model read

    def message(self, text: str, role: str) -> Record:
        at, conversation = checks.moment(None), self.settings.conversation
        return Record(
            text=text, kind="message", subject=role, at=at, conversation=conversation, role=role
        )

    @cached_property
    def profile(self) -> list[Record]:
        return in_force(self.memory.records(PROFILE_KINDS))

    @cached_property
    def history(self) -> list[Record]:
        """The messages before the question, oldest first."""
        messages = self.memory._vault.records.latest_messages(
            self.settings.conversation, _MOST_FETCHED, before=self.question.id
        )
        return [each for each in messages if each.role != FEEDBACK][-_HISTORY_MESSAGES:]

    @cached_property
    def brief(self) -> Brief:
        text, memory = self.question.text, self.memory
        messages = [*self.history, self.question]
        lasting = find_concerns(text, memory._index, self.profile, just_disclosed(messages))
        concerns = with_wishes(lasting, wishes_in(messages))
        return Brief(
            text, self.settings.system, self.profile, concerns, memory._models, self.cancel
        )

    def relevant(self, *, and_limits: bool = False) -> list[Record]:
        """The memories that bear on the question, most first."""
        return [
            each.record
            for each in self.brief.concerns
            if each.record.kind in PROFILE_KINDS
            and (each.is_relevant or (and_limits and each.record.hard_limit))
        ]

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
            used=tuple(dict.fromkeys([*tailor.used, *prompted])),
            notices=tuple(tailor.notices),
        )
