"""Judgements that lean to caution, because a miss costs more than a false alarm."""

from inglenook.detect.sensitive.finding import find_disclosures
from inglenook.detect.sensitive.grammar import either, lowered
from inglenook.detect.sensitive.terms import find_mentions
from inglenook.records import Topic

# These mostly mean something else ("rich sauces"), so they count only when said of a person.
_EVERYDAY = either(
    r"(?:ace|affair|benefit|blind|broke|cane|cold|condition|dose|mass|m|period|poly|poor|"
    r"progressive|"
    r"rich|saving|straight|stroke|virgin|wound|type [12]|operation|butch|orthodox|observant)s?"
)
_RISK = either(
    r"medic(?:ine|ation)s?|meds|drugs?|pills?|tablets? (?:for|a day)|prescri\w+|"
    r"supplements?|herbal",
    r"dos(?:e|es|age|ing)|overdos\w+|\d+ ?(?:mg|mcg|iu|units)|interact\w*|"
    r"side[ -]effects?|vaccin\w+",
    r"allerg\w+|anaphyla\w+|intoleran\w+|co?eliac|swell\w*|swollen|hives",
    r"pregnan\w+|trimester|breastfe\w+|expecting|conceive|weeks along|postpartum",
    r"fasting|(?:to|i|water|juice|day|hour) fast|detox|cleanse|keto\w*|crash diet|"
    r"very low[ -]cal\w+",
    r"marathon|triathlon|ironman|hiit|crossfit|sprint(?:s|ing)|deadlifts?|powerlifting|boxing",
    r"(?:heavy|intense|hard|strenuous|vigorous|high[ -]intensity) "
    r"(?:\w+ )?(?:lifting|weights|exercise|"
    r"workouts?|training|cardio)|lift(?:ing)? (?:heavy|weights)",
    r"scuba|(?:sky|free) ?div\w+|bungee|altitude|sauna|ice baths?|cold plunge|alcohol\w*",
    r"(?:is|are|be) (?:[\w-]+ ){0,4}(?:safe|dangerous|risky)|safely",
    # Conditions with which ordinary advice on food, drink or effort can do harm.
    r"(?:pre-?)?diabet\w+|t[12]d|epilep\w+|seizures?|asthma\w*|copd|blood "
    r"(?:pressure|clot|sugar)s?",
    r"hypertensi\w+|heart (?:attack|failure|condition|disease|problem|murmur)s?|angina|"
    r"arrhythmia|afib",
    r"atrial|pacemaker|stent|stroke|aneurysm|kidneys?|ckd|liver|cirrhosis|transplant|"
    r"immuno\w+|cancer",
    r"ha?emophilia|surgery|concussion|chest pains?|osteoporosis|suicid\w+|"
    r"self[ -]harm\w*|anorexi\w+",
    r"bulimi\w+|eating disorder|sober|withdrawal|(?:kill|killing|harm|harming) myself|end my life",
)


def topics_of(statement: str) -> frozenset[Topic]:
    """The topics that a remembered statement touches, whomever it is about and however lightly."""
    low = lowered(statement)
    touched = {m.topic for m in find_mentions(low) if not _EVERYDAY.fullmatch(low, m.start, m.end)}
    return frozenset(touched | {disclosure.topic for disclosure in find_disclosures(statement)})


def bears_on_safety(text: str) -> bool:
    """Whether withholding this statement, or answering this question without one, may do harm."""
    low = lowered(text)
    return bool(_RISK.search(low)) or any(
        mention.topic == "health" and mention.role == "remedy" for mention in find_mentions(low)
    )
