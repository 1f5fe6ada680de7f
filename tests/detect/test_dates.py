from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from inglenook import InglenookError
from inglenook.detect.dates import period_in
from inglenook.detect.dates.days import easter

ZONE = timezone(timedelta(hours=-7))
SAID = datetime(2025, 10, 15, 22, 30, tzinfo=ZONE)  # a Wednesday, and already Thursday in UTC

LOOKING_BACK = [
    ("I quit yesterday", "2025-10-14 2025-10-15"),
    ("the day before yesterday", "2025-10-13 2025-10-14"),
    ("We moved last week.", "2025-10-06 2025-10-13"),
    ("I took it at the beach last month", "2025-09-01 2025-10-01"),
    ("I got her last year", "2024-01-01 2025-01-01"),
    ("I stopped three years ago", "2022-01-01 2023-01-01"),
    ("about a year and a half ago", "2024-04-01 2024-05-01"),
    ("twenty-one days ago", "2025-09-24 2025-09-25"),
    ("I've been vegan since 2019", "2019-01-01 said"),
    ("I haven't smoked since May", "2025-05-01 said"),
    ("I've lived here for ten years", "2015-10-15 said"),
    ("over the past two weeks", "2025-10-01 2025-10-16"),
    ("in March", "2025-03-01 2025-04-01"),
    ("I started in early December", "2024-12-01 2025-01-01"),
    ("I left in March last year", "2024-03-01 2024-04-01"),
    ("last October", "2024-10-01 2024-11-01"),
    ("I saw her on Friday", "2025-10-10 2025-10-11"),
    ("on Wednesday", "2025-10-08 2025-10-09"),
    ("I went for a check-up Monday and it was fine", "2025-10-13 2025-10-14"),
    ("last weekend", "2025-10-11 2025-10-13"),
    ("I learned to surf this summer", "2025-06-01 2025-09-01"),
    ("in the summer of 2018", "2018-06-01 2018-09-01"),
    ("We got a dog at Christmas", "2024-12-24 2024-12-27"),
    ("I was born on 29 February", "2024-02-29 2024-03-01"),
    ("We married on June 5th, 2010", "2010-06-05 2010-06-06"),
    ("diagnosed 2021-07-09", "2021-07-09 2021-07-10"),
    ("on 25/12/2020", "2020-12-25 2020-12-26"),
    ("I lived in Oslo from 2015 to 2018", "2015-01-01 2019-01-01"),
    ("between March and June 2019", "2019-03-01 2019-07-01"),
    ("I taught in the 1990s", "1990-01-01 2000-01-01"),
    ("I lived there until June", "2025-06-01 2025-07-01"),
    ("I'm off sugar until June", "said 2026-07-01"),
]
LOOKING_AHEAD = [
    ("tonight", "2025-10-15 2025-10-16"),
    ("I fly tomorrow", "2025-10-16 2025-10-17"),
    ("next week", "2025-10-20 2025-10-27"),
    ("the week after next", "2025-10-27 2025-11-03"),
    ("I start next month", "2025-11-01 2025-12-01"),
    ("in March", "2026-03-01 2026-04-01"),
    ("I fly on Friday", "2025-10-17 2025-10-18"),
    ("on Friday next week", "2025-10-24 2025-10-25"),
    ("a week from Friday", "2025-10-24 2025-10-25"),
    ("this weekend", "2025-10-18 2025-10-20"),
    ("this winter", "2025-12-01 2026-03-01"),
    ("I graduate in the spring", "2026-03-01 2026-06-01"),
    ("We marry next May.", "2026-05-01 2026-06-01"),
    ("in two weeks", "2025-10-27 2025-11-03"),
    ("I'm going to Peru in two weeks for ten days", "2025-10-27 2025-11-13"),
    ("for a week in March", "2026-03-01 2026-04-01"),
    ("on Friday for three nights", "2025-10-17 2025-10-21"),
    ("for the next ten days", "2025-10-15 2025-10-26"),
    ("I'm in Rome for two weeks", "said 2025-10-30"),
    ("until June", "said 2026-07-01"),
    ("by the end of the year", "said 2026-01-01"),
    ("from the 3rd to the 9th of May", "2026-05-03 2026-05-10"),
    ("May 3-9", "2026-05-03 2026-05-10"),
    ("from the 28th to the 3rd of May", "2026-04-28 2026-05-04"),
    ("from 20 December to 4 January", "2025-12-20 2026-01-05"),
    ("from Friday to Monday", "2025-10-17 2025-10-21"),
    ("I leave on the 3rd.", "2025-11-03 2025-11-04"),
    ("at Christmas", "2025-12-24 2025-12-27"),
    ("over Easter", "2026-04-03 2026-04-07"),
    ("for Thanksgiving", "2025-11-27 2025-11-28"),
    ("Yesterday I booked a trip for March", "2026-03-01 2026-04-01"),
]
NO_TIME = [
    "I swim on Fridays",
    "I ski every March",
    "I usually shop on Saturday",
    "I may go",
    "This may help",
    "No calls before 9am",
    "I drive a 2019 Corolla",
    "my friend June",
    "I bought a gift for April",
    "We stay in June's flat",
    "in summer I swim",
    "My birthday is in March",
    "I live on the 3rd floor",
    "Say it in 2000 words",
    "my last year at school",
    "I march for peace",
    "I love Christmas music",
    "I'm 30 years old",
    "I fast for two days a week",
    "on 3/4/2025",
    "on 31 February",
    "on 2025-13-40",
    "99999 years ago",
    "in 9000 years",
    "",
]


