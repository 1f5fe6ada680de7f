"""Sensitive things that are said with a turn of phrase, which a list of words cannot hold."""

import re

from inglenook.detect.sensitive.wordings.health import ENDINGS, HEALTH
from inglenook.detect.sensitive.wordings.identity import POLITICS, RELIGION, SEXUALITY
from inglenook.detect.sensitive.wordings.parts import Role
from inglenook.detect.sensitive.wordings.standing import LEGAL, MONEY
from inglenook.records import Topic

__all__ = ["ENDINGS", "WORDINGS", "Role"]


# A "deed" is sensitive when the writer or someone close is its subject. An "admission" always is.
WORDINGS: dict[Topic, dict[Role, re.Pattern[str]]] = {
    "health": HEALTH,
    "sexuality": SEXUALITY,
    "religion": RELIGION,
    "politics": POLITICS,
    "money": MONEY,
    "legal": LEGAL,
}
