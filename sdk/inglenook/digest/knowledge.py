"""All that the store holds that one query may need, read at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from inglenook.digest import working
from inglenook.digest.lines import Line, is_edited_and_sound
from inglenook.digest.topical import MOST_CHARS, with_rivals
from inglenook.recall import Index
from inglenook.records import PROFILE_KINDS, Record
from inglenook.tailor.concerns import excerpt
from inglenook.tailor.style import is_style_preference
from inglenook.vault import Vault

_CANDIDATES = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Knowledge:
    chances: Mapping[str, float]  # of each topic being the query's
    styles: list[Record]
    ranked: list[Record]
    by_id: Mapping[str, Record]  # those, and any that they may conflict with
    topics: Mapping[str, Mapping[str, float]]
    edited: Mapping[str, Record]  # by topic
    earlier: list[Line]


def look_up(vault: Vault, index: Index, query: str, conversation: str | None) -> Knowledge:
    chances = index.topics_of_query(query)
    hits = index.search(query, _CANDIDATES, PROFILE_KINDS)
    places = {hit.record.id: place for place, hit in enumerate(hits)}
    table = vault.summaries
    with vault.reading():
        found = [each for each in vault.records.with_ids(places) if each.status == "current"]
        found.sort(key=lambda each: places[each.id])
        found += table.on_topics(chances, 0, _CANDIDATES, only_limits=True)
        newest = table.maybe_on_style(_CANDIDATES)[::-1]
        records = with_rivals(vault, [*found, *newest])
        topics = vault.topics.of(each.id for each in found)
        stored = {name: table.entry("topic", name).summary for name in [*chances, "style"]}
        edited = {name: e for name, e in stored.items() if e and is_edited_and_sound(vault, e)}
        earlier = working.current_lines(vault, conversation) if conversation else []
    styles = dict.fromkeys(each.id for each in newest if _is_style(each))
    ranked = dict.fromkeys(each.id for each in found if each.id not in styles)
    wanted = {other for e in records if e.id in styles or e.id in ranked for other in e.conflicts}
    wanted.update(styles, ranked)
    by_id = {e.id: replace(e, text=excerpt(e.text, query)) for e in records if e.id in wanted}
    return Knowledge(
        chances=chances,
        styles=[by_id[each] for each in styles],
        ranked=[by_id[each] for each in ranked],
        by_id=by_id,
        topics=topics,
        edited=edited,
        earlier=earlier,
    )


def _is_style(record: Record) -> bool:
    return len(record.text) <= MOST_CHARS and (
        record.stance == "style" or is_style_preference(record.text)
    )
