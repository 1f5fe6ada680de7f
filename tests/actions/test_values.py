"""From words that are already chosen to values. No model is involved."""

import re
from datetime import datetime

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.actions.arguments.fields import fields_of
from inglenook.actions.arguments.money import with_the_currency
from inglenook.actions.arguments.values import entries
from inglenook.actions.arguments.widening import widened
from inglenook.actions.arguments.words import Source, Words
from inglenook.actions.tools import read_tool

NOW = datetime.fromisoformat("2027-03-10T09:00:00+00:00")  # a Wednesday
TEXT, COUNT, NUMBER = ({"type": each} for each in ("string", "integer", "number"))
DATE, TIME, STAMP, LENGTH = (
    {**TEXT, "format": each} for each in ("date", "time", "date-time", "duration")
)
MARK = re.compile(r"\{(\w+):([^}]+)\}")


def values(marked, /, **properties):
    """`{field:words}` stands for the clerk's find."""
    tool, request = read_tool({"properties": properties}), MARK.sub(r"\2", marked)
    choices = {}
    for field in (fields := fields_of(tool)):
        for mark in MARK.finditer(marked):
            if mark[1] == (field.part or field.path[-1]):
                start = len(MARK.sub(r"\2", marked[: mark.start()]))
                words = Words(Source(request), start, start + len(mark[2]))
                choices.setdefault(field, []).append(words)
    choices = with_the_currency(fields, widened(choices))
    return {each.path[-1]: each.value for each in entries(tool, choices, request, NOW)}


