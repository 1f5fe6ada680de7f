"""Scores the packaged reader on the held-out texts: `python -m training.reader.scores`."""

from collections import Counter

from inglenook.learning.extraction import read_message
from inglenook.models import load_reader
from inglenook.models.interfaces import Relation
from training.reader.texts import is_held_out, load_changes, load_messages

_LASTING = ("like", "dislike", "limit", "style", "fact", "plan")


def main() -> None:
    outcomes = Counter()
    for message in (each for each in load_messages() if is_held_out(each.text)):
        states = any(span.mark in _LASTING for span in message.spans)
        found = read_message(message.text).statements
        is_found = any(e.subject == "user" and e.nature in ("lasting", "plan") for e in found)
        outcomes["states something" if states else "states nothing", states == is_found] += 1
    changes = [each for each in load_changes() if is_held_out(each.earlier)]
    for change, chances in zip(
        changes, load_reader().compare([c[:2] for c in changes]), strict=True
    ):
        outcomes[
            change.relation, Relation._fields[chances.index(max(chances))] == change.relation
        ] += 1
    for name in sorted({name for name, _ in outcomes}):
        print(f"{name}: {outcomes[name, True]} of {outcomes[name, True] + outcomes[name, False]}")


if __name__ == "__main__":
    main()
