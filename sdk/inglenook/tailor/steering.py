"""The local model's side of `steer`: it reads a draft as it grows, and proposes other words.

The server sees those words, so the model is given nothing but the request and its `steering`.
"""

from collections.abc import Sequence
from threading import Event

from inglenook.models import LanguageModel, Message, Models, load_language_model
from inglenook.models.interfaces import Correction
from inglenook.privacy import Policy, Request
from inglenook.privacy.rounds import is_steered

NOT_STEERED = "The local model could not follow this draft, so it was written without steering."

_ABOUT = "I have told you this about myself:\n{}\nRespect it where it matters.\n\n"
# A small model reads slowly and loses the thread, so each gets far less than the window allows.
_MEMORY_TOKENS = 300
_HISTORY_TOKENS = 800
_SPARE_TOKENS = 16  # for the model's own word
_MOST_CHARS_PER_TOKEN = 20


class Steerer:
    def __init__(
        self,
        model: LanguageModel,
        request: Sequence[Message],
        memories: Sequence[str],
        threshold: float,
    ) -> None:
        self.has_read = False
        self._model = model
        self._threshold = threshold
        self._messages = _prompt(model, request, memories)
        self._room = model.window - model.count_prompt_tokens(self._messages) - _SPARE_TOKENS

    def has_room_for(self, text: str) -> bool:
        return _cost(self._model, text, self._room) <= self._room

    def correct(self, so_far: str, draft: str, cancel: Event) -> Correction | None:
        self.has_read = True
        return self._model.correct(
            self._messages, so_far, draft, threshold=self._threshold, cancel=cancel
        )


def steerer_for(request: Request, policy: Policy, models: Models) -> Steerer | None:
    """None if one ordinary request will do. A missing model is an error either way."""
    model = load_language_model(models) if policy.mode == "steer" else None
    if model is None or not is_steered(request):
        return None
    return Steerer(model, request.messages, request.steering, policy.steer_threshold)


def _prompt(
    model: LanguageModel, request: Sequence[Message], memories: Sequence[str]
) -> list[Message]:
    system, *history, question = request
    notes = [f"- {' '.join(memory.split())}" for memory in memories]
    noted = max(1, _how_many_fit(model, notes, _MEMORY_TOKENS))
    latest_first = [message["content"] for message in reversed(history)]
    whole_turns = _how_many_fit(model, latest_first, _HISTORY_TOKENS) // 2
    about = _ABOUT.format("\n".join(notes[:noted]))
    return [
        system,
        *history[len(history) - 2 * whole_turns :],
        {"role": "user", "content": about + question["content"]},
    ]


def _how_many_fit(model: LanguageModel, texts: Sequence[str], room: int) -> int:
    for count, text in enumerate(texts):
        room -= _cost(model, text, room)
        if room < 0:
            return count
    return len(texts)


def _cost(model: LanguageModel, text: str, room: int) -> int:
    """A text that is far too long for `room` is not worth counting."""
    return len(text) if len(text) > room * _MOST_CHARS_PER_TOKEN else model.count_tokens(text)
