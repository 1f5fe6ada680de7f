"""`Assistant`: one conversation, answered with the help of a memory."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from threading import Event
from typing import TypeVar, cast, get_args

from inglenook import checks
from inglenook.actions import Acting
from inglenook.actions.experience import lessons_for
from inglenook.agent import Persona, with_comparisons
from inglenook.answers import Answer, AnswerEvent, Plan, Preview
from inglenook.errors import InputError
from inglenook.learning.feedback import feedback_messages
from inglenook.memory import Memory
from inglenook.privacy import Policy, Remote
from inglenook.privacy.policy import COVER_SIZE, HISTORY_TOKENS, STEER_THRESHOLD
from inglenook.records import USER, Level, Mode, Record, Topic, new_id
from inglenook.turn import Ask, Settings, Turn
from inglenook.turn.asking import checked_material, message
from inglenook.turn.clarifying import clarified
from inglenook.turn.transcripts import IncognitoTranscript, StoredTranscript
from inglenook.vault.turns import Enclosure

Shared = Iterable[Record | str] | Record | str | None
_Answer = TypeVar("_Answer", bound=Answer)

_ANY_PERSONA = Persona()
_MAX_OPTIONS = 16
_MAX_TOKENS = 100_000
_MAX_SHARED = 50


class Assistant(Acting):
    """Asks `remote` for drafts that know nothing of the user, and fits them on the device.

    `conversation` resumes an earlier one, and an `incognito` one reads memory but stores nothing.
    `options` and `max_tokens` bound what a draft costs.
    If the remote fails the answer is made locally, or with `fallback=False` the error is raised.
    A request that the gate holds back is sent only if `approve` returns True for it; `review`
    sees every request, and refuses it unless it returns True. docs/privacy.md explains the rest,
    and docs/agents.md `persona`, `interruption_cost` and `ranker`.
    """

    def __init__(
        self,
        memory: Memory,
        remote: Remote | None = None,
        mode: Mode | None = None,
        conversation: str | None = None,
        system: str | None = None,
        *,
        incognito: bool = False,
        options: int = 8,
        max_tokens: int = 2000,
        history_tokens: int = HISTORY_TOKENS,
        fallback: bool = True,
        redaction: Level = "standard",
        allow: Iterable[Topic] = (),
        always_hide: Iterable[str] = (),
        never_hide: Iterable[str] = (),
        restate: bool = False,
        cover_size: int = COVER_SIZE,
        steer_threshold: float = STEER_THRESHOLD,
        approve: Callable[[Preview], bool] | None = None,
        review: Callable[[Preview], bool] | None = None,
        persona: Persona | None = _ANY_PERSONA,
        interruption_cost: float | None = None,
        ranker: bool = True,
    ) -> None:
        if not isinstance(memory, Memory) or not isinstance(remote, Remote | None):
            raise InputError("An Assistant takes a Memory and, optionally, a Remote.")
        policy = Policy.checked(
            mode=("blind" if remote else "local") if mode is None else mode,
            redaction=redaction,
            allow=allow,
            always_hide=always_hide,
            never_hide=never_hide,
            restate=restate,
            cover_size=cover_size,
            steer_threshold=steer_threshold,
            history_tokens=history_tokens,
        )
        checks.callback(approve, "`approve`")
        checks.callback(review, "`review`")
        checks.optional(persona, Persona, "`persona`")
        if interruption_cost is not None:
            checks.fraction(interruption_cost, "`interruption_cost`")
        if checks.flag(incognito, "`incognito`") and conversation is not None:
            raise InputError("An incognito conversation is never stored, so none can be resumed.")
        self._transcript = (IncognitoTranscript if incognito else StoredTranscript)(
            memory,
            checks.label(new_id() if conversation is None else conversation, "The conversation id"),
        )
        self._settings = Settings(
            memory=memory,
            transcript=self._transcript,
            remote=remote,
            policy=policy,
            approve=approve,
            review=review,
            system=None if system in (None, "") else checks.text(system, "The system prompt"),
            options=checks.count(options, "`options`", _MAX_OPTIONS),
            max_tokens=checks.count(max_tokens, "`max_tokens`", _MAX_TOKENS),
            fallback=checks.flag(fallback, "`fallback`"),
            persona=persona,
            interruption_cost=interruption_cost,
            ranker=checks.flag(ranker, "`ranker`"),
            lessons_for=partial(lessons_for, memory),
        )
        self._settings.gate(policy.mode)  # so that a mode that cannot work is refused now

    @property
    def conversation(self) -> str:
        """The id with which another Assistant can resume this conversation."""
        return self._transcript.conversation

    def ask(
        self,
        text: str,
        *,
        mode: Mode | None = None,
        material: str | None = None,
        replacing: str | None = None,
        share: Shared = (),
        cancel: Event | None = None,
    ) -> Answer:
        """Answers a message, and stores both. Records or ids in `share` are sent as they are.

        `material` is a text to work on, which is never learned. `replacing` is the id of a message
        or an answer: its turn and all later ones are taken back, with what they taught.
        """
        *_, answer = self.stream(
            text, mode=mode, material=material, replacing=replacing, share=share, cancel=cancel
        )
        return cast(Answer, answer)

    def stream(
        self,
        text: str,
        *,
        mode: Mode | None = None,
        material: str | None = None,
        replacing: str | None = None,
        share: Shared = (),
        cancel: Event | None = None,
    ) -> Iterator[AnswerEvent]:
        """Like `ask`, but yields status and checked text as they come, then the `Answer`."""

        def start(stop: Event) -> Iterator[AnswerEvent]:
            ask = self._ask(text, mode, material, share, replacing)
            return Turn(self._settings, ask, stop).events()

        return self._settings.memory._calls.streaming(start, cancel)

    def plan(
        self,
        goal: str,
        *,
        mode: Mode | None = None,
        replacing: str | None = None,
        share: Shared = (),
        cancel: Event | None = None,
    ) -> Plan:
        """Like `ask`, but in steps, each with the drafted alternative that suits the user."""

        def start(stop: Event) -> Iterator[AnswerEvent]:
            ask = replace(self._ask(goal, mode, None, share, replacing), plans=True)
            return Turn(self._settings, ask, stop).events()

        *_, plan = self._settings.memory._calls.streaming(start, cancel)
        return cast(Plan, plan)

    def clarify(
        self, answer: _Answer, reply: str | Iterable[str], *, cancel: Event | None = None
    ) -> _Answer:
        """Learns the reply to `answer.question`, and fits the same draft again. It sends nothing.

        The reply is one or more of the question's `replies`, or the user's own words.
        """
        with self._settings.memory._calls.running(None, cancel) as pace:
            pace.step()
            fitted = clarified(self._settings, self._transcript, answer, reply, pace.cancel)
        return cast(_Answer, fitted)

    def regenerate(
        self,
        answer_id: str,
        *,
        mode: Mode | None = None,
        share: Shared = (),
        cancel: Event | None = None,
    ) -> Answer:
        """Answers a turn's own message again, in place of that turn and all later ones."""
        text = self._transcript.question_of(checks.label(answer_id, "The id")).text
        return self.ask(text, mode=mode, replacing=answer_id, share=share, cancel=cancel)

    def preview(
        self,
        text: str,
        *,
        mode: Mode | None = None,
        material: str | None = None,
        share: Shared = (),
        cancel: Event | None = None,
    ) -> Preview:
        """What `ask` would send. It sends nothing and does not store the message."""
        with self._settings.memory._calls.running(None, cancel) as pace:
            pace.step()
            ask = self._ask(text, mode, material, share, None)
            return Turn(self._settings, ask, pace.cancel).preview()

    def feedback(
        self,
        answer: Answer,
        *,
        pick: int | None = None,
        helpful: bool | None = None,
        correction: str | None = None,
    ) -> None:
        """Stores what the user made of an answer, for `learn`. `pick` indexes its `choices`."""
        if not isinstance(answer, Answer):
            raise InputError("Feedback is on an Answer.")
        if isinstance(self._transcript, IncognitoTranscript):
            raise InputError("An incognito conversation stores nothing, feedback included.")
        memory = self._settings.memory
        with memory._calls.running():
            messages = feedback_messages(answer, memory.get(answer.id), pick, helpful, correction)
            memory._scribe.store_feedback(with_comparisons(messages, answer), answer.id)

    def _ask(
        self, text: str, mode: Mode | None, material: str | None, share: Shared, replacing: object
    ) -> Ask:
        """A turn that replaces another keeps its material, and stays local if that one was."""
        replaced, before = None, Enclosure()
        if replacing is not None:
            replaced = self._transcript.question_of(checks.label(replacing, "`replacing`"))
            before = self._transcript.enclosure(replaced)
        if mode is None:
            mode = "local" if before.is_local else self._settings.policy.mode
        return Ask(
            question=message(checks.text(text, "The message"), USER, self.conversation),
            mode=checks.one_of(mode, get_args(Mode), "The mode"),
            material=before.material if material is None else checked_material(material),
            released=self._released(share),
            replacing=replaced,
        )

    def _released(self, share: Shared) -> list[Record]:
        given = checks.several(share, "`share`", _MAX_SHARED)
        ids = [
            each.id if isinstance(each, Record) else checks.label(each, "An id") for each in given
        ]
        records = [self._settings.memory.get(record_id) for record_id in dict.fromkeys(ids)]
        if any(record.status == "unconfirmed" for record in records):
            raise InputError("An unconfirmed record cannot be shared: confirm it first.")
        return records
