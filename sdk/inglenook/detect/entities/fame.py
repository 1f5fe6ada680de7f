"""Whether a person is public: known to everyone, or spoken of as if they were."""

import re

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.setting import Setting, Surroundings, leading_to_it
from inglenook.detect.entities.tokens import Standing
from inglenook.detect.entities.well_known import is_famous_surname, list_of
from inglenook.detect.vocabulary import Kind

_CALLING = (
    r"author|writer|novelist|poet|playwright|philosopher|economist|historian|scientist|"
    r"physicist|mathematician|sociologist|theorist|painter|sculptor|composer|singer|rapper|"
    r"actor|actress|comedian|filmmaker|footballer|quarterback|youtuber|senator|governor|"
    r"prime minister|emperor|empress|king|queen|pope|pharaoh|prophet|apostle|saint|goddess|god|"
    r"character|protagonist|villain|superhero"
)
_WORKS = (
    r"novels?|books?|poems?|poetry|plays?|sonnets?|songs?|albums?|music|films?|movies?|"
    r"paintings?|symphon(?:y|ies)|philosophy|theor(?:y|ies)|teachings|writings|works|quotes?"
)
_PUBLIC_BEFORE = leading_to_it(
    rf"{_CALLING}|(?:{_WORKS}) (?:(?:written )?by|of|featuring)|directed by|starring|"
    r"in the style of|(?:authors|writers|artists|singers|bands|books) (?:like|similar to)|"
    r"(?:reign|assassination|presidency|polic(?:y|ies)|legacy|gospel|life and work) of"
)
_PUBLIC_AFTER = re.compile(
    r"(?i)['’]s? (?:\w+ )?(?:novels?|sonnets?|albums?|films|symphony|philosophy|reign)\b|"
    r" et al\b| \((?:1[5-9]|20)\d\d[a-z]?[),]| (?:novels|albums|movies|films|songs)\b"
)
# Nobody asks a stranger these things about a friend.
_LOOKED_UP = leading_to_it(
    r"who (?:is|was)|who['’]s|how (?:old|tall|rich) (?:is|was)|tell me (?:more )?about|"
    r"(?:essay|article|facts) (?:on|about)"
)
_ENQUIRY = re.compile(
    r"(?i)\W*(?:in [^,]{1,50}, )?(?:why|how|what|who|when|where|which|did|does|is|was|explain|"
    r"tell me about|describe|compare|contrast|analy[sz]e|summari[sz]e|discuss)\b"
)
_PUBLIC_LIFE = re.compile(
    rf"(?i)\b(?:(?:{_CALLING})s?|novel|episode|season \d|anime|manga|history|century|war|battle|"
    r"revolution|election|championship|world cup|olympics|oscars?|nobel|invent(?:ed)?|"
    r"discover(?:ed)?|famous|known for|net worth|1\d{3})\b"
)
_ONESELF = re.compile(
    r"(?i)\b(?:i|we|(?:my|our)(?! (?:exam|essay|class|course|homework|thesis)))\b"
)


def is_famous(mention: Mention) -> bool:
    *others, last = mention.words
    if mention.category != "PERSON":
        return False
    if list_of(mention.words) or (len(others) > 1 and list_of(mention.words[1:]) == "people"):
        return True
    only_initials = all(len(word.folded) == 1 or word.folded in ("van", "da") for word in others)
    is_figure = last.entry.kind is Kind.FIGURE and (last.entry.sure or is_famous_surname(last))
    is_singular = last.standing is Standing.RARE and is_famous_surname(last)
    return only_initials and (is_figure or is_singular)


def is_spoken_of_as_public(mention: Mention, around: Surroundings, setting: Setting) -> bool:
    before, after = around
    if setting.paperwork:
        return False
    if _PUBLIC_BEFORE.search(before) or _PUBLIC_AFTER.match(after):
        return True
    if _ONESELF.search(before + after) or before.endswith(" for "):
        return False
    is_enquiry = bool(_ENQUIRY.match(before))
    # Friends go by their first names, and so do the people in stories.
    if len(mention.words) == 1 and mention.words[0].entry.kind is Kind.GIVEN:
        return is_enquiry and setting.literary
    if _LOOKED_UP.search(before):
        return True
    is_noted = any(word.entry.kind is Kind.FIGURE for word in mention.words) or (
        len(mention.words) == 1 and is_famous_surname(mention.words[0])
    )
    in_public_company = setting.names_the_famous or setting.literary
    return is_enquiry and (
        is_noted or in_public_company or bool(_PUBLIC_LIFE.search(before + after))
    )
