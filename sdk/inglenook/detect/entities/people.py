"""Whether someone who is named is in the user's life, or is public, or is no person at all."""

import re

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.setting import Setting, Surroundings
from inglenook.detect.entities.suspicion import GREETING, TITLE
from inglenook.detect.entities.tokens import Case, Standing
from inglenook.detect.entities.well_known import is_famous_surname, is_listed, list_of
from inglenook.detect.relations import RELATION
from inglenook.detect.vocabulary import Kind


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\Z", re.IGNORECASE)


_CLOSE_BEFORE = _ending(
    rf"(?:{GREETING},?|(?:my|our) (?:\w+ )?{RELATION},?|my name(?: is|['’]s)|name ?:|i['’]?m|i am|"
    rf"regards,?|sincerely,?|cc:?|e-?mail|text|invite|remind) (?:{TITLE}\.? )?"
)
_CLOSE_AFTER = re.compile(
    rf"(?i)(?:,| is| \() ?(?:my|our) (?:\w+ )?{RELATION}\b| and (?:i|me)\b(?! (?:want|need|would))|"
    r" (?:\w+ed|told|sent|gave|owes|keeps \w+ing) (?:me|us)\b(?<!inspired me)| from (?:work|hr)\b"
)
_SOCIAL_BEFORE = _ending(
    rf"(?:{TITLE}\.?|tell|told|ask(?:ed)?|thanks?|message|call(?:ed)?|named|me{{1,2}}t|help|cc|"
    r"(?:write|reply|respond|talk|talked|speak|spoke|say|said|send|apologi[sz]e|back|this|it|"
    r"e-?mail|letter|message|note) to|(?:meeting|call|up|lunch|dinner|date|argument|chat) with|"
    r"(?:gift|present|card|toast|poem|speech|party|cake|message|reference) for|me and|"
    r"(?:e-?mail|message|text|letter|heard) from) "
)
_SOCIAL_AFTER = re.compile(
    r"(?i) (?:said|says|asked|told|wants|thinks|likes?|loves?|enjoys?|hates|keeps|turns|texted|"
    r"called|wrote|here|and i)\b|['’]s (?:birthday|wedding|party|mum|mom|dad|e-?mail|message|house)\b"
)
_ARTICLE = _ending(r"(?:an?|the|some|any|best|good|homemade) ")
_DONE_TO_A_THING = _ending(
    r"(?:make|cook|bake|eat|drink|use|using|install|taking|grow|recipes? for)(?: \w+ (?:and|or|with))? "
)
_KINDS_OF_ANYONE = (Kind.GIVEN, Kind.SURNAME)
_OF_A_FAMILY = re.compile(r"(?i) (?:family|account|case|file|wedding|residence|estate|contract)\b")
_EPONYM = re.compile(
    r"(?i)(?:['’]s?)?(?: \w+)? (?:disease|syndrome|theorem|theory|law|lemma|equations?|formula|"
    r"principle|paradox|effect|constant|algorithm|distribution|transform|inequality|coefficient|"
    r"correlation|regression|conjecture|hypothesis|razor|taxonomy|hierarchy|criterion|scale|"
    r"method|technique|diagram|matrix|cycle|curve|doctrine|dynasty|empire|prize|diet)\b"
)
_CALLING = (
    r"(?:author|writer|novelist|poet|playwright|philosopher|economist|historian|scientist|"
    r"physicist|mathematician|sociologist|theorist|painter|sculptor|composer|singer|rapper|"
    r"actor|actress|comedian|filmmaker|footballer|quarterback|youtuber|senator|governor|"
    r"prime minister|emperor|empress|king|queen|pope|pharaoh|prophet|apostle|saint|goddess|god|"
    r"character|protagonist|villain|superhero)"
)
_WORKS = (
    r"(?:novels?|books?|poems?|poetry|plays?|sonnets?|songs?|albums?|music|films?|movies?|"
    r"paintings?|symphon(?:y|ies)|philosophy|theor(?:y|ies)|teachings|writings|works|quotes?)"
)
_PUBLIC_BEFORE = _ending(
    rf"(?:{_CALLING}|{_WORKS} (?:(?:written )?by|of|starring|featuring)|who was|"
    r"in the style of|(?:authors|writers|artists|singers|bands|books) (?:like|similar to)|"
    r"(?:reign|assassination|philosophy|presidency) of|directed by|starring) "
)
_PUBLIC_AFTER = re.compile(
    r"(?i)['’]s? (?:\w+ )?(?:novels?|sonnets?|albums?|films|symphony|philosophy|reign)\b|"
    r" et al\b| \((?:1[5-9]|20)\d\d[a-z]?[),]| (?:novels|albums|movies|films|songs)\b"
)
_ENQUIRY = re.compile(
    r"(?i)\W*(?:in [^,]{1,50}, )?(?:why|how|what|who|when|where|which|did|was|does|explain|"
    r"describe|compare|contrast|analy[sz]e|summari[sz]e|discuss)\b"
)
_CULTURE = re.compile(
    rf"(?i)\b(?:{_CALLING}s?|novel|chapter|act [\divx]+|scene|episode|season \d|anime|manga|bible|"
    r"myth(?:ology)?|history|century|war|battle|revolution|election|championship|world cup|"
    r"olympics|oscars?|nobel|invent(?:ed)?|discover(?:ed)?|famous|known for|net worth|1\d{3})\b"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|my|we|our)\b")


