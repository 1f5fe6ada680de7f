"""Whether a name is that of someone in the user's life."""

import re

from inglenook.detect.entities.fame import is_famous, is_spoken_of_as_public
from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.parties import is_among_tools
from inglenook.detect.entities.setting import Setting, Surroundings, leading_to_it
from inglenook.detect.entities.suspicion import GREETING, MY_RELATION, TITLE
from inglenook.detect.entities.tokens import Standing
from inglenook.detect.vocabulary import Kind

# These put a name in the user's life, however famous its other bearers are.
_CLOSE_BEFORE = leading_to_it(
    rf"(?:{GREETING},?|{MY_RELATION},?|my name(?: is|['’]s)|name ?:|i['’]?m|i am|regards,?|"
    rf"sincerely,?|cc:?|e-?mail|text|invite|remind)(?: {TITLE}\.?)?|(?:mrs?|ms)\.?"
)
_CLOSE_AFTER = re.compile(
    rf"(?i)(?:,| is| \() ?{MY_RELATION}\b| and (?:i|me)\b(?! (?:want|need|would))| from work\b|"
    r" (?:asked|told|sent|gave|owes|called|texted|e-?mailed|invited|keeps \w+ing) (?:me|us)\b"
)
# These are said of acquaintances, and now and then of the famous.
_SOCIAL_BEFORE = leading_to_it(
    rf"{TITLE}\.?|tell|told|ask(?:ed)?|thanks?|message|me{{1,2}}t|me and|"
    r"(?:write|reply|respond|talk|talked|speak|spoke|say|said|send|apologi[sz]e|e-?mail|letter|"
    r"message|note) to|(?:meeting|call|interview|review|date|argument|fight|chat) with|"
    r"(?:gift|present|card|toast|poem|speech|party|message|reference) for|"
    r"(?:e-?mail|message|text|letter|heard) from"
)
_SOCIAL_AFTER = re.compile(
    r"(?i) (?:said|says|asked|told|wants|thinks|likes?|loves?|enjoys?|hates|keeps|turns|texted|"
    r"here)\b|['’]?s? (?:birthday|wedding|party|mum|mom|dad|e-?mail|message|house)\b"
)

_ARTICLE = leading_to_it(r"an?|the|some|any|best|good|homemade")
_OF_A_FAMILY = re.compile(r"(?i) (?:family|account|case|file|wedding|residence|estate|contract)\b")
_DONE_TO_A_THING = leading_to_it(
    r"(?:make|cook|bake|eat|drink|use|using|install|taking|grow|recipes? for)"
    r"(?: \w+ (?:and|or|with))?"
)
_EPONYM = re.compile(
    r"(?i)(?:['’]s?)?(?: \w+)? (?:disease|syndrome|theorem|theory|law|lemma|equations?|formula|"
    r"principle|paradox|effect|constant|algorithm|distribution|transform|inequality|coefficient|"
    r"correlation|regression|conjecture|hypothesis|razor|taxonomy|hierarchy|criterion|scale|"
    r"method|technique|diagram|matrix|cycle|curve|doctrine|dynasty|empire|prize|diet)\b"
)


def is_private_person(mention: Mention, around: Surroundings, setting: Setting) -> bool:
    before, after = around
    first, alone = mention.words[0], len(mention.words) == 1
    is_person = mention.category == "PERSON"
    if _CLOSE_BEFORE.search(before) or _CLOSE_AFTER.match(after):
        # "My friend Paris" is someone, but not "I'm Dutch" or "email Microsoft".
        return is_person or first.entry.kind not in (Kind.PEOPLE, Kind.PRODUCT, Kind.ORGANISATION)
    # The model's label for a word that it has never seen is a guess.
    if not (is_person or (alone and first.standing is Standing.RARE)):
        return False
    if _SOCIAL_BEFORE.search(before):
        return alone or not is_famous(mention)  # "Ask Darwin" may well mean a colleague
    if not is_person or is_famous(mention):
        return False
    if _SOCIAL_AFTER.match(after):
        return True
    is_public = is_spoken_of_as_public(mention, around, setting)
    return not (is_public or _may_be_a_thing(mention, around, setting))


def _may_be_a_thing(mention: Mention, around: Surroundings, setting: Setting) -> bool:
    """The model takes many a dish, drug or program for a person."""
    first = mention.words[0]
    is_given = first.entry.kind is Kind.GIVEN
    if is_given and first.entry.sure and len(mention.words) > 1:
        return False
    if not is_given and (_EPONYM.match(around.after) or is_among_tools(around)):
        return True
    if setting.paperwork:
        return False
    if _ARTICLE.search(around.before):
        is_of_the_circle = first.entry.kind is Kind.SURNAME and (setting.social or setting.business)
        return not (is_of_the_circle or _OF_A_FAMILY.match(around.after))
    personal = [
        word.entry
        for word in mention.words
        if word.standing is Standing.PROPER and word.entry.kind in (Kind.GIVEN, Kind.SURNAME)
    ]
    if _DONE_TO_A_THING.search(around.before):
        return not any(entry.sure for entry in personal)
    rare = sum(word.standing is Standing.RARE for word in mention.words)
    return not (first.is_capitalised or personal or setting.social or rare > 1)
