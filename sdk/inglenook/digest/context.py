"""What an app's own model should know to answer one query, as text for its prompt.

Lines are worded afresh from the records, just as summaries word them, so none can be stale or
missing however long ago `learn` ran. Only a summary that the user has edited is read as stored.
"""

from collections.abc import Iterable, Sequence

from inglenook.digest import working
from inglenook.digest.bearing import bearing_on
from inglenook.digest.knowledge import Knowledge, look_up
from inglenook.digest.lines import lines_in
from inglenook.digest.page import Page, Passage
from inglenook.digest.shortening import sense
from inglenook.digest.topical import BELONGS, lines_of, newer_rivals
from inglenook.recall import Index
from inglenook.recall.topics import TITLES
from inglenook.records import Record
from inglenook.vault import Vault

_LIMITS = "Hard limits that the user gave"
_STYLE = "How the user wants answers"
_OTHER = "The user has said"

_BEST = 3
_QUERY_ENDS = 400  # people put what they want at the start or the end of a long message


def context_for(
    vault: Vault, index: Index, query: str, budget: int, conversation: str | None
) -> str:
    if len(query) > 2 * _QUERY_ENDS:
        query = f"{query[:_QUERY_ENDS]} … {query[-_QUERY_ENDS:]}"
    known = look_up(vault, index, query, conversation)
    bearing = bearing_on(query, known.chances, known.ranked, known.topics)
    chosen = [*known.styles, *bearing.sure, *bearing.possible]
    # A summary that the user has reworded speaks for its records, but hides no hard limit.
    reworded = {source for summary in known.edited.values() for source in summary.sources}
    passages = _passages(known, [e for e in chosen if e.hard_limit or e.id not in reworded])

    def of(records: Iterable[Record]) -> list[Passage]:
        return [passages[each.id] for each in records if each.id in passages]

    tastes = of(each for each in bearing.sure if not each.hard_limit)
    page = Page(budget, top=_LIMITS)
    page.fill(of(each for each in bearing.sure if each.hard_limit))
    page.fill(of(known.styles))
    page.fill(
        Passage(_title(topic), [line])
        for topic, summary in known.edited.items()
        for line in lines_in(summary)
    )
    page.fill(tastes[:_BEST])
    page.fill(of(bearing.possible))
    told = {sense(each.text) for each in chosen}
    page.fill(
        Passage(working.HEADING, [line])
        for line in working.by_importance(known.earlier)
        if sense(line.text) not in told
    )
    page.fill(tastes[_BEST:])
    page.end_with(working.HEADING, known.earlier)
    return page.text()


def _passages(known: Knowledge, chosen: Sequence[Record]) -> dict[str, Passage]:
    """Each record's line, after those that may have replaced it: it never stands without them."""
    ids = dict.fromkeys(each for record in chosen for each in (record.id, *record.conflicts))
    lines = lines_of([known.by_id[each] for each in ids if each in known.by_id])
    line_of = {each: line for line in lines for each in line.records}
    return {
        record.id: Passage(
            _heading(known, record),
            [line_of[each.id] for each in [*newer_rivals(record, known.by_id), record]],
        )
        for record in chosen
    }


def _heading(known: Knowledge, record: Record) -> str:
    if record in known.styles:
        return _STYLE
    if record.hard_limit:
        return _LIMITS
    weights = known.topics.get(record.id, {})
    return next((_title(name) for name in known.chances if weights.get(name, 0) >= BELONGS), _OTHER)


def _title(topic: str) -> str:
    return _STYLE if topic == "style" else f"The user on {TITLES[topic].lower()}"
