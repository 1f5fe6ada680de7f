"""The depth and the role that suit this user, for this question."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inglenook.agent.persona import Depth, Role
from inglenook.agent.standing import level_in, said_of_themselves, wished_depth, wished_role
from inglenook.models import Models, load_critic, load_embedder
from inglenook.models.critic.packing import describe_question
from inglenook.records import USER, Record

_MOST_STATEMENTS = 16
_MAX_CHARS = 600
# Subtracted from the vectors, these leave what is particular to one field.
_ANY_FIELD = (
    "history languages sport cooking law medicine computing money music machines nature art "
    "politics building travel mathematics"
)
_ANY_STATEMENT = ("I have a job.", "I am new to this.", "I know about it.")
# Fitted on the `persona` benchmark's tuned half, beside a weight of 1 on the critic's log odds.
_BY_QUESTION, _BY_AUDIENCE = 10, 22
_SAME_FIELD = {"technical": 2.8, "plain": 1.6}
_NEARLY_AS_SURE = 0.4
_ROLE_FOR: dict[Depth, Role] = {"plain": "teacher", "standard": "coach", "technical": "colleague"}


class Reader(NamedTuple):
    """`memory` is None if the message itself settles the depth."""

    depth: Depth
    memory: Record | None


def find_reader(
    message: str, profile: Sequence[Record], audience: str, models: Models
) -> Reader | None:
    """`audience` is whom the deepest version is for. Expertise counts only in its own field."""
    if depth := wished_depth(message, message):
        return Reader(depth, None)
    own = [each for each in reversed(profile) if each.subject == USER and each.origin != "choice"]
    for record in own:
        if depth := wished_depth(record.text, message):
            return Reader(depth, record)
    told_now = {each: level_in(each) for each in said_of_themselves(message)}
    if "plain" in told_now.values():  # "I'm new to this" names no field
        return Reader("plain", None)
    readers = {text: Reader(level, None) for text, level in told_now.items() if level}
    for record in own:
        if level := level_in(record.text):
            readers.setdefault(record.text[:_MAX_CHARS], Reader(level, record))
    return _in_the_field(readers, message[:_MAX_CHARS], audience, models) if readers else None


def _in_the_field(
    readers: Mapping[str, Reader], question: str, audience: str, models: Models
) -> Reader | None:
    """`readers` are by what was said, latest first. Of two in the field, the later one holds."""
    texts = list(readers)
    nearness = _nearness(texts, question, audience[:_MAX_CHARS] or question, models)
    nearest = sorted(np.argsort(-nearness, kind="stable")[:_MOST_STATEMENTS])
    verdicts = load_critic().judge(describe_question(question), [texts[at] for at in nearest])
    margins = {
        texts[at]: nearness[at] + _log_odds(verdict.fits) - _SAME_FIELD[readers[texts[at]].depth]
        for at, verdict in zip(nearest, verdicts, strict=True)
    }
    least = max(0, _NEARLY_AS_SURE * max(margins.values()))
    return next((readers[text] for text, margin in margins.items() if margin > least), None)


def find_role(
    roles: Sequence[Role], depth: Depth, profile: Sequence[Record]
) -> tuple[Role, Record | None]:
    """One that the user asked for, or the one that goes with the depth, or the app's first."""
    for record in reversed(profile):
        if record.subject == USER and (role := wished_role(record.text)) and role in roles:
            return role, record
    return _ROLE_FOR[depth] if _ROLE_FOR[depth] in roles else roles[0], None


def _nearness(
    statements: Sequence[str], question: str, audience: str, models: Models
) -> NDArray[np.float32]:
    embedder, count = load_embedder(models), len(statements)
    said = embedder.embed([*statements, *_ANY_STATEMENT], query=False)
    asked = embedder.embed([question, audience, *_ANY_FIELD.split()], query=True)
    cosines = _centred(said[:count], said[count:]) @ _centred(asked[:2], asked[2:]).T
    return np.asarray(cosines @ [_BY_QUESTION, _BY_AUDIENCE], np.float32)


def _centred(vectors: NDArray[np.float32], usual: NDArray[np.float32]) -> NDArray[np.float32]:
    apart = vectors - usual.mean(axis=0)
    unit: NDArray[np.float32] = apart / (np.linalg.norm(apart, axis=1, keepdims=True) + 1e-9)
    return unit


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))
