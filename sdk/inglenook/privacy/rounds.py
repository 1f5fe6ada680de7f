"""The gate's side of `steer`: it holds the answer so far, and checks each word that joins it."""

import re
from collections.abc import Callable, Sequence
from threading import Event
from typing import Protocol

from inglenook.answers import Usage
from inglenook.detect.language import is_english
from inglenook.errors import InputError, ModelError
from inglenook.models.interfaces import Correction
from inglenook.privacy.continuing import CANNOT_CONTINUE, Continuations
from inglenook.privacy.outcomes import BadForm, Held, Reply
from inglenook.privacy.requests import Request
from inglenook.progress import raise_if_cancelled

DRAFT_TOKENS = 10
MAX_CORRECTIONS = 24
MAX_ROUNDS = 64

_ONE_WORD = re.compile(r"\s{0,16}\S{1,48}")

OnText = Callable[[str], object]
SendRound = Callable[[str, int, OnText | None, Event], Reply]


class Corrector(Protocol):
    def has_room_for(self, text: str) -> bool: ...

    def correct(self, so_far: str, draft: str, cancel: Event) -> Correction | None: ...


def is_steered(request: Request) -> bool:
    """Approval of an unchecked request covers that request, and no words that would follow."""
    return bool(request.steering) and request.masker.obstacle is None


def first_round_tokens(request: Request) -> int:
    return min(DRAFT_TOKENS, request.max_tokens)


class Rounds:
    """Makes one answer. All of it is text that the server has written or been sent."""

    def __init__(
        self,
        request: Request,
        send: SendRound,
        corrector: Corrector,
        on_text: OnText,
        cancel: Event,
    ) -> None:
        self._masker = request.masker
        self._send = send
        self._corrector = corrector
        self._on_text = on_text
        self._cancel = cancel
        self._tokens_left = request.max_tokens
        self._corrections_left = MAX_CORRECTIONS
        self._continuations = Continuations()
        self._usages: list[Usage] = []
        self._text = ""  # between rounds it never ends in white space, which servers mishandle
        self._more_was_due = False  # the server itself had drafted more of the sentence

    def run(self) -> Reply:
        for _ in range(MAX_ROUNDS):
            draft, truncated = self._draft(min(DRAFT_TOKENS, self._tokens_left))
            if self._tokens_left <= 0:  # no request is left to carry a correction
                return self._end_with(draft, truncated)
            words = _finished_words(draft) if truncated else draft.rstrip()
            has_room = self._corrector.has_room_for(self._text + words)
            if words and has_room and (corrected := self._corrected(words)):
                self._add(corrected)
                self._more_was_due = False
            elif not truncated:
                return self._end_with(draft, truncated)
            else:
                # A draft that is one unfinished word is kept, or it would never get further.
                kept = words or draft.rstrip().rstrip("\N{REPLACEMENT CHARACTER}").rstrip()
                if not kept:
                    break
                self._add(kept)
                self._more_was_due = kept[-1].isalnum()
            if not (has_room and self._corrections_left):
                break
        return self._finish()

    def _finish(self) -> Reply:
        """The rest in one request, streamed unless its start has to be examined."""
        if self._text and not self._continuations.proven:
            return self._end_with(*self._draft(self._tokens_left))
        rest, truncated = self._draft(self._tokens_left, self._on_text)
        return Reply(self._text + rest, truncated, _total(self._usages))

    def _draft(self, max_tokens: int, on_text: OnText | None = None) -> tuple[str, bool]:
        raise_if_cancelled(self._cancel)
        try:
            reply = self._send(self._text, max_tokens, on_text, self._cancel)
        except BadForm as error:
            if self._continuations.proven:
                raise
            raise InputError(f"{CANNOT_CONTINUE} This one refused. {error}") from None
        self._usages.append(reply.usage)
        self._tokens_left -= max(max_tokens, reply.usage.output_tokens or 0)
        draft = self._continuations.new_text(reply, self._text, more_was_due=self._more_was_due)
        return draft, reply.truncated

    def _corrected(self, draft: str) -> str | None:
        """The draft up to the local model's word, if it has one and that word may leave."""
        correction = self._corrector.correct(self._text, draft, self._cancel)
        if correction is None:
            return None
        self._corrections_left -= 1
        kept = draft[: correction.kept]
        may_leave = self._may_leave(self._text + kept, correction.word)
        return kept + correction.word if may_leave else None

    def _may_leave(self, before: str, word: str) -> bool:
        """Judged within the whole text, where a name that comes in fragments is seen whole."""
        text = before + word
        if not (_ONE_WORD.fullmatch(word) and is_english(text)):
            return False
        try:
            return all(span.end <= len(before) for span in self._masker.private_spans(text))
        except ModelError as error:
            raise Held(f"The check for names could not run. {error}") from None

    def _add(self, text: str) -> None:
        self._text += text
        self._on_text(text)

    def _end_with(self, rest: str, truncated: bool) -> Reply:
        self._add(rest)
        return Reply(self._text, truncated, _total(self._usages))


def _finished_words(draft: str) -> str:
    """The token limit may have cut the last word short, so the server writes that one again."""
    if draft[-1:].isspace():
        return draft.rstrip()
    return "".join(draft.rsplit(maxsplit=1)[:-1])


def _total(usages: Sequence[Usage]) -> Usage:
    return Usage(
        input_tokens=_sum([each.input_tokens for each in usages]),
        output_tokens=_sum([each.output_tokens for each in usages]),
    )


def _sum(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))
