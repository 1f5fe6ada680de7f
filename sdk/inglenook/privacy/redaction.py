"""Every detector of identifying words, combined under an app's policy."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping

from inglenook.detect.entities import find_entities
from inglenook.detect.identifiers import find_identifiers
from inglenook.detect.lexicon import Lexicon
from inglenook.detect.spans import Span, merged
from inglenook.models import Models
from inglenook.records import Level


class Redactor:
    """`known` gives the category of each name that is hidden wherever it occurs."""

    def __init__(
        self,
        models: Models,
        level: Level = "standard",
        *,
        known: Mapping[str, str] | None = None,
        always_hide: Iterable[str] = (),
        never_hide: Iterable[str] = (),
    ) -> None:
        self._models = models
        self._strict = level == "strict"
        self._known = Lexicon(known or {})
        self._always = Lexicon(dict.fromkeys(always_hide, "TEXT"))
        self._never = Lexicon(dict.fromkeys(never_hide, "TEXT"))

    def spans(self, text: str) -> list[Span]:
        """In order and apart. Raises `ModelError` if the name model cannot run."""
        return self.spans_with(text, find_entities(text, self._models, strict=self._strict))

    def spans_with(self, text: str, entities: Iterable[Span] = ()) -> list[Span]:
        """What needs no model, together with `entities`."""
        # Where spans tie, the first one's category stands: what memory knows must not decide it.
        found = [*find_identifiers(text, strict=self._strict), *entities, *self._known.find(text)]
        exempt = merged(self._never.find(text))
        hidden = [span for span in found if not _inside(span, exempt)]
        return merged([*self._always.find(text), *hidden])


def _inside(span: Span, others: list[Span]) -> bool:
    before = bisect_right(others, span.start, key=lambda other: other.start)
    return bool(before) and span.end <= others[before - 1].end