@pytest.mark.parametrize(
    ("name", "schema", "said", "value"),
    [
        ("n", COUNT, "half a dozen", 6),
        ("n", COUNT, "a couple of", 2),
        ("n", COUNT, "a table for 6", 6),
        ("n", COUNT, "twenty-first", 21),
        ("n", COUNT, "me, Lars and two friends", 4),
        ("n", COUNT, "me and my friends", None),
        ("n", COUNT, "lots", None),
        ("n", COUNT, "2.5", None),
        ("price", NUMBER, "$1.2m", 1_200_000),
        ("price", NUMBER, "two and a half thousand", 2500),
        ("price", NUMBER, "Rs 1,20,000", 120_000),
        ("price_cents", COUNT, "$4.35", 435),
        ("total", {**COUNT, "description": "In minor units"}, "900 yen", 900),
        ("total", NUMBER, "75 cents", 0.75),
        ("total", COUNT, "75 cents", None),
        ("total_pence", COUNT, "60p", 60),
        ("weight_kg", COUNT, "eight pounds six", 4),
        ("total_cents", COUNT, "3 dollars and 5 cents", 305),
        ("total", NUMBER, "nine euros twenty", 9.2),
        ("total", NUMBER, "1.250,75 €", 1250.75),
        ("total", {**NUMBER, "multipleOf": 0.01}, "19.99", 19.99),
        ("total", {**NUMBER, "multipleOf": 0.05}, "19.99", None),
        ("total_usd", NUMBER, "£20", None),
        ("total_cad", NUMBER, "$20", 20),
        ("post_id", COUNT, "9007199254740993123", 9007199254740993123),
        ("rate", NUMBER, "0.000000125", 0.000000125),
        ("rate", NUMBER, "3e-4", 0.0003),
        ("scoops", NUMBER, "2 1/4", 2.25),
        ("speed_kmh", COUNT, "50 mph", 80),
        ("area_m2", COUNT, "1000 square feet", 93),
        ("watts", COUNT, "1.5 kW", 1500),
        ("h", COUNT, "30 cm", 30),
        ("delta_celsius", NUMBER, "18°F", 10),
        ("longitude", NUMBER, "70.6° W", -70.6),
        ("min_price", NUMBER, "80 pounds", 80),
        ("minutes", COUNT, "an hour and a half", 90),
        ("minutes", COUNT, "an hour and twenty", 80),
        ("minutes", COUNT, "three quarters of an hour", 45),
        ("valid_days", COUNT, "a year", 365),
        ("interval_days", COUNT, "every other week", 14),
        ("interval_days", COUNT, "daily", 1),
        ("kelvin", COUNT, "2700K", 2700),
        ("salary", COUNT, "120k", 120_000),
        ("fill_pct", COUNT, "three quarters", 75),
        ("height_cm", COUNT, "5 foot 10", 178),
        ("distance_km", NUMBER, "5k", 5),
        ("celsius", NUMBER, "212°F", 100),
        ("level", {**COUNT, "maximum": 100}, "halfway", 50),
        ("level", {**COUNT, "maximum": 11}, "full", 11),
        ("term", LENGTH, "3h 25m", "PT3H25M"),
        ("term", LENGTH, "two years", "P2Y"),
        ("term", LENGTH, "hourly", "PT1H"),
        ("day", DATE, "fri", "2027-03-12"),
        ("day", DATE, "the third of April", "2027-04-03"),
        ("day", DATE, "end of month", "2027-03-31"),
        ("day", DATE, "three days after 30 April", "2027-05-03"),
        ("day", DATE, "the 2nd Tuesday of next month", "2027-04-13"),
        ("day", DATE, "the last Friday in May", "2027-05-28"),
        ("day", DATE, "the fifth Monday in June", None),
        ("day", DATE, "25/12", "2027-12-25"),
        ("day", DATE, "next week", None),
        ("since", DATE, "January", "2027-01-01"),
        ("valid_until", DATE, "June", "2027-06-30"),
        ("check_out", DATE, "three nights", None),
        ("valid_until", DATE, "three days", "2027-03-13"),
        ("day", DATE, "Black Friday", None),
        ("issued_on", DATE, "Monday", "2027-03-08"),
        ("date_of_birth", DATE, "4 May", None),
        ("day", {**TEXT, "description": "As DD/MM/YYYY"}, "tomorrow", "11/03/2027"),
        ("at", TIME, "half seven in the evening", "19:30:00"),
        ("at", TIME, "ten to six pm", "17:50:00"),
        ("wake_time", TIME, "five", "05:00:00"),
        ("at", TIME, "0630", "06:30:00"),
        ("at", TIME, "25:61", None),
        ("at", STAMP, "in 20 minutes", "2027-03-10T09:20:00+00:00"),
        ("at", STAMP, "8am", "2027-03-11T08:00:00+00:00"),
        ("at", STAMP, "2027-05-01T10:00:00+02:00", "2027-05-01T10:00:00+02:00"),
        ("at", STAMP, "tonight at 2", "2027-03-11T02:00:00+00:00"),
        ("at", STAMP, "midnight on Friday", "2027-03-13T00:00:00+00:00"),
        ("at", STAMP, "Friday at 2am", "2027-03-12T02:00:00+00:00"),
        ("at", STAMP, "1 July at 9am PST", "2027-07-01T09:00:00-07:00"),
        ("at", STAMP, "1 July at 09:00 GMT+5:30", "2027-07-01T09:00:00+05:30"),
        ("at", STAMP, "1 July at noon New York time", "2027-07-01T12:00:00-04:00"),
        ("at", STAMP, "1 July at noon my time", "2027-07-01T12:00:00+00:00"),
        ("country", {**TEXT, "description": "ISO 3166-1 alpha-3"}, "Spain", "ESP"),
        ("language", {**TEXT, "description": "ISO 639-2"}, "Dutch", "nld"),
        ("language", {**TEXT, "description": "ISO 639-1"}, "Klingon", None),
        ("language", {**TEXT, "description": "BCP 47"}, "pt-BR", "pt-BR"),
        ("currency", TEXT, "Swiss francs", "CHF"),
        ("language", TEXT, "German", "German"),
        ("language_code", TEXT, "German", "de"),
        ("promo_code", TEXT, "German", "German"),
        ("size", {"enum": [f"size_{number}" for number in range(50)]}, "Size 7", "size_7"),
        ("to", {**TEXT, "format": "email"}, "Ann", None),
    ],
)
def test_words_as_a_value(name, schema, said, value):
    assert values(f"{{{name}:{said}}}", **{name: schema}).get(name) == value


@pytest.mark.parametrize(
    ("schema", "marked", "start", "end"),
    [
        (DATE, "{start:3} to {end:7 May}", "2027-05-03", "2027-05-07"),
        (DATE, "{start:May 3}-{end:7}", "2027-05-03", "2027-05-07"),
        (DATE, "{start:28 June}, back on {end:the 2nd}", "2027-06-28", "2027-07-02"),
        (DATE, "{end:four nights} from {start:Friday}", "2027-03-12", "2027-03-16"),
        (DATE, "{start:2 November} to {end:9 January 2026}", "2025-11-02", "2026-01-09"),
        (DATE, "{start:Friday} to {end:9 June 2027}", "2027-03-12", "2027-06-09"),
        (COUNT, "{start:40} to {end:60k}", 40_000, 60_000),
        (COUNT, "{start:500} to {end:2k}", 500, 2000),
        (TIME, "{start:11} to {end:1pm}", "11:00:00", "13:00:00"),
        (TIME, "{start:6pm} till {end:9}", "18:00:00", "21:00:00"),
        (
            STAMP,
            "{start:Friday} from {start:10pm} to {end:1am}",
            "2027-03-12T22:00:00+00:00",
            "2027-03-13T01:00:00+00:00",
        ),
    ],
)
def test_an_end_is_read_with_its_start(schema, marked, start, end):
    assert values(marked, start=schema, end=schema) == {"start": start, "end": end}


