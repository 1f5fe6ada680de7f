"""Turning the words of one request into what may be sent."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from inglenook.answers import Withheld
from inglenook.detect.entities import find_entities
from inglenook.detect.language import is_english
from inglenook.detect.names import introduced_names
from inglenook.detect.sensitive import Disclosure, disclosed_terms, find_disclosures, without
from inglenook.detect.spans import Span
from inglenook.errors import ModelError
from inglenook.learning.known_names import catch_up_on_names
from inglenook.models import Models, load_name_tagger
from inglenook.privacy.placeholders import Placeholders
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
            self.placeholders.reserve(text)
            if not is_english(text):
                self.obstacle = self.obstacle or (
                    "The privacy checks know only English, and this seems to be another language."
                )
            found = {text[each.start : each.end]: each.category for each in self._names_in(text)}
            self._known |= introduced_names(text) | found
        self._redactor = None

    def without_disclosures(self, text: str) -> Masked:
        """The text with its sensitive statements cut out; empty if no request is left."""
        found = self._disclosures(text)
        withheld = [Withheld(text[each.start : each.end], each.topic, None) for each in found]
        return Masked(without(text, found) if found else text, withheld)

    def mask(self, text: str) -> Masked:
        """A sensitive statement that is still there gets a placeholder, as a name does."""
        disclosures = self._disclosures(text)
        private = [Span(each.start, each.end, "PRIVATE") for each in _trimmed(disclosures, text)]
        identifying = self._current_redactor().spans_with(text, self._names_in(text))
        masked, withheld = self.placeholders.mask(text, [*private, *identifying])
        return Masked(masked, [self._under_its_topic(item, disclosures, text) for item in withheld])

    def private_spans(self, text: str) -> list[Span]:
        """All that `mask` would hide. Raises `ModelError` if the name model cannot run."""
        sensitive = [Span(each.start, each.end, "PRIVATE") for each in self._disclosures(text)]
        return [*sensitive, *self._current_redactor().spans(text)]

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
        self._redactor = self._redactor or Redactor(
            self._models,
            self._policy.level,
            known=self._known,
            always_hide=self._policy.always_hide,
            never_hide=self._policy.never_hide,
        )
        return self._redactor


def _trimmed(disclosures: Sequence[Disclosure], text: str) -> Iterable[Disclosure]:
    """The punctuation around a statement stays, so that the sentence keeps its shape."""
    for each in disclosures:
        words = text[each.start : each.end]
        start = each.end - len(words.lstrip(" \n,;"))
        yield each._replace(start=start, end=start + len(words.strip(" \n,;").rstrip(".!")))
