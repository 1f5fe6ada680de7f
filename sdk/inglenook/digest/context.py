"""What an app's own model should know to answer one query, as text for its prompt.

Lines are worded afresh from the records, just as summaries word them, so none can be stale or
missing however long ago `learn` ran. Only a summary that the user has edited is read as stored.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from inglenook.digest import working
from inglenook.digest.bearing import bearing_on
from inglenook.digest.lines import Line, is_edited_and_sound, lines_in
from inglenook.digest.page import Page
from inglenook.digest.topical import BELONGS, MOST_CHARS, lines_of, newer_rivals, with_rivals
from inglenook.recall import Index
from inglenook.recall.topics import TITLES
from inglenook.records import PROFILE_KINDS, Record
from inglenook.tailor.concerns import excerpt
from inglenook.tailor.style import is_style_preference
from inglenook.vault import Vault

LIMITS = "The user's hard limits"
STYLE = "How the user wants answers"
OTHER = "The user has said"

_SEARCHED = 100
_BEST = 3


def find_context(
    vault: Vault, index: Index, query: str, budget: int, conversation: str | None
) -> str:
    chances = index.topics_of_query(query)
    found = [hit.record.id for hit in index.search(query, _SEARCHED, PROFILE_KINDS)]
    with vault.reading():
        # Read again, so that all of the text is of one moment.
        held = {e.id: e for e in vault.records.with_ids(found) if e.status == "current"}
        limits = vault.summaries.on_topics(chances, 0, _SEARCHED, only_limits=True)
        ranked = list(dict.fromkeys([*(held[each] for each in found if each in held), *limits]))
        styles = list(filter(_is_style, vault.summaries.maybe_on_style(_SEARCHED)))[::-1]
        topics = vault.topics.of(each.id for each in ranked)
        known = {each.id: each for each in with_rivals(vault, [*ranked, *styles])}
        stored = {
            name: vault.summaries.entry("topic", name).summary for name in [*chances, "style"]
        }
        edited = {name: s for name, s in stored.items() if s and is_edited_and_sound(vault, s)}
        earlier = working.current_lines(vault, conversation) if conversation else []

    reworded = {source for summary in edited.values() for source in summary.sources}
    bearing = bearing_on(query, chances, [e for e in ranked if e not in styles], topics)
    chosen = [e for e in [*styles, *bearing] if e.hard_limit or e.id not in reworded]
    headings = {each.id: _heading(each, topics.get(each.id, {}), chances) for each in chosen}
    headings |= {each.id: STYLE for each in styles}
    entries = [(headings[record.id], lines) for record, lines in _worded(chosen, known, query)]
    entries[:0] = [
        (_title(name), [line]) for name, summary in edited.items() for line in lines_in(summary)
    ]
    return _laid_out(entries, earlier, budget)


def _is_style(record: Record) -> bool:
    return len(record.text) <= MOST_CHARS and (
        record.stance == "style" or is_style_preference(record.text)
    )


def _heading(record: Record, weights: Mapping[str, float], chances: Mapping[str, float]) -> str:
    if record.hard_limit:
        return LIMITS
    return next((_title(name) for name in chances if weights.get(name, 0) >= BELONGS), OTHER)


def _title(topic: str) -> str:
    return STYLE if topic == "style" else f"The user on {TITLES[topic].lower()}"


def _worded(
    chosen: Sequence[Record], known: Mapping[str, Record], query: str
) -> Iterable[tuple[Record, list[Line]]]:
    """Each record's line, after those that may have replaced it."""
    ids = [each for record in chosen for each in (record.id, *record.conflicts) if each in known]
    short = [replace(known[e], text=excerpt(known[e].text, query)) for e in dict.fromkeys(ids)]
    line_of = {each: line for line in lines_of(short) for each in line.records}
    for record in chosen:
        yield record, [line_of[each.id] for each in [*newer_rivals(record, known), record]]


def _laid_out(entries: Sequence[tuple[str, list[Line]]], earlier: list[Line], budget: int) -> str:
    """The budget goes to limits, style, the best few, the conversation, and then the rest."""
    page = Page(budget)
    rest = [entry for entry in entries if entry[0] not in (LIMITS, STYLE)]
    for heading, lines in [
        *(e for h in (LIMITS, STYLE) for e in entries if e[0] == h),
        *rest[:_BEST],
    ]:
        page.add(heading, lines)
    order = [None, *working.ROOM]
    for line in sorted(earlier, key=lambda line: (order.index(line.act), -earlier.index(line))):
        page.add(working.HEADING, [line])
    for heading, lines in rest[_BEST:]:
        page.add(heading, lines)
    if kept := page.sections.pop(working.HEADING, None):
        page.sections[working.HEADING] = sorted(kept, key=earlier.index)
    return page.text()
