"""The values found so far, and the words that they have used up."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property
from typing import Any

from inglenook.actions.arguments.fields import WORDED, Field
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.values import writings
from inglenook.actions.tools import Tool, spoken
from inglenook.recall.keywords import stems
from inglenook.tailor.style.prose import any_of

_HALVES = [
    (any_of("(?:first|given) name"), any_of("(?:last|family) name|surname")),
    (any_of("make|manufacturer"), any_of("model")),
]


class Form:
    def __init__(self, tool: Tool, fields: Iterable[Field]) -> None:
        self.tool = tool
        self.fields = list(fields)
        self.values: dict[Field, Any] = {}
        self.spent: list[Mention] = []
        # The request gave these a value that the schema refuses. Memory must not overrule it.
        self.refused: set[Field] = set()
        self.ruled_out: set[tuple[Field, str]] = set()

    def copy(self) -> "Form":
        """For a trial."""
        other = Form(self.tool, self.fields)
        other.values = {field: deepcopy(value) for field, value in self.values.items()}
        other.spent, other.refused = [*self.spent], {*self.refused}
        return other

    def open(self, *sorts: str) -> list[Field]:
        """Those that are still to be filled."""
        return [
            field
            for field in self.fields
            if field not in self.values and field not in self.refused
            if not sorts or field.sort in sorts
        ]

    def halves_with(self, field: Field) -> tuple[Field, Field] | None:
        """It and the open field with which it shares a name: first and last, make and model."""
        beside = [each for each in self.open(*WORDED) if each.path[:-1] == field.path[:-1]]
        for cues in _HALVES:
            first, last = (next((it for it in beside if cue.search(it.name)), None) for cue in cues)
            if first and last and first != last and field in (first, last):
                return first, last
        return None

    @cached_property
    def pointers(self) -> frozenset[str]:
        """The stems of the tool and its fields, which point at values and are none."""
        return frozenset(stems(spoken(self.tool.name))).union(*(it.words for it in self.fields))

    def written(self, field: Field, mention: Mention, passage: Passage) -> Any:
        """None if the schema admits it in no form."""
        ways = writings(field, mention, passage)
        return next((each for each in ways if self.admits(field, each)), None)

    def admits(self, field: Field, value: object) -> bool:
        return not self.tool.errors(value, field.schema)

    def take(self, field: Field, mention: Mention, passage: Passage) -> None:
        self.spent.append(mention)
        if (value := self.written(field, mention, passage)) is None:
            self.refused.add(field)
        else:
            self.put(field, value)

    def put(self, field: Field, value: object) -> None:
        if not field.is_list:
            self.values[field] = value
        elif value not in self.values.setdefault(field, []):
            self.values[field].append(value)
