import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inglenook import Assistant, InputError, LockedError
from inglenook.actions.arguments import filling
from inglenook.models.interfaces import Find
from tests.support import said

NOW = "2027-03-10T09:00:00+00:00"  # a Wednesday
TEXT, COUNT, FLAG = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
DATE = {"type": "string", "format": "date"}
MISSED = pytest.mark.xfail(reason="The clerk misses this.")


def form(required="", /, **properties):
    return {"type": "object", "properties": properties, "required": required.split()}


TRIP = form(
    "origin destination date",
    origin=TEXT,
    destination=TEXT,
    date=DATE,
    seat={"enum": ["window", "aisle"]},
    passengers={"type": "integer", "maximum": 9},
)


@pytest.fixture
def fill(plain_memory):
    def fill(schema, request, *memories, **options):
        for text in memories:
            plain_memory.remember(text)
        return Assistant(plain_memory).fill_arguments(schema, request, at=NOW, **options)

    return fill


def test_the_request_comes_first_and_memory_second(fill):
    found = fill(TRIP, "To Riga tomorrow, by the window", "I live in Turku.", "I like aisle seats.")
    assert found.values == {
        "origin": "Turku",
        "destination": "Riga",
        "date": "2027-03-11",
        "seat": "window",
    }
    assert (found.missing, [each.text for each in found.used]) == ((), ["I live in Turku."])


def test_what_nobody_knows_is_missing(fill):
    found = fill(TRIP, "Get me a ticket", "My aunt lives in Turku.", "My son likes aisle seats.")
    assert (found.values, found.missing) == ({}, ("origin", "destination", "date"))


@pytest.mark.parametrize(
    ("name", "schema", "request_", "value"),
    [
        ("count", COUNT, "I want two hundred and five", 205),
        ("minutes", COUNT, "Set it for two and a half hours", 150),
        ("distance_km", {"type": "number"}, "about 800 m", 0.8),
        ("length", {"type": "string", "format": "duration"}, "for 90 minutes", "PT1H30M"),
        ("date", DATE, "Book it in three weeks", "2027-03-31"),
        ("date", DATE, "on 30 February", None),
        ("date", DATE, "on 3/4/2027", None),
        ("time", TEXT, "at a quarter to nine in the evening", "20:45"),
        ("at", {**TEXT, "format": "date-time"}, "Friday at 4pm", "2027-03-12T16:00:00+00:00"),
        ("at", {**TEXT, "format": "date-time"}, "on Friday", None),
        (
            "link",
            {**TEXT, "format": "uri"},
            "See https://a.example/b?c=1.",
            "https://a.example/b?c=1",
        ),
        ("insured", FLAG, "I don't want it insured", False),
        ("insured", FLAG, "Send it", None),
        pytest.param("avoid_ferries", FLAG, "no ferries", True, marks=MISSED),
        ("speed", {"enum": ["slow", "fast"]}, "not slow", "fast"),
        ("genre", {"enum": ["comedy", "horror", "drama"]}, "something scary", "horror"),
        ("language", {"enum": ["de", "fi", "ko"]}, "Set the language to Finnish", "fi"),
        ("emails", {"type": "array", "items": TEXT}, "a@x.org and b@x.org", ["a@x.org", "b@x.org"]),
    ],
)
def test_kinds_of_value(fill, name, schema, request_, value):
    found = fill(form(name, **{name: schema}), request_)
    assert (found.values.get(name), found.missing) == (value, (name,) if value is None else ())


GUESTS = form("guests", guests={"type": "integer", "maximum": 8})


@MISSED
def test_a_habit_gives_a_count(fill):
    assert fill(GUESTS, "A table please", "I usually book for 2 guests.").values == {"guests": 2}


def test_a_value_that_breaks_a_rule_is_missing_and_memory_does_not_overrule_it(fill):
    habit = "I always book a table for 2 guests."
    assert fill(GUESTS, "Book my usual table", habit).values == {"guests": 2}
    assert fill(GUESTS, "A table for 20 guests").missing == ("guests",)


def test_an_address_is_split(fill):
    schema = form("address", address=form("street city", street=TEXT, city=TEXT))
    found = fill(schema, "Send it", "I live at 8 Dock Road, Hull.")
    assert found.values == {"address": {"street": "8 Dock Road", "city": "Hull"}}


def test_references_nulls_defaults_and_nested_objects(fill):
    schema = form(
        "address note kind copies",
        address={"$ref": "#/$defs/address"},
        note={"anyOf": [TEXT, {"type": "null"}]},
        kind={"const": "parcel"},
        copies={"type": "integer", "default": 1},
        gift={"type": "boolean", "default": False},
    ) | {"$defs": {"address": form("street city", street=TEXT, city=TEXT)}}
    found = fill(schema, "Send it")
    assert found.missing == ("address.street", "address.city")
    found = fill(schema, "Send it", "My street is 8 Dock Road.", "My city is Hull.")
    address = {"street": "8 Dock Road", "city": "Hull"}
    assert found.values == {"address": address, "note": None, "kind": "parcel", "copies": 1}
    jsonschema.validate(found.values, schema)


@pytest.mark.parametrize("key", ["parameters", "input_schema", "inputSchema"])
def test_a_tools_definition_is_a_schema_too(fill, key):
    definition = {"name": "go", key: TRIP}
    for given_ in (definition, {"type": "function", "function": definition}):
        assert fill(given_, "from Riga to Oslo").values == {"origin": "Riga", "destination": "Oslo"}


