"""Turning the words of one request into what may be sent."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from inglenook.answers import Withheld
from inglenook.detect.entities import find_entities
from inglenook.detect.language import is_english
from inglenook.detect.names import introduced_names
from inglenook.detect.sensitive import Disclosure, disclosed_terms, find_disclosures, without
from inglenook.detect.spans import Span, merged
from inglenook.detect.words import words
from inglenook.errors import ModelError
from inglenook.learning.known_names import catch_up_on_names
from inglenook.models import Models, load_name_tagger
from inglenook.privacy.placeholders import ECHO, Placeholders
from inglenook.privacy.policy import Policy
from inglenook.privacy.redaction import Redactor
from inglenook.progress import Pace
from inglenook.records import Topic
from inglenook.vault import Vault


class Masked(NamedTuple):
    text: str
    withheld: list[Withheld]


class Masker:
    """Memory enters only as the names to hide. `obstacle` names a check that could not run."""

    def __init__(
        self, vault: Vault | None, models: Models, policy: Policy, placeholders: Placeholders
    ) -> None:
        self.obstacle: str | None = None
        self.placeholders = placeholders
        self._models = models
        self._policy = policy
        self._topics: dict[str, Topic] = {}
        self._entities: dict[str, list[Span]] = {}
        try:
            # Loaded even with nothing to read, or whether a request leaves would depend on memory.
            load_name_tagger(models)
            if vault:
                catch_up_on_names(vault, models, Pace())
        except ModelError as error:
            self._note_failure(error)
        self._known = (vault.index.names() if vault else {}) | placeholders.known()
        self._redactor: Redactor | None = None

    def recall_disclosures(self, earlier: Iterable[str]) -> None:
        """A condition that was withheld in one turn stays hidden when it comes up in the next."""
        for text in earlier:
            for term, topic in disclosed_terms(text).items():
                if topic not in self._policy.allowed:
                    self._topics[term] = topic
                    self._known[term] = "PRIVATE"

    def study(self, texts: Iterable[str]) -> None:
        """Comes before `mask`: a name found in any of the texts is hidden in all of them."""
        for text in texts:
            self.check_language(text)
            self.note_names(text)

    def check_language(self, text: str) -> None:
        if not is_english(text):
            self.obstacle = self.obstacle or (
                "The privacy checks know only English, and this seems to be another language."
            )

    def note_names(self, text: str) -> None:
        self.placeholders.reserve(text)
        self._known |= self._named_in(text)
        self._redactor = None

    def without_disclosures(self, text: str) -> Masked:
        """The text with its sensitive statements cut out; empty if no request is left."""
        found = self._disclosures(text)
        withheld = [Withheld(text[each.start : each.end], each.topic, None) for each in found]
        return Masked(without(text, found) if found else text, withheld)

    def mask(self, text: str) -> Masked:
        """A sensitive statement that is still there gets a placeholder, as a name does."""
        disclosures = self._disclosures(text)
        spans = self._spans(text, disclosures, self._current_redactor())
        masked, withheld = self.placeholders.mask(text, spans)
        return Masked(masked, [self._under_its_topic(item, disclosures, text) for item in withheld])

    def spans(self, text: str) -> list[Span]:
        """What `mask` would hide, in order and apart."""
        return self._spans(text, self._disclosures(text), self._current_redactor())

    def spans_in_data(self, text: str, echoes: str) -> list[Span]:
        """For a tool's result, which may repeat the `echoes` that the server gave the tool.

        Were those masked as we know them, the server could probe for the names that we know. So
        only their own look decides, and their placeholders are shared with nothing else.
        """
        written = _spaced(echoes)

        def is_echo(span: Span) -> bool:
            return _spaced(text[span.start : span.end]) in written

        by_look = self._spans(
            text, self._disclosures(text), self._redactor_of(self._named_in(text))
        )
        as_known = self._current_redactor().spans_with(text)
        return merged(
            [
                *(span._replace(category=ECHO) if is_echo(span) else span for span in by_look),
                *(span for span in as_known if not is_echo(span)),
            ]
        )

    def private_spans(self, text: str) -> list[Span]:
        """All that `mask` would hide. Raises `ModelError` if the name model cannot run."""
        sensitive = [Span(each.start, each.end, "PRIVATE") for each in self._disclosures(text)]
        return [*sensitive, *self._current_redactor().spans(text)]

    def _spans(self, text: str, found: Sequence[Disclosure], redactor: Redactor) -> list[Span]:
        private = [Span(each.start, each.end, "PRIVATE") for each in _trimmed(found, text)]
        return merged([*private, *redactor.spans_with(text, self._names_in(text))])

    def _named_in(self, text: str) -> dict[str, str]:
        found = {text[each.start : each.end]: each.category for each in self._names_in(text)}
        return introduced_names(text) | found

    def _under_its_topic(self, item: Withheld, found: Sequence[Disclosure], text: str) -> Withheld:
        if item.category != "private":
            return item
        stated = (each.topic for each in found if item.text in text[each.start : each.end])
        recalled = (topic for term, topic in self._topics.items() if term in item.text.lower())
        return replace(item, category=next(chain(stated, recalled), item.category))

    def _disclosures(self, text: str) -> list[Disclosure]:
        return [each for each in find_disclosures(text) if each.topic not in self._policy.allowed]

    def _names_in(self, text: str) -> list[Span]:
        if text not in self._entities:
            strict = self._policy.level == "strict"
            try:
                self._entities[text] = find_entities(text, self._models, strict=strict)
            except ModelError as error:
                self._entities[text] = []
                self._note_failure(error)
        return self._entities[text]

    def _note_failure(self, error: ModelError) -> None:
        self.obstacle = f"The check for names could not run. {error}"

    def _current_redactor(self) -> Redactor:
        self._redactor = self._redactor or self._redactor_of(self._known)
        return self._redactor

    def _redactor_of(self, known: Mapping[str, str]) -> Redactor:
        return Redactor(
            self._models,
            self._policy.level,
            known=known,
            always_hide=self._policy.always_hide,
            never_hide=self._policy.never_hide,
        )


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def _trimmed(disclosures: Sequence[Disclosure], text: str) -> Iterable[Disclosure]:
    """The punctuation around a statement stays, so that the sentence keeps its shape."""
    for each in disclosures:
        words = text[each.start : each.end]
        start = each.end - len(words.lstrip(" \n,;"))
        yield each._replace(start=start, end=start + len(words.strip(" \n,;").rstrip(".!")))
