"""Whether a sensitive term is said of the writer or of someone close to them."""

import re
from typing import NamedTuple

from inglenook.detect.sensitive.clauses import Clause
from inglenook.detect.sensitive.grammar import (
    ATTACHED,
    AUXILIARY,
    KIN,
    MODIFIER,
    PERSON,
    PET,
    RELATIVE,
    STOP,
    WRITER,
    either,
    ending,
)
from inglenook.detect.sensitive.terms import Mention

_REACH = 120

_SUBJECT = re.compile(rf"(?<![\w'])(?:{RELATIVE}|{WRITER}|(?P<pronoun>s?he|they))\b")
_NOT_ASSERTED = ending(rf"(?:{AUXILIARY}|what if|whether|in case|unless) ")
_INDEFINITE = ending(r"(?:an?|the|single|your|his|her|their) (?:\w+ )?")
_SUPPOSED = re.compile(r" (?:ever|get|gets|were|was|become|became|got|had|go|went|catch|develop)\b")
_HELPERS = (
    r"(?:'(?:m|ve|re|s|d|ll)| (?:am|is|are|was|were|be|been|being|have|has|had|got|gotten|get|gets|"
    r"getting|do|does|did|\w+n'?t|not|never|just|also|still|now|both|all|only|always|often|once|very|"
    r"so|\w+ly|used to|have to|has to|will|might|may|keep|kept|started|think|already|about to|"
    r"going to|no longer|kind of|pretty|quite|super|sometimes|and i|and \w+)\b){0,5}"
)
_NAME = r"(?:,? [^\W\d]+,?)??"
_DOES = re.compile(rf"{_NAME}{_HELPERS} ")
_IS = re.compile(
    rf"(?:{_NAME}{_HELPERS}(?:'m|'re|'s| (?:am|is|are|was|were|be|been|being|became|become|feel|"
    r"feels|feeling|felt|got|went|going|grew up|raised|brought up|consider myself|"
    r"(?:identify|identifies|\w+ here|registered|\w+ out) as|come from))|(?<=\bim))"
    r" (?:(?:an?|the|both|not|also|now|still|just|very|so|too|and|kind of|no longer) |"
    rf"(?!\w+ing (?:an?|the) )(?:(?!{STOP})[\w/'+-]{{1,20}},? )){{0,7}}(?:\w+-)?"
)
_HAS = re.compile(
    rf"{_NAME}{_HELPERS}(?:'ve| (?:have|has|had|having|got|get|gets|getting|caught|developed|found|"
    rf"(?:applied|applying|waiting) for))(?: an?| some| no| this| the)? {MODIFIER}{{0,2}}"
)
_ATTENDS = re.compile(
    rf"{_NAME}{_HELPERS} (?:go to|goes to|going to|attend\w*|in|at|out of|start\w+|finished|"
    r"left|(?:sing|serve|volunteer|preach)\w* (?:at|in)|active in|rely on|use)"
    r" (?:(?:the|a) (?=food|job|soup)|(?!an? |the )\w+ )?"
)
_OWNED = ending(rf"(?P<owner>{RELATIVE}(?:'s|')|my|our|his|her) (?P<between>{MODIFIER}{{0,3}})(?:\w+-)?")
_DESCRIBED = ending(rf"(?P<who>{RELATIVE}|someone like me),? (?:with|who(?:'s| is| has| takes)|on) (?:an? )?{MODIFIER}{{0,2}}")
_IN_THE_ROLE = ending(
    r"(?<!act )(?<!such )(?<!known )(?<!acting )(?:as|being)(?: an?| someone(?: who is| who's)?)? "
    rf"(?:{MODIFIER}{{0,4}}(?:with|on|who (?:has|takes)) (?:an? )?)?{MODIFIER}{{0,3}}"
)
_MEANWHILE = ending(rf"(?:while|whilst|when|since|after|despite) (?:on |taking |starting |being |having |using )?{MODIFIER}{{0,2}}")
_UNSPOKEN_SUBJECT = re.compile(
    r"(?:(?:just|recently|newly|currently|now|still|finally|also) )?"
    r"(?:(?:been|got|have|having|had|am|was|being|taking|started|living with|dealing with|on|"
    r"struggling with|recovering from|found out)\b|\d\d ?(?:[mf]|y/?o)\b|\d+ (?:weeks|months)\b)"
)
_ME = either(r"i|im|ive|me|my|we|us|our|myself")
_CLAIMED_AFTERWARDS = re.compile(
    rf"(?: {PERSON})? like (?:me|us|myself|mine)\b|(?: {ATTACHED})? (?:that )?i(?:'m| am|'ve been)? "
    r"(?:have|get|take|taking|on|owe|was prescribed)\b(?! to)"
)
_PHRASE_ENDS = re.compile(
    rf" ?(?:$|[^\w\s-])|'|-? (?:{STOP}|{ATTACHED}\b|\d|\w{{2,}}(?:ed|ly|ing)\b|(?:last|next|right|"
    r"today|tomorrow|yesterday|every|already|myself|came|went|got|said|told|took|ran|keeps?|gets?|"
    r"makes?|says?|thinks?|wants?|expires?|runs?|ends?|starts?|covers?|comes?|goes|feels?|looks?|"
    r"show|shows|down|better|worse|less|back|twice|means?|seems?|needs?|won't|\w+n'?t)\b)"
)
_A_PERSON = re.compile(rf" (?:{MODIFIER}{{0,2}}?)(?P<person>{PERSON})\b")
# Words that make a term the matter of some work or interest, and not a part of the writer's life.
_SUBJECT_MATTER = (
    r"essay|paper|article|report|thesis|dissertation|presentation|talk|lecture|course|class|exam|"
    r"homework|assignment|project|research|documentary|film|movie|book|novel|podcast|blog|app|"
    r"charity|fundraiser|awareness|ward|nurse|patients|clients|customers|company|startup|policy|"
    r"debate|statistics|history|industry|news"
)
_AT_A_DISTANCE = either(
    rf"(?:{_SUBJECT_MATTER})s?",
    r"writ(?:e|es|ing)|wrote|read|reads|reading|watch\w*|stud(?:y|ies|ied|ying)|teach\w*|researching|"
    r"learn(?:ing)?|(?:learn\w+|know|talk\w*|think\w*|ask\w*) about|hear|heard|curious|interested|"
    r"wonder\w*|understand|work(?:s|ed|ing)? (?:as|at|in|for|on|with)|sell\w*|speciali[sz]\w+|"
    r"volunteer\w*|donat\w+|rais(?:e|ing) (?:money|funds)|people|someone|those|others|prevent\w*",
    r"(?:think|believe) (?:that )?the|(?:need|want|like|love|looking)(?! help| to (?:stop|quit))",
    r"doctor (?:who|in|at)|an? (?:doctor|pharmacist|lawyer|therapist|journalist|researcher)",
)
_WORK_ON_IT = re.compile(rf" (?:\w+ )?(?:{_SUBJECT_MATTER})s?\b(?<!history)")
_NOT_A_PERSON = either(
    rf"(?:my|our|the) {MODIFIER}{{0,2}}(?:{PET}|fish|hens?|chickens?|birds?|plants?|trees?|roses|lawn|"
    r"garden|character|protagonist|hero|villain|code|laptop|computer|phone|car|company|team|country)"
)
_FIGURATIVE = re.compile(r" about\b")