def is_close(around: Surroundings) -> bool:
    """Whether the wording puts a name in the user's life, however famous its other bearers."""
    return bool(_CLOSE_BEFORE.search(around.before) or _CLOSE_AFTER.match(around.after))


def is_famous(mention: Mention) -> bool:
    *others, last = mention.words
    if list_of(mention.words) or (list_of(mention.words[1:]) == "people" and len(others) > 1):
        return True
    only_initials = all(len(word.folded) == 1 or word.folded in ("van", "da") for word in others)
    is_figure = last.entry.kind is Kind.FIGURE and (last.entry.sure or is_famous_surname(last))
    is_singular = last.standing is Standing.RARE and is_famous_surname(last)
    return only_initials and (is_figure or is_singular)


def is_private_person(
    mention: Mention, around: Surroundings, setting: Setting, *, among_the_famous: bool
) -> bool:
    before, after = around
    social = bool(_SOCIAL_BEFORE.search(before))
    if is_famous(mention):
        # "Ask Darwin" is more likely a colleague than "Ask Charles Darwin" is.
        return social and len(mention.words) == 1 and not _is_listed_with_title(mention, before)
    if social:
        return not _is_listed_with_title(mention, before)
    if _PUBLIC_BEFORE.search(before) or _PUBLIC_AFTER.match(after):
        return setting.paperwork
    if _SOCIAL_AFTER.match(after):
        return True
    if not _is_surely_a_person(mention, around, setting):
        return False
    if setting.paperwork or _FIRST_PERSON.search(before + after):
        return True
    last = mention.words[-1]
    by_surname = len(mention.words) == 1 and last.entry.kind is not Kind.GIVEN
    if by_surname and is_famous_surname(last) and (among_the_famous or _ENQUIRY.match(before)):
        return False
    cultured = among_the_famous or _CULTURE.search(before) or _CULTURE.search(after)
    return not (cultured and _ENQUIRY.match(before) and not before.endswith((" for ", " to ")))


def _is_listed_with_title(mention: Mention, before: str) -> bool:
    return is_listed(f"{before.split()[-1]} {mention.words[0].text}") and len(mention.words) == 1


def _is_surely_a_person(mention: Mention, around: Surroundings, setting: Setting) -> bool:
    """The model takes many a dish, drug or program for a person."""
    first = mention.words[0]
    if first.entry.kind is Kind.GIVEN and first.entry.sure and len(mention.words) > 1:
        return True
    if _EPONYM.match(around.after) and first.entry.kind is not Kind.GIVEN:
        return False
    if _ARTICLE.search(around.before):
        return bool(_OF_A_FAMILY.match(around.after)) or setting.paperwork
    proper = [word for word in mention.words if word.standing is Standing.PROPER]
    personal = [word.entry for word in proper if word.entry.kind in _KINDS_OF_ANYONE]
    if setting.paperwork or any(entry.sure for entry in personal):
        return True
    if _DONE_TO_A_THING.search(around.before):
        return False
    capitalised = first.case is not Case.LOWER and not first.shouted
    rare = sum(word.standing is Standing.RARE for word in mention.words)
    return capitalised or bool(personal) or setting.social or rare > 1
