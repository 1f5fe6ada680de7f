"""Turns messages into tokens with the model's own chat template.

The template never sees the messages' text. It is rendered around stand-ins, control tokens are
read from that result alone, and only then is the text put in.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from inglenook.errors import InputError, ModelError
from inglenook.models.interfaces import Message
from inglenook.models.llama.vocabulary import Vocabulary

_ROLES = ("system", "user", "assistant")
_STAND_IN = re.compile(r"INGLENOOK(\d+)CONTENT")


class PromptBuilder:
    def __init__(self, template: str, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        try:
            self._formatter = Jinja2ChatFormatter(
                template, eos_token=vocabulary.eos_spelling, bos_token=vocabulary.bos_spelling
            )
        except TemplateError as error:
            raise ModelError("The language model's chat template is not valid.") from error

    def tokens(self, messages: Sequence[Message]) -> list[int]:
        _check(messages)
        rendered = self._render(messages)
        if rendered is None:
            messages = _without_system_role(messages)
            rendered = self._render(messages)
        if rendered is None:
            raise ModelError("The language model's chat template does not take these messages.")
        tokens = self._tokenize(rendered, [message["content"].strip() for message in messages])
        start = self._vocabulary.required_start
        return tokens if start is None or tokens[:1] == [start] else [start, *tokens]

    def shared(self, opening: Message) -> list[int]:
        """The tokens that every prompt with this first message begins with."""
        one, other = (self.tokens([opening, {"role": "user", "content": text}]) for text in "A?")
        pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
        return [token for token, _ in pairs]

    def _render(self, messages: Sequence[Message]) -> str | None:
        """`None` if the template refuses the messages or leaves one out."""
        stand_ins: list[Any] = [
            {"role": message["role"], "content": _stand_in(index, message["content"])}
            for index, message in enumerate(messages)
        ]
        try:
            rendered = self._formatter(messages=stand_ins, enable_thinking=False).prompt
        except (TemplateError, ValueError, TypeError):
            return None
        shown = {int(index) for index in _STAND_IN.findall(rendered)}
        return rendered if shown == set(range(len(messages))) else None

    def _tokenize(self, rendered: str, contents: Sequence[str]) -> list[int]:
        vocabulary = self._vocabulary
        tokens: list[int] = []
        for index, part in enumerate(vocabulary.special_splitter.split(rendered)):
            if index % 2:
                tokens.append(vocabulary.special[part])
                continue
            text = _STAND_IN.sub(lambda match: contents[int(match[1])], part)
            if tokens and vocabulary.swallows_following_space(tokens[-1]):
                text = text.lstrip()
            tokens += vocabulary.tokenize(text)
        return tokens


def _check(messages: Sequence[Message]) -> None:
    if not messages:
        raise InputError("A prompt needs at least one message.")
    for message in messages:
        if message.get("role") not in _ROLES or not isinstance(message.get("content"), str):
            raise InputError(f"Each message needs text `content` and a `role` among {_ROLES}.")


def _stand_in(index: int, content: str) -> str:
    """Keeps the white space around the content, so that a template can still trim it."""
    before = content[: len(content) - len(content.lstrip())]
    after = content[len(before) + len(content.strip()) :]
    return f"{before}INGLENOOK{index}CONTENT{after}"


def _without_system_role(messages: Sequence[Message]) -> list[Message]:
    """For templates that know only user and assistant, strictly in turn."""
    merged: list[Message] = []
    for message in messages:
        role = "user" if message["role"] == "system" else message["role"]
        content = message["content"]
        if merged and merged[-1]["role"] == role:
            content = f"{merged.pop()['content']}\n\n{content}"
        merged.append({"role": role, "content": content})
    return merged
