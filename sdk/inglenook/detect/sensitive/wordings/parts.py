"""What the wordings of every topic are built from."""

from typing import Literal

from inglenook.detect.sensitive.grammar import STOP

Role = Literal[
    "condition",
    "trait",
    "remedy",
    "practice",
    "belonging",
    "measure",
    "hint",
    "innocent",
    "deed",
    "admission",
]
FEW = r"(?:[\w'-]{1,20} ){0,3}?"
ENDS = rf"(?= ?(?:$|[^\w\s-])| (?:{STOP}|last|next|yesterday|today|recently|twice|every|\w+ly\b))"
