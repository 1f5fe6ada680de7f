"""Pieces of English that several steps share. They match text that `lowered` has prepared."""

import re

from inglenook.detect.relations import RELATION
from inglenook.detect.words import FUNCTION_WORDS

_SAME_LENGTH = str.maketrans("İ’‘`´\u00a0\t", "i''''  ")

PET = r"(?:dog|pupp(?:y|ies)|cat|kitten|rabbit|horse|parrot|hamster|pet)s?"
KIN = (
    rf"(?!{PET}\b)(?:{RELATION}s?|family|folks|household|hubby|teen(?:ager)?|boy|girl|gran|nan|"
    r"in-laws?|grandkids?|sibling|little one|eldest|oldest|youngest|\w+[ -](?:year|month)[ -]old)"
)
STOP = rf"(?:{'|'.join(sorted(FUNCTION_WORDS))}|like|despite|given|whenever)(?![\w-])"
MODIFIER = rf"(?:(?!{STOP})[\w/.+-]{{1,30}} )"
RELATIVE = (
    rf"(?:(?:my|our) {MODIFIER}{{0,3}}?{KIN}|mum|mom|dad|grandma|grandpa|the "
    r"(?:baby|kids|twins|wife|husband)|hubby|nan|gran|granny|"
    r"(?:husband|wife|son|daughter|partner|boyfriend|girlfriend)(?= (?:is|has|was|just|got)\b))"
)
WRITER = r"(?:i|im|ive|we|weve)"
PERSON = (
    rf"(?:{KIN}|m[ae]n|wom[ae]n|guy|lady|male|female|person|people|couple|adult|student|user|"
    r"patient|survivor|sufferer|veteran|voter|supporter|convert|travell?er|senior|retiree|"
    r"immigrant|american|teenager|myself|here|community|recipient|holder|member|applicant|"
    r"claimant|relationship|marriage|background|"
    r"upbringing)s?"
)
# Nouns that belong with the term before them: "my asthma symptoms".
ATTACHED = (
    r"(?:symptom|diagnosis|treatment|medication|medicine|med|tablet|pill|dose|dosage|attack|flare|"
    r"flare-up|level|reading|result|appointment|session|recovery|journey|problem|issue|pain|"
    r"injection|shot|prescription|application|interview|status|case|claim|payment|repayment|"
    r"officer|hearing|belief|view|faith|value|identity|meeting|group|scar|test|cycle|episode|"
    r"holder|positive|free|\d{1,4} ?(?:mg|mcg|ml|units))s?"
)
AUXILIARY = (
    r"(?:can|could|should|shall|would|will|may|might|must|do|does|did|is|are|am|was|were)(?:n?'t)?"
)


def lowered(text: str) -> str:
    """Lower case with plain apostrophes, and every character still at its offset."""
    return text.translate(_SAME_LENGTH).lower()


def either(*wordings: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{'|'.join(wordings)})(?!\w)")


def ending(wording: str) -> re.Pattern[str]:
    """A pattern for the words just before something."""
    return re.compile(rf"(?<![\w'])(?:{wording})\Z")
