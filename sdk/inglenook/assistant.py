"""`Assistant`: one conversation, answered with the help of a memory."""

from collections.abc import Callable, Iterable, Iterator
from threading import Event
from typing import cast

from inglenook import checks
from inglenook.answers import Answer, AnswerEvent, Preview
from inglenook.errors import InputError
from inglenook.learning.feedback import feedback_messages
from inglenook.memory import Memory
from inglenook.privacy import Gate, Policy, Remote
from inglenook.privacy.policy import COVER_SIZE, HISTORY_TOKENS, STEER_THRESHOLD
from inglenook.records import Level, Mode, Record, Topic, new_id
from inglenook.turn import Settings, Turn

Shared = Iterable[Record | str] | Record | str | None

_MAX_OPTIONS = 16
_MAX_TOKENS = 100_000
_MAX_SHARED = 50


class Assistant:
    """Asks `remote` for drafts that know nothing of the user, and fits them on the device.

    `conversation` resumes an earlier one. `options` and `max_tokens` bound what a draft costs.
    If the remote fails the answer is made locally, or with `fallback=False` the error is raised.
    A request that the gate holds back is sent only if `approve` returns True for it; `review`
    sees every request, and refuses it unless it returns True. docs/privacy.md explains the rest.
    """

    def __init__(
        self,
        memory: Memory,
        remote: Remote | None = None,
        mode: Mode | None = None,
        conversation: str | None = None,
        system: str | None = None,
        *,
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
        gate = None
        if policy.mode != "local":
            if remote is None:
                raise InputError(f"The mode {policy.mode} needs a Remote.")
            gate = Gate(memory._vault, memory._models, remote, policy, approve, review)
        self._settings = Settings(
            memory=memory,
            gate=gate,
            conversation=checks.label(
                new_id() if conversation is None else conversation, "The conversation id"
            ),
            system=None if system in (None, "") else checks.text(system, "The system prompt"),
            options=checks.count(options, "`options`", _MAX_OPTIONS),
            max_tokens=checks.count(max_tokens, "`max_tokens`", _MAX_TOKENS),
            fallback=checks.flag(fallback, "`fallback`"),
        )

    @property
    def conversation(self) -> str:
        """The id with which another Assistant can resume this conversation."""
        return self._settings.conversation

    def ask(self, text: str, *, share: Shared = (), cancel: Event | None = None) -> Answer:
        """Answers a message, and stores both. Records or ids in `share` are sent as they are."""
        *_, answer = self.stream(text, share=share, cancel=cancel)
        return cast(Answer, answer)

    def stream(
        self, text: str, *, share: Shared = (), cancel: Event | None = None
    ) -> Iterator[AnswerEvent]:
        """Like `ask`, but yields status and checked text as they come, then the `Answer`."""
        checks.optional(cancel, Event, "`cancel`")
        return Turn(self._settings, text, self._released(share), cancel).events()

    def preview(self, text: str, *, share: Shared = ()) -> Preview:
        """What `ask` would send. It sends nothing and does not store the message."""
        return Turn(self._settings, text, self._released(share), None).preview()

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
        memory = self._settings.memory
        messages = feedback_messages(answer, memory.get(answer.id), pick, helpful, correction)
        memory._scribe.store_feedback(messages, answer.id)

    def _released(self, share: Shared) -> list[Record]:
        given = checks.several(share, "`share`", _MAX_SHARED)
        ids = [
            each.id if isinstance(each, Record) else checks.label(each, "An id") for each in given
        ]
        return [self._settings.memory.get(record_id) for record_id in dict.fromkeys(ids)]
