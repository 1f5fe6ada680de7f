"""Ordering tools: by what they are for, and among equals by what the user trusts."""

import re
from collections.abc import Sequence

from inglenook.actions.arguments.people import subject_of
from inglenook.actions.experience import likeness
from inglenook.actions.tools import Tool
from inglenook.detect.sentences import split_sentences
from inglenook.detect.vocabulary import is_plain
from inglenook.detect.words import FUNCTION_WORDS, WORD
from inglenook.memory import Memory
from inglenook.models import load_embedder
from inglenook.models.clerk.names import spoken
from inglenook.progress import checkpoint
from inglenook.records import PROFILE_KINDS, USER, Record, in_force, said_last
from inglenook.tailor.style.prose import any_of

_EQUIVALENT = 0.04  # a tool this near to the best in cosine does the same job
_ASKED_FOR, _LIMIT = 10, 5
# With this weight, three failures in a row outweigh a stated preference.
_EXPERIENCE = 2.0
_LATEST_TRIES = 20
_FADING = 0.8
_OF_ANOTHER_TASK = 0.5
_BLAME = any_of(
    r"unreliable|terrible|awful|bad|worst|useless|scam|slow|buggy|rubbish|distrust|boycott\w*",
    r"overcharg\w+|let me down|stopped|quit|cancell?ed|deleted|lost|fed up|sick of",
)
_PRAISE = any_of(
    r"prefer\w*|trust\w*|like|love|always|usually|only|use|favou?rite|best|better|reliable|great",
    r"go-to|default|switched|stick|loyal|account|member|subscri\w+|my \w+ is",
)
_CLAUSE_END = re.compile(r"(?i)[,;!?]|\. |\b(?:(?<!anything )but|though|just)\b")
_REJECTS = re.compile(
    r"(?i)(?:(?:\b(?:not|never|cannot|dont)|n't)(?: (?!and\b)\S+){0,5}|"
    r"\b(?:no|without|except|excluding|anything but|instead of|avoid\w*|skip|hates?|dislikes?|"
    r"stop|neither|nor|used to)(?: (?!(?:and|with|so|in|on|at|from|only)\b)\S+){0,5}|"
    r"\b(?:prefer\w* (?!to ).+ (?:to|over)|than|(?:switched|changed)(?: away)? from)(?: the)?) \Z"
)
_FAULTS = re.compile(r"(?i)(?: \w+)? (?:is|are)(?:n't| not)\b")


def ranked(memory: Memory, request: str, tools: Sequence[Tool]) -> list[Tool]:
    brands = [_brand(tool, tools) for tool in tools]
    # A brand in a description would make equal tools look different.
    purposes = [re.sub(brand, "", tool.purpose) for tool, brand in zip(tools, brands, strict=True)]
    embedder = load_embedder(memory._models)
    fits = embedder.embed(purposes, query=False) @ embedder.embed([request], query=True)[0]
    profile = sorted(in_force(memory.records(PROFILE_KINDS)), key=said_last, reverse=True)
    tries = sorted(memory.records(["experience"]), key=lambda record: record.at)[::-1]

    def standing(place: int) -> tuple[float, float]:
        checkpoint()
        tool, brand = tools[place], brands[place]
        asked = _ASKED_FOR * _attitude(request, brand, is_a_request=True)
        if asked <= 0 and fits[place] < fits.max() - _EQUIVALENT:
            return float(fits[place] - fits.max()), 0
        own = [each for each in tries if each.metadata.get("tool") == tool.name][:_LATEST_TRIES]
        return 0, asked + _stated(profile, brand) + _EXPERIENCE * _tried(memory, request, own)

    return [tools[place] for place in sorted(range(len(tools)), key=standing, reverse=True)]


def _brand(tool: Tool, tools: Sequence[Tool]) -> re.Pattern[str]:
    """What people call it: its name, and the proper words that no other tool has."""
    others = {word for it in tools if it is not tool for word in WORD.findall(it.purpose.lower())}
    capitalised = re.findall(r"(?<=\w )[A-Z]\w+|\A\w+[A-Z]\w*", tool.description)
    own = {*spoken(tool.name).split(), *map(str.lower, capitalised)} - others - FUNCTION_WORDS
    ways = [rf"(?i:{re.escape(tool.name)})"]
    for word in sorted(own):
        is_proper = not is_plain(word) or word.title() in capitalised
        ways.append(f"(?i:{re.escape(word)})" if is_proper else f"(?<=. ){re.escape(word.title())}")
    return re.compile(rf"(?<!\w)(?:{'|'.join(ways)})(?!\w)")


def _stated(profile: Sequence[Record], brand: re.Pattern[str]) -> float:
    """The latest word on it counts."""
    for record in profile:
        for sentence in reversed(split_sentences(record.text)) if brand.search(record.text) else ():
            if USER in subject_of(record, sentence) and (attitude := _attitude(sentence, brand)):
                return -_LIMIT if attitude < 0 and record.hard_limit else attitude
    return 0


def _attitude(text: str, brand: re.Pattern[str], *, is_a_request: bool = False) -> int:
    before, *rest = brand.split(text.replace("’", "'"), 1)
    if not rest:
        return 0
    lead, trail = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(rest[0])[0]
    is_blamed = _BLAME.search(lead + trail) and not re.search(r"(?i)\bnever\b", lead + trail)
    is_rejected = _REJECTS.search(lead) or _FAULTS.match(trail)
    if is_rejected or (is_blamed and not is_a_request):
        return -1
    return int(is_a_request or bool(_PRAISE.search(text)))


def _tried(memory: Memory, request: str, tries: list[Record]) -> float:
    """From -1 to 1, and 0 if it is untried. Recent tries and similar tasks count most."""
    tries = [each for each in tries if isinstance(each.metadata.get("succeeded"), bool)]
    balance = total = 0.0
    for age, (record, alike) in enumerate(
        zip(tries, likeness(memory, request, tries) if tries else [], strict=True)
    ):
        weight = _FADING**age * (1 if alike else _OF_ANOTHER_TASK)
        balance += weight if record.metadata["succeeded"] else -weight
        total += weight
    return balance / (total + 2)
