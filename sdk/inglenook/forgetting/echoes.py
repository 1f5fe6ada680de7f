"""Messages that repeat a record without being linked to it, and so must be forgotten with it."""

from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import words
from inglenook.learning.gist import gist, topic_words
from inglenook.progress import checked
from inglenook.recall.keywords import query_terms
from inglenook.records import PROFILE_KINDS, USER, Record
from inglenook.vault import Vault
from inglenook.vault.erasure import PHRASE_WORDS


def find_echoes(vault: Vault, record_id: str) -> set[str]:
    """Tellings that `learn` has yet to read, and later replies that use the record's words."""
    versions = [each for each in vault.revisions.past(record_id) if each.kind in PROFILE_KINDS]
    gists = {gist(each.text) for each in versions}
    phrases = {_spaced(each.text) for each in versions if len(words(each.text)) >= PHRASE_WORDS}
    sources = {source for each in versions for source in each.sources}
    topic = [word for each in versions for word in topic_words(each.text)]
    matches = vault.index.matching(query_terms(" ".join(topic)), ["message"])
    echoes, told_in = set(), set()
    for _, message in checked(sorted(vault.records.by_seq(matches).items())):
        if message.role != USER:
            if message.conversation in told_in:
                echoes.add(message.id)
        elif message.id in sources or (
            message.subject == USER
            and (
                _holds_any(message.text, phrases)
                or any(gist(each) in gists for each in _clauses(message.text))
            )
        ):
            echoes.add(message.id)
            told_in.add(message.conversation)
    if phrases:
        echoes |= vault.turns.with_material(lambda text: _holds_any(text, phrases))
    return echoes


def find_replaced(vault: Vault, record: Record) -> set[str]:
    """The copies that were taken back when its turn was edited or asked again."""
    if record.kind in PROFILE_KINDS and record.status != "unconfirmed":
        twins = vault.records.with_gist(gist(record.text))
        return {each.id for each in twins if each.status == "retracted"}
    if record.role != USER:
        return set()
    material = vault.turns.enclosure(record.id).material
    return {
        each.id
        for each in vault.records.with_ids(vault.records.said_in(record.conversation or ""))
        if (each.role, each.status) == (USER, "retracted")
        and (
            gist(each.text) == gist(record.text)
            or (material and vault.turns.enclosure(each.id).material == material)
        )
    }


def _holds_any(text: str, phrases: set[str]) -> bool:
    spaced = _spaced(text)
    return any(phrase in spaced for phrase in phrases)


def _clauses(text: str) -> list[str]:
    return [each for sentence in split_sentences(text) for each in (sentence, *sentence.split(","))]


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