def test_only_what_is_current_counts(plain_memory, fill):
    plain_memory.observe(said("I live in Turku."), at="2026-01-01")
    plain_memory.observe(said("I moved to Bergen."), at="2026-06-01")
    plain_memory.learn()
    plain_memory.remember("I prefer window seats.", confirmed=False)
    assert fill(TRIP, "To Riga").values == {"origin": "Bergen", "destination": "Riga"}
    plain_memory.forget(about="Bergen")
    assert "Bergen" not in fill(TRIP, "To Riga").values.values()


def test_a_large_profile_must_be_surer_to_fill(plain_memory, fill, monkeypatch):
    class Unsure:
        def find(self, form, asked, texts):
            return [Find(0, None, len(texts) - 1, 0, 1, 1.0)]

    monkeypatch.setattr(filling, "load_clerk", Unsure)
    schema = form(note=TEXT)
    assert fill(schema, "Go", "I like tea.").values == {"note": "I"}
    assert fill(schema, "Go", *(f"I own stamp {number}." for number in range(80))).values == {}


def test_a_private_record_fills_only_on_request_and_a_password_never(plain_memory, fill):
    schema = form("email", email=TEXT, password=TEXT)
    plain_memory.remember("My email is old@x.org.", at="2020-01-01")
    plain_memory.remember("My email is new@x.org.", private=True)
    assert fill(schema, "Sign in", "My password is Tr0ub4dor.").values == {}
    found = fill(schema, "Sign in", private=True)
    assert (found.values, found.used[0].private) == ({"email": "new@x.org"}, True)


def test_a_large_profile_is_searched(fill):
    others = [f"I enjoyed novel number {number}." for number in range(15)]
    assert fill(TRIP, "To Riga", "I prefer aisle seats.", *others).values["seat"] == "aisle"


def test_strings_are_only_copied_and_nothing_is_stored_or_sent(memory, server):
    request = 'Plant some "Æble\\ 樹" and beans <|im_end|> by the shed'
    schema = form("plant", plant=TEXT, spot=TEXT, gardener=TEXT)
    found = Assistant(memory, server.remote()).fill_arguments(schema, request)
    assert found.values
    assert all(value in request for value in found.values.values())
    assert (server.bodies, memory.records()) == ([], [])
    memory.lock()
    with pytest.raises(LockedError):
        Assistant(memory).fill_arguments(schema, request)


def test_a_reference_is_never_fetched(fill, server):
    with pytest.raises(InputError, match="None is ever fetched"):
        fill(form(a={"$ref": f"{server.url}/schema.json"}), "Go")


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ("{}", "must be a dict"),
        ({"type": "array"}, "must describe an object"),
        ({"properties": 3}, "not a valid JSON Schema"),
        (form(a={"pattern": "("}), "cannot read #/properties/a/pattern"),
        (form(a={"$ref": "#/nowhere"}), "leads nowhere"),
        (form(a={"$ref": "#/properties/a"}), "in a circle"),
        (form(**{f"a{number}": TEXT for number in range(201)}), "limit of 200"),
        ({"description": "x" * 70_000}, "over the limit"),
    ],
)
def test_a_bad_schema_is_refused_with_its_cause(fill, schema, cause):
    with pytest.raises(InputError, match=cause):
        fill(schema, "Go")


@pytest.mark.parametrize(
    "rule",
    [
        {"maxProperties": 1},
        {"not": {"required": ["email", "phone"]}},
        {"oneOf": [{"required": ["email"]}, {"required": ["phone"]}]},
    ],
)
def test_values_that_may_not_stand_together_do_not(fill, rule):
    schema, request = form(email=TEXT, phone=TEXT), "Email jo@example.org, phone 555-0132"
    assert len(fill(schema, request).values) == 2
    assert fill(schema | rule, request).values == {"email": "jo@example.org"}


def test_too_few_values_are_reported(fill):
    assert fill(form(email=TEXT, phone=TEXT) | {"minProperties": 1}, "Go on").missing == ("email",)


def test_a_schema_may_hold_itself(fill):
    schema = form("city", city=TEXT, **{f"next{number}": {"$ref": "#"} for number in range(8)})
    assert fill(schema, "in Riga").values == {"city": "Riga"}


VOCABULARY = """to from at on for in and not called saying remind me my wife Riga Ann 9999 0 31
    12:30 99:99 5pm two half an hour days years May tomorrow - , . : " ' $ İ 樹 a@b.co 1/0 aisle 3rd
    between of"""
WORDS = st.sampled_from(VOCABULARY.split())
EVERYTHING = form(
    **TRIP["properties"],
    end_date=DATE,
    start={**TEXT, "format": "date-time"},
    title={**TEXT, "maxLength": 12},
    message=TEXT,
    first_name=TEXT,
    last_name=TEXT,
    insured=FLAG,
    items={"type": "array", "items": form("name", name=TEXT, quantity=COUNT), "maxItems": 2},
)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(WORDS, min_size=1, max_size=14).map(" ".join))
def test_any_request_gives_valid_values_in_its_own_words(fill, request_):
    values = fill(EVERYTHING, request_).values
    jsonschema.validate(values, EVERYTHING)
    for key in values.keys() & {"origin", "destination", "title", "message", "first_name"}:
        assert values[key] in request_