class Tie(NamedTuple):
    """`who` is the person as written, or "i". `start` is where the words for the thing begin.

    If `said`, the clause states the fact itself. Otherwise it takes it for granted: "my asthma".
    """

    who: str
    start: int
    said: bool = False
    describes_a_person: bool = False


class Setting(NamedTuple):
    """What the text around a clause shows: who is spoken of, and whether the writer is."""

    relative: str | None
    is_personal: bool


def find_tie(low: str, mention: Mention, clause: Clause, setting: Setting) -> Tie | None:
    if mention.role == "hint":
        return None
    origin = max(clause.start, mention.start - _REACH)
    before = low[origin : mention.start]
    after = low[mention.end : min(clause.end, mention.end + _REACH)]
    if mention.role == "admission":
        return Tie("i", mention.start, said=True)
    if mention.role != "deed":
        if _WORK_ON_IT.match(after) and not _PHRASE_ENDS.match(after):
            return None
        if tie := _taken_for_granted(mention, before, after, clause, setting):
            return tie._replace(start=origin + tie.start)
    subject = _subject(low, origin, mention.start, clause, setting)
    if subject is None:
        if low.endswith("if ", clause.joint, clause.start):
            return None
        is_implied = not clause.asks and _is_implied(mention, before, after, setting)
        return Tie("i", mention.start, said=True) if is_implied else None
    who, gap = subject
    return Tie(who, mention.start, said=True) if _is_said_of(mention, gap, after) else None


