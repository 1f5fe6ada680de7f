"""The seam between reading a draft's options and choosing among them for one person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from inglenook.answers import Decision, Question
from inglenook.records import Record
from inglenook.tailor.selection import Candidate


@dataclass(frozen=True, slots=True)
class Choice:
    """`used` are the memories behind it that no decision names. `closing` is the server's text."""

    decisions: Sequence[Decision] = ()
    used: Sequence[Record] = ()
    different: str | None = None
    closing: str | None = None
    question: Question | None = None


class Chooser(Protocol):
    @property
    def tones(self) -> Sequence[str]:
        """Those that the app allows."""

    def among_options(self, candidates: Sequence[Candidate]) -> Choice: ...

    def among_versions(
        self, candidates: Sequence[Candidate], closings: Mapping[str, str], *, advises: bool
    ) -> Choice:
        """`closings` has a last sentence for each role."""
