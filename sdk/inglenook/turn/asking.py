"""What a turn is given: the settings of its conversation, and its own question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from inglenook import checks
from inglenook.agent import Persona, Told
from inglenook.errors import InputError
from inglenook.memory import Memory
from inglenook.privacy import Consent, Extras, Gate, Past, Policy, Remote
from inglenook.records import Mode, Record
from inglenook.turn.transcripts import Transcript

MAX_MATERIAL_BYTES = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What the turns of one conversation have in common."""

    memory: Memory
    transcript: Transcript
    remote: Remote | None
    policy: Policy
    approve: Consent | None
    review: Consent | None
    system: str | None
    options: int
    max_tokens: int
    fallback: bool
    persona: Persona | None = None
    interruption_cost: float | None = None
    ranker: bool = False
    lessons_for: Callable[[str], Sequence[Record]] = lambda task: ()
    told: Told = field(default_factory=Told)

    def gate(self, mode: Mode) -> Gate | None:
        """None for local mode."""
        if mode == "local":
            return None
        if self.remote is None:
            raise InputError(f"The mode {mode} needs a Remote.")
        return Gate(
            self.memory._vault,
            self.transcript.journal,
            self.memory._models,
            self.remote,
            replace(self.policy, mode=mode),
            self.approve,
            self.review,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Ask:
    """The fields from `extras` on are for a client that keeps the history and runs the tools."""

    question: Record
    mode: Mode
    material: str | None = None
    released: Sequence[Record] = ()
    replacing: Record | None = None
    plans: bool = False
    extras: Extras = field(default_factory=Extras)
    resent: Sequence[Past] | None = None
    results: Sequence[str] = ()
    prose: bool = False  # there is no room for options
    needs_a_call: bool = False


def message(text: str, role: str, conversation: str) -> Record:
    at = checks.moment(None)
    return Record(
        text=text, kind="message", subject=role, at=at, conversation=conversation, role=role
    )


def checked_material(material: object) -> str | None:
    if material is None or (isinstance(material, str) and not material.strip()):
        return None
    return checks.text(material, "The material", MAX_MATERIAL_BYTES)
