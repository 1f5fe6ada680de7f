"""The `LanguageModel` that llama.cpp backs."""

import codecs
import math
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event
from time import monotonic

from inglenook.errors import CancelledError, InputError, ModelError
from inglenook.models.interfaces import Correction, Generation, Message, States
from inglenook.models.llama.context import Context, open_context
from inglenook.models.llama.correcting import first_correction
from inglenook.models.llama.prompt import PromptBuilder
from inglenook.models.llama.sampling import Sampler
from inglenook.models.llama.states import fingerprint, prime
from inglenook.models.queueing import Line

_EXIT_WAIT_SECONDS = 10


class LlamaLanguageModel:
    def __init__(self, path: Path, name: str, adapter: Path | None = None) -> None:
        self.name = name
        self._context = open_context(path, adapter)
        self.window = self._context.window
        self._fingerprint = fingerprint(self.window, path, adapter)
        try:
            self._prompts = PromptBuilder(self._context.chat_template, self._context.vocabulary)
        except ModelError:
            self._context.free()
            raise
        # Re-entrant, so that `on_text` may call back in. Each step restores the cache it needs.
        self._line = Line()
        self._wipes = 0
        weakref.finalize(self, _close, self._context, self._line)  # when let go, or at exit

    def count_tokens(self, text: str) -> int:
        self._context.raise_if_closing()
        return len(self._context.vocabulary.tokenize(text))

    def count_prompt_tokens(self, messages: Sequence[Message]) -> int:
        self._context.raise_if_closing()
        return len(self._prompts.tokens(messages))

    def prime(self, opening: Message, states: States, cancel: Event | None = None) -> None:
        with self._turn(cancel):
            self._context.raise_if_closing()
            prime(self._context, self._fingerprint, self._prompts.shared(opening), states, cancel)

    def generate(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        grammar: str | None = None,
        temperature: float = 0.0,
        on_text: Callable[[str], object] | None = None,
        cancel: Event | None = None,
    ) -> Generation:
        if max_tokens < 1 or not 0 <= temperature < math.inf:
            raise InputError("`max_tokens` must be positive, and `temperature` not negative.")
        with self._turn(cancel):
            prompt = self._fitting_prompt(messages)
            limit = min(max_tokens, self.window - len(prompt))
            with closing(Sampler(self._context.vocabulary, grammar, temperature)) as sampler:
                return self._continue(prompt, limit, sampler, on_text, cancel)

    def correct(
        self,
        messages: Sequence[Message],
        so_far: str,
        draft: str,
        *,
        threshold: float,
        cancel: Event | None = None,
    ) -> Correction | None:
        with self._turn(cancel):
            prompt = self._fitting_prompt(messages)
            return first_correction(self._context, prompt, so_far, draft, threshold, cancel)

    def wipe(self) -> None:
        """A call under way reads its prompt again, and is wiped in its turn when it ends."""
        self._wipes += 1
        self._context.wipe()

    @contextmanager
    def _turn(self, cancel: Event | None) -> Iterator[None]:
        wipes = self._wipes
        with self._line.turn(cancel):
            try:
                yield
            finally:
                if self._wipes != wipes:  # its prompt may hold what has been forgotten since
                    self._context.wipe()

    def _fitting_prompt(self, messages: Sequence[Message]) -> list[int]:
        self._context.raise_if_closing()
        prompt = self._prompts.tokens(messages)
        if len(prompt) >= self.window:
            raise InputError(
                f"The prompt has {len(prompt):,} tokens, which leaves no room for a reply in "
                f"the window of {self.name} ({self.window:,})."
            )
        return prompt

    def _continue(
        self,
        prompt: list[int],
        limit: int,
        sampler: Sampler,
        on_text: Callable[[str], object] | None,
        cancel: Event | None,
    ) -> Generation:
        vocabulary = self._context.vocabulary
        # Holds back the bytes of a character that spans tokens.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        output: list[int] = []
        pieces: list[str] = []
        while True:
            token = sampler.choose(self._context.logits_after(prompt + output, cancel))
            # One step past the limit, so that a reply of exactly that length counts as whole.
            finished = vocabulary.ends_reply(token)
            if finished or len(output) == limit:
                return Generation("".join(pieces), len(prompt), len(output), not finished)
            output.append(token)
            if piece := decoder.decode(vocabulary.bytes_of(token)):
                pieces.append(piece)
                if on_text is not None:
                    on_text(piece)


def _close(context: Context, line: Line) -> None:
    """Stops any daemon thread that is still computing, which could crash the exit."""
    context.closing.set()
    with suppress(CancelledError), line.turn(_Deadline(_EXIT_WAIT_SECONDS)):
        context.free()  # The Metal backend aborts at exit if a model is left.


class _Deadline(Event):
    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._time = monotonic() + seconds

    def is_set(self) -> bool:
        return monotonic() > self._time