@pytest.mark.parametrize(
    ("name", "schema", "marked", "value"),
    [
        ("minutes", COUNT, "3 hours and {minutes:20 minutes}", 200),
        ("minutes", COUNT, "{minutes:3 hours} 20 guests", 180),
        ("cm", COUNT, "I'm {cm:6}'2\"", 188),
        ("price", NUMBER, "€{price:7},90", 7.9),
        ("price", NUMBER, "seven pounds {price:ninety}", 7.9),
        ("price", NUMBER, "{price:7 dollars} 2 times", 7),
        ("n", COUNT, "{n:2} 50p stamps", 2),
        ("rate", NUMBER, "2e-{rate:3}", 0.002),
        ("day", DATE, "a week before {day:9 June}", "2027-06-02"),
        ("day", DATE, "the third {day:Sunday} in April", "2027-04-18"),
    ],
)
def test_part_of_an_expression_stands_for_the_whole(name, schema, marked, value):
    assert values(marked, **{name: schema}) == {name: value}


def test_an_expression_stays_in_parts_that_fields_ask_for():
    found = values("{hours:3 hours} {minutes:20 minutes}", hours=COUNT, minutes=COUNT)
    assert found == {"hours": 3, "minutes": 20}


def test_an_end_keeps_to_the_day_of_a_start_that_has_no_time():
    found = values("{start:Saturday} until {end:6pm}", start=STAMP, end=STAMP)
    assert found == {"end": "2027-03-13T18:00:00+00:00"}


def test_a_remembered_habit_tells_morning_from_evening():
    assert values("I wake at {at:5}", at=TIME) == {"at": "05:00:00"}


SCRAPS = """0 1 12 31 99 2027 999999999999999 a half twenty first k million h m years days ago in to
    past pm of May Friday the and me point - / : . , $ % ² İ
    e99 ' ½ before last dollars utc+ night"""
EVERY_KIND = {"n": COUNT, "km": NUMBER, "start": STAMP, "end": DATE, "at": TIME, "term": LENGTH}
SAID = st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(SCRAPS.split()), min_size=1)
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(SAID, SAID)
def test_any_words_give_a_valid_value_or_none(some, others):
    marked = " ".join(f"{{{it}:{others if it == 'start' else some}}}" for it in EVERY_KIND)
    jsonschema.validate(values(marked, **EVERY_KIND), {"properties": EVERY_KIND})


def test_a_house_number_ends_no_range_of_days():
    assert values("on {day:May 20} to 4 Mill Lane", day=DATE) == {"day": "2027-05-20"}


@pytest.mark.parametrize(
    ("name", "marked", "value"),
    [
        ("surname", "I'm {surname:Ada Okafor}", "Okafor"),
        ("firstName", "for {firstName:Ada Okafor}", "Ada"),
        ("firstName", "for {firstName:Mary Jane} Okafor", "Mary Jane"),
        ("surname", "My last name is {surname:Lloyd Webber}", "Lloyd Webber"),
        ("name", "for {name:Ada Okafor}", "Ada Okafor"),
    ],
)
def test_a_whole_name_gives_the_part_that_is_wanted(name, marked, value):
    assert values(marked, **{name: TEXT}) == {name: value}


@pytest.mark.parametrize("currency", [TEXT, {"enum": ["USD", "EUR"]}])
@pytest.mark.parametrize(
    ("marked", "value"),
    [("Pay {sum:€12}", "EUR"), ("Pay {sum:12} euros", "EUR"), ("Pay {sum:12} for the euros", None)],
)
def test_an_amount_gives_its_currency(currency, marked, value):
    assert values(marked, sum=NUMBER, currency=currency).get("currency") == value


def test_a_quotation_keeps_its_own_punctuation():
    assert values('Say "{text:We won}!"', text=TEXT) == {"text": "We won!"}


def test_parts_go_to_their_own_items():
    items = {"type": "array", "items": {"properties": {"name": TEXT, "n": COUNT}}}
    assert values("{name:jam}, {n:two} {name:figs} and {name:limes} x{n:3}", items=items) == {
        "items": [{"name": "jam"}, {"name": "figs", "n": 2}, {"name": "limes", "n": 3}]
    }
