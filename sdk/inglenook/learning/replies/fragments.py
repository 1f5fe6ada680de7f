"""The shapes that a fragment may have, which tell whether it can answer a question."""

import re

from inglenook.detect.vocabulary import Kind, is_plain, look_up
from inglenook.detect.words import FUNCTION_WORDS, words
from inglenook.learning.replies.borrowing import any_of

_NUMBER = (
    r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -]\w{3,5})?)"
)
COUNT = re.compile(rf"(?i)(?:(?:about|around|nearly|almost|just|only) )?{_NUMBER}")
AMOUNT = any_of(
    rf"{_NUMBER}|\w*\d\w*|half|hundred|thousand|grand|few|couple|several|a lot|a little|an hour",
    r"years?|months?|weeks?|ages|forever|since|low|high|tight|cheap\w*|small|modest|mid\S*",
    r"moderate|flexible|unlimited|no limit",
)
HOW_OFTEN = any_of(
    r"(?:(?:only|just|about|mostly|almost|pretty much) )?(?:every\w*|daily|weekly|monthly|once|"
    rf"twice|(?:{_NUMBER}|a few|several)(?:-\d)?(?: times|x| days)|most (?:days|\w+ings|nights)|"
    r"(?:on|at) (?:the )?(?:weekends?|\w+days|night|work|parties)|all the time|now and then|"
    r"a (?:little|bit|lot)|socially|fluently)"
)
OPENS_A_PHRASE = any_of(
    r"(?:(?:just|only|mostly|usually|right) )?(?:in|at|on|near|outside|by|from|with|for|since|"
    r"around|after|before|between|close to|north of|south of|east of|west of)|mostly|mainly|"
    r"especially|abroad|downtown|remotely|alone"
)
FEELING = re.compile(r"(?i)(love|adore|hate) (?:it|them)")
EXCEPTION = any_of(r"just|only|except|apart from|other than|besides|but")
DENIES = any_of(r"no|not|none|never|nothing|without|except|but|hate|\w+n't")


def as_mid_sentence(fragment: str) -> str:
    """Takes the capital off an ordinary word that had one only for coming first."""
    first, _, rest = fragment.partition(" ")
    word = first.strip(",").lower()
    entry = look_up(word)
    is_common = entry and entry.properness < 0 and is_plain(word) and not rest[:1].isupper()
    is_ordinary = is_common or word in FUNCTION_WORDS - {"may", "will"}
    return fragment[0].lower() + fragment[1:] if first.istitle() and is_ordinary else fragment


def opens_with_a_name(fragment: str) -> bool:
    """Of a place or a person, even in lower case. "Trains to Paris" does not."""
    return fragment[0].isupper() or any(map(_is_name, words(fragment)[:1]))


def _is_name(word: str) -> bool:
    entry = look_up(word)
    return word.isalpha() and not is_plain(word) and (not entry or entry.kind != Kind.ORDINARY)
