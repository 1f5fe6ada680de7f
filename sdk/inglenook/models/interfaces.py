"""What the rest of the SDK may ask of a model."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, get_args

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Message = Mapping[str, str]
"""A `role` ("system", "user" or "assistant") and its `content`."""


class Embedder(Protocol):
    """An app's own embedding model.

    It may also have a `max_chars` attribute: the longest text that it reads in full (2,000 if
    absent). Longer texts reach it in pieces.
    """

    @property
    def name(self) -> str:
        """Identifies the vector space. It must change whenever the vectors do."""

    def embed(self, texts: Sequence[str], *, query: bool) -> ArrayLike:
        """One row per text. `query` is true for searches and false for what is stored."""


class TextEmbedder(Protocol):
    @property
    def name(self) -> str: ...

    def split(self, text: str) -> list[str]:
        """Pieces that each fit the window and that join to exactly `text`."""

    def embed(self, texts: Sequence[str], *, query: bool) -> NDArray[np.float32]:
        """One finite unit vector per text. A long text gets the mean of its pieces."""


class Reranker(Protocol):
    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        """A relevance logit per passage. A long passage gets that of its best part."""


@dataclass(frozen=True, slots=True)
class Entity:
    """`text[start:end]` is a name. `label` is "PER", "LOC", "ORG" or "MISC"."""

    start: int
    end: int
    label: str


class TaggedWord(NamedTuple):
    """The chance that `text[start:end]` is part of a name, and the likeliest label if it is."""

    start: int
    end: int
    label: str
    chance: float


class NameTagger(Protocol):
    def find(self, text: str) -> list[Entity]:
        """The names in a text of any length: whole words, in order, never overlapping."""

    def weigh(self, texts: Sequence[str]) -> list[list[TaggedWord]]:
        """Every word and punctuation mark of each text, in order."""


class Verdict(NamedTuple):
    """Calibrated chances. What is left of 1 is the chance that the statement has no bearing."""

    violates: float
    fits: float


class Critic(Protocol):
    def judge(self, passage: str, statements: Sequence[str]) -> list[Verdict]:
        """A verdict per statement. Long texts get that of their worst part."""


Mark = Literal[
    "none",
    "like",
    "dislike",
    "limit",
    "style",
    "fact",
    "plan",
    "other",
    "wish",
    "deny",
    "pretend",
    "real",
]
MARKS: tuple[Mark, ...] = get_args(Mark)


class MarkedToken(NamedTuple):
    """The chance of each mark for `text[start:end]`. docs/learning.md explains the marks."""

    start: int
    end: int
    chances: Mapping[Mark, float]


class Relation(NamedTuple):
    """The chances that a later statement repeats an earlier one, ends it, fits it or may clash."""

    repeats: float
    ends: float
    fits: float
    unclear: float


class Reader(Protocol):
    def mark(self, text: str) -> list[MarkedToken]:
        """Every token of a message, in order."""

    def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Relation]:
        """Each pair is an earlier statement and a later one."""


class Blank(NamedTuple):
    """One value that a form asks for, in plain words. A boolean's options are yes and no."""

    name: str
    kind: str
    description: str = ""
    options: tuple[str, ...] = ()
    is_list: bool = False
    is_required: bool = False


class Form(NamedTuple):
    purpose: str
    blanks: Sequence[Blank]


class Find(NamedTuple):
    """The log-odds that `texts[text][start:end]` fills a blank, or shows which option does."""

    blank: int
    option: int | None
    text: int
    start: int
    end: int
    odds: float


class Clerk(Protocol):
    def find(self, form: Form, asked: Sequence[int], texts: Sequence[str]) -> list[Find]:
        """For the blanks at `asked`. The first text is a request, and the rest are memories."""


@dataclass(frozen=True, slots=True)
class Generation:
    """`truncated` means that `max_tokens` or the window ended the text, not the model."""

    text: str
    prompt_tokens: int
    output_tokens: int
    truncated: bool


class Correction(NamedTuple):
    """`draft[:kept]` stands, and `word` replaces the rest, with any white space before it."""

    kept: int
    word: str


class States(Protocol):
    """Where a language model's state is kept. A `stamp` names the model and the tokens."""

    @property
    def is_writable(self) -> bool: ...

    def holds(self, stamp: str) -> bool: ...

    def load(self, stamp: str) -> bytes | None: ...

    def keep(self, stamp: str, state: bytes) -> None: ...


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def window(self) -> int:
        """How many tokens the prompt and the output may have together."""

    def count_tokens(self, text: str) -> int: ...

    def count_prompt_tokens(self, messages: Sequence[Message]) -> int:
        """The length of the prompt that `messages` make, chat template included."""

    def prime(self, opening: Message, states: States, cancel: Event | None = None) -> None:
        """Gets ready for a prompt that starts with `opening`: from `states`, or else into them."""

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
        """The assistant's next turn, held to a GBNF `grammar` if one is given.

        Raises `InputError` if the prompt leaves no room in the window.
        """

    def correct(
        self,
        messages: Sequence[Message],
        so_far: str,
        draft: str,
        *,
        threshold: float,
        cancel: Event | None = None,
    ) -> Correction | None:
        """The model's own word, where `draft` first strays from what it would add to `so_far`.

        A token strays if its chance, over that of the best token, is under `threshold`.
        Raises `InputError` if the texts leave no room in the window.
        """
