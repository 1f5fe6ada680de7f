"""Small edits by the local model, and the check that an edit broke nothing."""

import re
from collections.abc import Sequence
from threading import Event

from inglenook.detect.markup import find_markup
from inglenook.detect.sentences import split_sentences
from inglenook.errors import ModelError
from inglenook.models import Message, Models, load_language_model

_FIGURE = re.compile(r"\d+(?:[.,:/]\d+)*")
_BRACKETED = re.compile(r"\[[^\[\]\n]{1,80}\]")
_WORD = re.compile(r"[^\W\d_]+")


def fixtures(text: str) -> set[str]:
    """What no edit may change: code, links, slots, figures and names."""
    found = {text[span.start : span.end].rstrip(".,;:!?") for span in find_markup(text)}
    found.update(_BRACKETED.findall(text), _FIGURE.findall(text))
    for sentence in split_sentences(text):
        first, *rest = _WORD.findall(sentence) or [""]
        found.update(word for word in rest if not word.islower() and word != "I")
        if not first[1:].islower() and len(first) > 1:
            found.add(first)
    return found


def keeps_fixtures(original: str, edited: str) -> bool:
    """Nothing fixed was lost or invented. A name may move to the start of a sentence."""
    before, after = fixtures(original), fixtures(edited)
    return before <= after | set(_WORD.findall(edited)) and after <= before | set(
        _WORD.findall(original)
    )


class Editor:
    """The local model, if there is one, as a writer of short texts."""

    def __init__(self, models: Models, cancel: Event | None = None) -> None:
        self._models = models
        self._cancel = cancel

    def write(
        self, messages: Sequence[Message], max_tokens: int, *, may_stop_early: bool = False
    ) -> str | None:
        """None if there is no model, the prompt does not fit, or the text did not finish.

        With `may_stop_early`, an unfinished text gives the sentences that it completed.
        """
        try:
            model = load_language_model(self._models)
        except ModelError:
            return None
        if model is None or model.count_prompt_tokens(messages) + max_tokens > model.window:
            return None
        result = model.generate(messages, max_tokens=max_tokens, cancel=self._cancel)
        if not result.truncated:
            return result.text.strip() or None
        finished = split_sentences(result.text)[:-1] if may_stop_early else []
        return "".join(finished).strip() or None

    def reword(self, passage: str, order: str, examples: Sequence[tuple[str, str]] = ()) -> str:
        """`passage` changed as `order` says, or as it was if the edit fails its check."""
        messages = [{"role": "system", "content": order}]
        for before, after in examples:
            messages.append({"role": "user", "content": before})
            messages.append({"role": "assistant", "content": after})
        messages.append({"role": "user", "content": passage})
        edited = self.write(messages, max_tokens=len(passage) // 2 + 16)
        return edited if edited and keeps_fixtures(passage, edited) else passage
