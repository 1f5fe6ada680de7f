"""`Digest`: keeps summaries up to date, and reads from them."""

from dataclasses import replace

from inglenook import checks
from inglenook.digest import topical, working
from inglenook.digest.context import context_for
from inglenook.digest.lines import is_edited_and_sound
from inglenook.progress import Pace
from inglenook.recall import Index, Indexable
from inglenook.recall.keywords import index_terms
from inglenook.records import Record
from inglenook.vault import Vault
from inglenook.vault.summary_table import Mark


class Digest:
    def __init__(self, vault: Vault, index: Index) -> None:
        self._vault = vault
        self._index = index

    def catch_up(self, pace: Pace) -> None:
        """Rebuilds the summaries whose sources have changed."""
        for mark in pace.over("Summarising", self._vault.summaries.stale()):
            self._rebuild(mark, pace)

    def context(self, query: str, budget: int, conversation: str | None) -> str:
        return context_for(self._vault, self._index, query, budget, conversation)

    def working_summary(self, conversation: str) -> Record | None:
        """Up to date even before `catch_up`, so it may not be stored: cite its `sources`."""
        with self._vault.reading():
            lines = working.for_a_prompt(working.current_lines(self._vault, conversation))
            summary = working.summarise(self._vault, conversation, lines)
            stored = self._vault.summaries.entry("conversation", conversation).summary
        return stored if stored and summary and stored.text == summary.text else summary

    def _rebuild(self, mark: Mark, pace: Pace) -> None:
        """Works unlocked. Any change meanwhile renumbers the mark, and the work is dropped."""
        vault = self._vault
        with vault.reading():
            if not vault.summaries.is_marked(mark):
                return
            entry = vault.summaries.entry(mark.scope, mark.name)
            old, through = entry.summary, entry.through
            is_kept = is_edited_and_sound(vault, old)
        if is_kept:
            new = old
        elif mark.scope == "topic":
            new = topical.summarise(mark.name, topical.on_topic(vault, mark.name))
        else:
            lines, through = working.caught_up(vault, mark.name, entry, pace)
            new = working.summarise(vault, mark.name, lines)
        if new and old and old.origin == "derived":
            new = replace(new, id=old.id)
        item = self._indexable(new) if new and (not old or new.id != old.id) else None
        with vault.writing():
            if vault.summaries.is_marked(mark):
                self._replace(old, new, item)
                vault.summaries.enter(mark, new.id if new else None, through)
                vault.summaries.clear(mark)

    def _indexable(self, summary: Record) -> Indexable:
        """Found by its words, and a topic's also by the meaning of its title, which is fixed."""
        terms = index_terms(summary.text)
        if summary.conversation is not None:
            return Indexable(summary, [], terms, {}, None)
        [title] = self._index.prepare([replace(summary, text=summary.metadata["title"])])
        return Indexable(summary, title.vectors, terms, {}, None)

    def _replace(self, old: Record | None, new: Record | None, item: Indexable | None) -> None:
        vault = self._vault
        if item:
            vault.records.add(item.record)
            self._index.add(item)
        elif new and new != old:
            vault.summaries.rewrite(new, index_terms(new.text))
        if old and old.origin == "edited" and new != old:
            vault.revisions.retire(
                old.id, "superseded", checks.moment(None), new.id if new else None
            )
        elif old and not new:
            vault.index.remove([old.id])
            vault.summaries.delete(old.id)
