"""Seeded properties of the parsers."""

import copy
import json
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inglenook import InputError
from inglenook.importers.decoding import events_in
from inglenook.importers.files import Files
from inglenook.importers.items import _value
from inglenook.importers.reading import Reading
from inglenook.progress import Pace
from inglenook.vault.transfer import Entry
from tests.importers.exports import MARCH, chatgpt, claude, lines, mem0, messages, turn, zipped

seeded = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
words = st.text(st.characters(codec="utf-8") | st.sampled_from('\\"u\ue200\ue201\ue202😀'))
scalars = st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | words
values = st.recursive(scalars, lambda v: st.lists(v) | st.dictionaries(words, v), max_leaves=6)

AT = MARCH.isoformat()
OWN = {
    "id": "r",
    "text": "I like tea.",
    "kind": "fact",
    "at": AT,
    "expires": AT,
    "status": "expired",
}
LINKS = {"sources": ["s"], "uses": ["s"], "conflicts": ["s"], "version_of": None, "plays": None}
INSTRUCTIONS = {"content_type": "user_editable_context", "user_profile": "I like tea."}
SAMPLES = [
    chatgpt("a", turn("user", content=INSTRUCTIONS), turn("user", {"text": "Hi"}, "Hi"), "Yes"),
    claude("b", {"text": "Hi", "attachments": [{"extracted_content": "A letter."}]}, "Yes"),
    {"conversations_memory": "Likes tea.", "memory_files": [{"path": "a", "content": "b"}]},
    mem0(1, "Likes tea", user_id="ada", expiration_date=AT),
    {
        "id": "c",
        "messages": [{"role": "user", "name": "Bo", "at": AT, "content": [{"text": "Hi"}]}],
    },
    {**OWN, **LINKS, "names": {"Bo": "PERSON"}, "metadata": {}, "subject": "Bo", "confidence": 1},
]


def entries_in(path):
    return [each for each in Reading(Files(path, Pace())) if isinstance(each, Entry)]


def slots_of(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots_of(value[key])


@seeded
@given(value=values, size=st.integers(1, 20), escaped=st.booleans())
def test_json_reads_as_pythons_parser_reads_it_wherever_the_chunks_end(value, size, escaped):
    text = json.dumps([value], ensure_ascii=escaped)
    events = events_in(text[at : at + size] for at in range(0, len(text), size))
    assert _value(next(events), events) == [value]


@seeded
@given(
    said=st.lists(words.filter(lambda text: text.strip() and "\r" not in text), min_size=1),
    layout=st.sampled_from([json.dumps, lambda chat: lines(*chat)]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"]),
)
def test_every_message_arrives_as_it_was_written_with_its_own_id(save, said, layout, encoding):
    found = entries_in(save(layout(messages(*said)).encode(encoding)))
    assert [each.record.text for each in found] == said
    assert len({each.record.id for each in found}) == len(said)


@seeded
@given(data=st.data())
def test_any_value_anywhere_harms_only_its_own_item(memory, save, data):
    item = copy.deepcopy(data.draw(st.sampled_from(SAMPLES)))
    for _ in range(data.draw(st.integers(1, 3))):
        holder, key = data.draw(st.sampled_from(list(slots_of(item))))
        holder[key] = data.draw(values)
    report = memory.import_file(save([item, chatgpt("sound", "Hello")]))
    assert report.added + report.present >= 1
    assert {failure.place for failure in report.failed} <= {"item 1"}


@seeded
@given(
    content=st.sampled_from(
        [
            json.dumps(SAMPLES).encode(),
            lines(*SAMPLES).encode(),
            zipped({"a": zipped({"b": SAMPLES})}),
        ]
    ),
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=8)), max_size=4
    ),
)
def test_damaged_bytes_raise_nothing_but_an_input_error(save, content, edits):
    for place, length, new in edits:
        at = int(place * len(content))
        content = content[:at] + new + content[at + length :]
    with suppress(InputError):
        entries_in(save(content))