def _taken_for_granted(
    mention: Mention, before: str, after: str, clause: Clause, setting: Setting
) -> Tie | None:
    """A tie made within the noun phrase. Its `start` counts from the start of `before`."""
    is_trait = mention.role == "trait"
    ends = bool(_PHRASE_ENDS.match(after))
    person = _A_PERSON.match(after) if is_trait else None
    if (owned := _OWNED.search(before)) and not re.search(rf"\b{PET}\b", owned["between"]):
        owner = owned["owner"].removesuffix("'s").removesuffix("'")
        who = {"my": "i", "our": "i", "his": setting.relative, "her": setting.relative}.get(owner, owner)
        has_verb = re.search(rf"\b{KIN} |\w(?:s|ed) \Z", owned["between"])
        if who and person and re.fullmatch(KIN, person["person"]) and not has_verb:
            return Tie(f"my {person['person']}", len(before), describes_a_person=True)
        if is_trait:
            ends = bool(re.match(rf" {ATTACHED}\b", after))
        if who and not has_verb and (ends or mention.role in ("condition", "remedy")):
            return Tie(who, owned.start())
    if mention.role in ("belonging", "practice") or not (ends or _A_PERSON.match(after)):
        return None
    if _CLAIMED_AFTERWARDS.match(after):
        return Tie("i", len(before))
    if role := _IN_THE_ROLE.search(before):
        fits = is_trait or re.search(r"\b(?:with|on|who)\b", role[0]) or re.match(rf" {PERSON}\b", after)
        if fits and (setting.is_personal or (role.start() == 0 and not clause.asks)):
            return Tie("i", len(before))
    if described := _DESCRIBED.search(before):
        who = "i" if described["who"].startswith("someone") else described["who"]
        return Tie(who, len(before))
    if clause.asks and _MEANWHILE.search(before) and re.search(rf"\b{WRITER}\b", before):
        return Tie("i", len(before))
    return None


def _subject(
    low: str, origin: int, end: int, clause: Clause, setting: Setting
) -> tuple[str, str] | None:
    """The person of whom something is last asserted, and the words from there to `end`."""
    for match in reversed(list(_SUBJECT.finditer(low, origin, end))):
        lead = low[max(0, match.start() - 12) : match.start()]
        if _INDEFINITE.search(lead) and re.fullmatch(KIN, match[0]):
            continue  # "I'm a single mum"
        asked = match.start() > clause.start and _NOT_ASSERTED.search(lead)
        if asked or (lead.endswith("if ") and _SUPPOSED.match(low, match.end())):
            return None
        is_object = clause.asks and match[0].startswith(("my", "our"))
        if is_object and not re.match(r"'s | (?:\w+ )?(?:is|has|was|had|takes)\b", low[match.end() : end]):
            continue
        who = setting.relative if match["pronoun"] else match[0]
        if who:
            gap = low[match.end() : end]
            return ("i" if re.fullmatch(WRITER, who) else who), {"im": "'m", "ive": "'ve"}.get(who, "") + gap
    if clause.borrows and origin == clause.start:
        who = setting.relative if clause.subject in ("he", "she", "they") else clause.subject
        return (who, f" {low[origin:end].removeprefix('who ')}") if who else None
    return None


def _is_said_of(mention: Mention, gap: str, after: str) -> bool:
    """Whether the words between a subject and a term make the term true of that subject."""
    ends = bool(_PHRASE_ENDS.match(after))
    match mention.role:
        case "deed":
            return bool(_DOES.fullmatch(gap) or _IS.fullmatch(gap))
        case "trait":
            is_whole = ends or bool(_A_PERSON.match(after))
            return is_whole and bool(_IS.fullmatch(gap)) and not _FIGURATIVE.match(after)
        case "belonging":
            return ends and bool(_HAS.fullmatch(gap))
        case "practice":
            return ends and bool(_ATTENDS.fullmatch(gap))
    if re.fullmatch(r"(?:'m|'s| am| is) (?:an?|so|a bit|a little) ", gap) and not _A_PERSON.match(after):
        return False  # "I'm a Cancer", "I'm so OCD"
    if re.search(r"\b(?:nearly|almost) had an? \Z", gap):
        return False
    return bool(_HAS.fullmatch(gap)) or not (_AT_A_DISTANCE.search(gap) or _NOT_A_PERSON.search(gap))


def _is_implied(mention: Mention, before: str, after: str, setting: Setting) -> bool:
    """Whether a statement that names no person is about the writer all the same."""
    if _AT_A_DISTANCE.search(before) or _NOT_A_PERSON.search(before):
        return False
    unspoken = bool(_UNSPOKEN_SUBJECT.match(before))
    match mention.role:
        case "deed":
            return bool(_DOES.fullmatch(f" {before}")) and (not before or unspoken or len(before) < 12) or before.endswith(("doctor ", "gp "))
        case "trait":
            is_label = re.fullmatch(rf"(?: {MODIFIER}?{PERSON})?", after) and len(before.split()) < 4
            is_label = is_label and not re.search(rf"\b{AUXILIARY}\b|'s\b|\bthe\b", before)
            return bool(is_label or (unspoken and _PHRASE_ENDS.match(after)))
        case "condition" | "remedy":
            return unspoken or bool(re.match(rf"(?: {PERSON})? here\b", after) or _ME.search(f"{before} {after}"))
    return False
