"""Text to tokens and back."""

import ctypes
import re
from collections.abc import Iterable

import llama_cpp

_SPECIAL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN
_USER_DEFINED = llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED


class Vocabulary:
    def __init__(self, handle: llama_cpp.llama_vocab_p) -> None:
        self.handle = handle
        self.size = llama_cpp.llama_vocab_n_tokens(handle)
        self.special: dict[str, int] = {}
        """The tokens that only a chat template may write, by their spelling."""
        self.unspeakable: list[int] = []
        """Control tokens that neither show as text nor end the reply."""
        self.endings = [token for token in range(self.size) if self.ends_reply(token)]
        user_defined: list[str] = []
        for token in range(self.size):
            attributes = llama_cpp.llama_vocab_get_attr(handle, token)
            if not attributes & (_SPECIAL | _USER_DEFINED):
                continue
            spelling = self.spelling(token)
            if attributes & _SPECIAL:
                self.special[spelling] = token
                if not self.ends_reply(token):
                    self.unspeakable.append(token)
            # Some vocabularies also list runs of spaces as user-defined. Those are plain text.
            elif len(spelling.strip().strip("▁")) > 1:
                self.special[spelling] = token
                user_defined.append(spelling)
        self.special_splitter = re.compile(f"({_any_of(self.special)})")
        """Its `split` gives text and special spellings by turns."""
        self._user_defined_start = re.compile(f"(?={_any_of(user_defined)})")

    @property
    def required_start(self) -> int | None:
        """The token that every prompt must begin with, if there is one."""
        wanted = llama_cpp.llama_vocab_get_add_bos(self.handle)
        return int(llama_cpp.llama_vocab_bos(self.handle)) if wanted else None

    @property
    def bos_spelling(self) -> str:
        return self.spelling(int(llama_cpp.llama_vocab_bos(self.handle)))

    @property
    def eos_spelling(self) -> str:
        return self.spelling(int(llama_cpp.llama_vocab_eos(self.handle)))

    def spelling(self, token: int) -> str:
        if token < 0:  # The model has no such token.
            return ""
        return str(llama_cpp.llama_vocab_get_text(self.handle, token), errors="replace")

    def ends_reply(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.handle, token))

    def swallows_following_space(self, token: int) -> bool:
        attributes = llama_cpp.llama_vocab_get_attr(self.handle, token)
        return bool(attributes & llama_cpp.LLAMA_TOKEN_ATTR_RSTRIP)

    def tokenize(self, text: str) -> list[int]:
        """Ordinary tokens only, whatever `text` spells."""
        # llama.cpp matches user-defined tokens, such as <tool_call>, even when told not to parse
        # special ones. Cutting the text inside each of them leaves it nothing to match.
        cuts = [match.start() + 1 for match in self._user_defined_start.finditer(text)]
        tokens: list[int] = []
        for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
            tokens += self._tokenize(text[start:end].encode(errors="replace"))
        return tokens

    def bytes_of(self, token: int) -> bytes:
        """The token's UTF-8, which may be part of a character."""
        size = 64
        while True:
            buffer = ctypes.create_string_buffer(size)
            length = llama_cpp.llama_token_to_piece(self.handle, token, buffer, size, 0, False)
            if length >= 0:
                return buffer.raw[:length]
            size = -length

    def _tokenize(self, data: bytes) -> list[int]:
        size = len(data) + 1
        while True:
            buffer = (llama_cpp.llama_token * size)()
            count = llama_cpp.llama_tokenize(
                self.handle, data, len(data), buffer, size, False, False
            )
            if count >= 0:
                return list(buffer[:count])
            size = -count


def _any_of(spellings: Iterable[str]) -> str:
    """A pattern that prefers the longest spelling, and matches nothing if there are none."""
    longest_first = sorted(filter(None, spellings), key=len, reverse=True)
    return "|".join(map(re.escape, longest_first)) or "(?!)"
