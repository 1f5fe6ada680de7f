"""Choosing one version of an explanation."""

from collections.abc import Sequence
from dataclasses import replace

from inglenook.agent.persona import DEPTHS, Depth, distance, nearest
from inglenook.agent.readers import Reader
from inglenook.agent.standing import is_a_belief
from inglenook.answers import Decision
from inglenook.detect.words import words
from inglenook.tailor.drafts import Option
from inglenook.tailor.drift import disagree
from inglenook.tailor.selection import Candidate, select
from inglenook.tailor.style.prose import any_of

_FOR_NEWCOMERS = any_of(
    r"beginners?|novices?|newcomers?|new|first-time\w*|child(?:ren)?|kids?|young|lay\w*",
    r"non-?\w+|no (?:\w+ )?(?:background|knowledge|experience)|simple|plain|analog\w+",
)
_FOR_EXPERTS = any_of(
    r"experts?|(?<!non-)(?:specialists?|technical|professionals?)|advanced|researchers?",
    r"engineers?|(?<!non-)(?:developers?|programmers?)|graduates?|(?!hobby)\w{3,}(?:ists|icians)",
)
_LONG_WORD = 8
_BY_A_TAG = 0.3  # as much as three words in ten being long


def _depths_of(versions: Sequence[Option]) -> list[Depth]:
    """As the server named them; otherwise by whom each suits and how hard its words are."""
    hardness = list(map(_hardness, versions))
    easiest, hardest = min(hardness), max(hardness)

    def judged(value: float) -> Depth:
        if easiest == hardest or easiest < value < hardest:
            return "standard"
        return "plain" if value == easiest else "technical"

    return [
        next((depth for depth in DEPTHS if depth == version.depth), judged(value))
        for version, value in zip(versions, hardness, strict=True)
    ]


def deepest(versions: Sequence[Option]) -> Option:
    ranks = list(map(DEPTHS.index, _depths_of(versions)))
    return versions[max(reversed(range(len(ranks))), key=ranks.__getitem__)]


def choose_version(
    candidates: Sequence[Candidate],
    reader: Reader | None,
    allowed: Sequence[Depth],
    *,
    advises: bool,
) -> list[Decision]:
    """An explanation is shown whatever its subject, but advice is vetoed under any label."""
    if not advises:
        candidates = list(map(_without_beliefs, candidates))
    decisions = select(candidates, 1, may_drop=advises)
    if decisions[0].outcome != "chosen":
        return decisions
    by_text = {each.text: each for each in candidates}
    depths = dict(zip(by_text, _depths_of([each.option for each in candidates]), strict=True))
    open_to = [each.text for each in decisions if each.outcome != "dropped"]
    if not advises:
        usual = _usual([each.text for each in candidates])
        open_to = [text for text in open_to if text == usual or not disagree(text, usual)]
    wanted = nearest(reader.depth if reader else depths[open_to[0]], allowed)
    best = min(
        open_to, key=lambda text: (depths[text] not in allowed, distance(depths[text], wanted))
    )
    memory = reader.memory if reader else None
    if best == decisions[0].text and not memory:
        return decisions
    rest = [
        each if each.outcome == "dropped" else Decision(each.text, "passed_over", memory)
        for each in decisions
        if each.text != best
    ]
    return [Decision(best, "chosen", memory), *rest]


def _usual(texts: Sequence[str]) -> str:
    """The version whose figures fewest others dispute. It is the same for every reader."""
    compared = texts[: len(DEPTHS) + 1]
    return min(compared, key=lambda text: sum(disagree(text, other) for other in compared))


def _without_beliefs(candidate: Candidate) -> Candidate:
    """What someone believes must not pick the account that agrees with them."""
    kept = [each for each in candidate.findings if not is_a_belief(each.concern.statement)]
    return replace(candidate, findings=kept)


def _hardness(version: Option) -> float:
    said = words(version.text)
    long_words = sum(len(word) >= _LONG_WORD for word in said) / max(1, len(said))
    tagged = bool(_FOR_EXPERTS.search(version.suits)) - bool(_FOR_NEWCOMERS.search(version.suits))
    barred = bool(_FOR_NEWCOMERS.search(version.not_for)) - bool(
        _FOR_EXPERTS.search(version.not_for)
    )
    return long_words + _BY_A_TAG * (tagged or barred)