def moments(written):
    return tuple(
        SAID if each == "said" else datetime.combine(date.fromisoformat(each), time(), ZONE)
        for each in written.split()
    )


@pytest.mark.parametrize(("text", "expected"), LOOKING_BACK)
def test_what_has_happened(text, expected):
    assert period_in(text, SAID, ahead=False) == moments(expected)


@pytest.mark.parametrize(("text", "expected"), LOOKING_AHEAD)
def test_what_is_planned(text, expected):
    assert period_in(text, SAID, ahead=True) == moments(expected)


@pytest.mark.parametrize("text", NO_TIME)
def test_habits_and_lookalikes_are_no_time(text):
    assert period_in(text, SAID, ahead=False) is None
    assert period_in(text, SAID, ahead=True) is None


def test_how_long_a_thing_took_is_no_time():
    assert period_in("I read it in two days", SAID, ahead=False) is None
    assert period_in("I lived in Oslo for ten years", SAID, ahead=False) is None


def test_a_day_follows_the_clocks_of_its_zone():
    said = datetime(2025, 10, 25, 12, tzinfo=ZoneInfo("Europe/London"))
    start, end = period_in("tomorrow", said, ahead=True)
    assert end.astimezone(UTC) - start.astimezone(UTC) == timedelta(hours=25)


@pytest.mark.parametrize("day", ["1954-04-18", "1981-04-19", "2008-03-23", "2038-04-25"])
def test_easter(day):
    assert easter(int(day[:4])) == date.fromisoformat(day)


@pytest.mark.parametrize("day", [date.min, date(1, 1, 2), date(9999, 12, 30), date.max])
@pytest.mark.parametrize("hours", [-12, 14])
def test_the_ends_of_the_calendar_do_not_raise(day, hours):
    said = datetime.combine(day, time(12), timezone(timedelta(hours=hours)))
    for text, _ in LOOKING_BACK + LOOKING_AHEAD:
        for ahead in (False, True):
            period = period_in(text, said, ahead=ahead)
            assert period is None or period.start < period.end


def test_a_time_without_a_zone_is_refused():
    with pytest.raises(InglenookError, match="zone"):
        period_in("today", SAID.replace(tzinfo=None), ahead=False)


def test_only_the_opening_of_a_megabyte_is_read():
    padding = "so " * 350_000
    assert period_in(f"tomorrow {padding}", SAID, ahead=True) == moments("2025-10-16 2025-10-17")
    assert period_in(f"{padding} tomorrow", SAID, ahead=True) is None
