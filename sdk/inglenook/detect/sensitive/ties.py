"""Whether a sensitive term is said of the writer or of someone close to them."""

import re
from typing import NamedTuple

from inglenook.detect.sensitive import frames
from inglenook.detect.sensitive.clauses import Clause
from inglenook.detect.sensitive.grammar import ATTACHED, KIN, PERSON, WRITER
from inglenook.detect.sensitive.terms import Mention
from inglenook.detect.sensitive.wordings import Role

_REACH = 120
_LEAD_CHARS = 12
_NEAR_WORDS = 6
_UNMARKED_CONTRACTIONS = {"im": "'m", "ive": "'ve"}


class Tie(NamedTuple):
    """`who` is the person as written, or "i". `start` is where the words for the thing begin.

    If `said`, the clause states the fact itself. Otherwise it takes it for granted: "my asthma".
    """

    who: str
    start: int
    said: bool = False
    describes_a_person: bool = False


class Setting(NamedTuple):
    """Who was last spoken of, whether the sentence names the writer, and whether it is one of the
    short remarks that lead up to a request, in which people leave out the "I"."""

    relative: str | None
    is_personal: bool
    is_preamble: bool


class _Place(NamedTuple):
    """A term's role, and the words of its clause on either side of it."""

    role: Role
    before: str
    after: str

    @property
    def ends_its_phrase(self) -> bool:
        """True of "a cold", but not of "a cold brew"."""
        return bool(frames.PHRASE_ENDS.match(self.after))

    @property
    def is_whole(self) -> bool:
        return self.ends_its_phrase or bool(frames.A_PERSON.match(self.after))


def find_tie(low: str, mention: Mention, clause: Clause, setting: Setting) -> Tie | None:
    if mention.role == "admission":
        return Tie("i", mention.start, said=True)
    origin = max(clause.start, mention.start - _REACH)
    after = low[mention.end : min(clause.end, mention.end + _REACH)]
    place = _Place(mention.role, low[origin : mention.start], after)
    if mention.role != "deed":
        if frames.WORK_ON_IT.match(after) and not place.ends_its_phrase:
            return None
        if tie := _owned(place, clause, setting):
            return tie._replace(start=origin + tie.start)
        if who := _taken_for_granted(place, clause, setting):
            return Tie(who, mention.start)
    if subject := _subject(low, origin, mention.start, clause, setting):
        who, gap = subject
        return Tie(who, mention.start, said=True) if _is_said(place, gap) else None
    is_stated = not clause.asks and not low.endswith("if ", clause.joint, clause.start)
    return Tie("i", mention.start, said=True) if is_stated and _is_implied(place, setting) else None


def _owned(place: _Place, clause: Clause, setting: Setting) -> Tie | None:
    """The tie that a possessive makes. Its `start` counts from the start of `place.before`."""
    owned = frames.OWNED.search(place.before)
    if not owned or frames.BREAKS_OWNERSHIP.search(owned["between"]):
        return None
    owner = owned["owner"].removesuffix("'s").removesuffix("'")
    who = setting.relative if owner in ("his", "her") else "i" if owner in ("my", "our") else owner
    if not who:
        return None
    match place.role:
        case "trait":
            person = frames.A_PERSON.match(place.after)
            if person and re.fullmatch(KIN, person["person"]):
                return Tie(f"my {person['person']}", len(place.before), describes_a_person=True)
            tells = bool(re.match(rf" {ATTACHED}\b", place.after))
        case "measure":
            is_watched = frames.WATCHED.search(place.before, 0, owned.start())
            tells = not clause.asks or bool(is_watched) or place.after.startswith((" of ", " is "))
        case "belonging" | "practice":
            tells = place.ends_its_phrase and not re.match(r" of (?!\W?\d)", place.after)
        case _:
            tells = True
    return Tie(who, owned.start()) if tells else None


def _taken_for_granted(place: _Place, clause: Clause, setting: Setting) -> str | None:
    """Whom a phrase such as "as a diabetic", "while on lithium" or "after Mass" is about."""
    role, before, after = place
    if not place.is_whole or role in ("belonging", "measure"):
        return None
    if role == "practice":
        return "i" if setting.is_personal and frames.AROUND.fullmatch(before) else None
    if frames.CLAIMED_AFTERWARDS.match(after) or frames.APPOSED.search(before):
        return "i"
    if capacity := frames.IN_THE_ROLE.search(before):
        describes = re.search(r"\b(?:with|on|who)\b", capacity[0]) or re.match(
            rf" {PERSON}\b", after
        )
        opens = capacity.start() == 0 and not clause.asks
        is_mine = setting.is_personal or setting.is_preamble or opens
        if is_mine and (role == "trait" or describes):
            return "i"
    if described := frames.DESCRIBED.search(before):
        return "i" if described["who"].startswith("someone") else described["who"]
    is_meanwhile = frames.MEANWHILE.search(before) and re.search(rf"\b{WRITER}\b", before)
    return "i" if clause.asks and is_meanwhile else None


def _subject(
    low: str, origin: int, end: int, clause: Clause, setting: Setting
) -> tuple[str, str] | None:
    """The person of whom something is last asserted, and the words from there to `end`."""
    for match in reversed(list(frames.SUBJECT.finditer(low, origin, end))):
        lead, gap = low[max(0, match.start() - _LEAD_CHARS) : match.start()], low[match.end() : end]
        if frames.INDEFINITE.search(lead) and re.fullmatch(KIN, match[0]):
            continue  # "I'm a single mum"
        is_asked = match.start() > clause.start and frames.NOT_ASSERTED.search(lead)
        if is_asked or (lead.endswith("if ") and frames.SUPPOSED.match(low, match.end())):
            return None
        if clause.asks and match[0].startswith(("my", "our")) and not frames.A_VERB.match(gap):
            continue  # "tell my boss about …"
        if who := _person(match[0], setting):
            return who, _UNMARKED_CONTRACTIONS.get(match[0], "") + gap
    if clause.borrows and origin == clause.start and (who := _person(clause.subject, setting)):
        return who, f" {low[origin:end].removeprefix('who ')}"
    return None


def _person(subject: str, setting: Setting) -> str | None:
    if subject in ("he", "she", "they"):
        return setting.relative
    return "i" if re.fullmatch(WRITER, subject) else subject


def _is_said(place: _Place, gap: str) -> bool:
    """Whether the words between a subject and a term make the term true of that subject."""
    is_distant = _is_distant(gap)
    match place.role:
        case "deed":
            is_near = len(gap.split()) <= _NEAR_WORDS and gap.endswith((" and ", " to ", "ly "))
            is_done = frames.DOES.fullmatch(gap) or frames.IS.fullmatch(gap)
            return bool(is_done) or (is_near and not is_distant)
        case "trait":
            is_literal = place.is_whole and not frames.FIGURATIVE.match(place.after)
            is_lived = frames.LIVES_BY.fullmatch(gap) and place.after.startswith((" diet", " life"))
            return bool(is_lived or (is_literal and frames.IS.fullmatch(gap)))
        case "belonging" | "measure":
            return place.ends_its_phrase and bool(frames.HAS.fullmatch(gap))
        case "practice":
            is_habit = frames.VISITS.fullmatch(gap) and frames.HABITUALLY.match(place.after)
            return bool(is_habit or (place.ends_its_phrase and frames.ATTENDS.fullmatch(gap)))
    if frames.EXAGGERATES.fullmatch(gap) and not frames.A_PERSON.match(place.after):
        return False
    if frames.HAS.fullmatch(gap):
        return place.ends_its_phrase or not is_distant
    return place.is_whole and not is_distant


def _is_implied(place: _Place, setting: Setting) -> bool:
    """Whether a statement that names no person is about the writer all the same."""
    role, before, after = place
    if _is_distant(before):
        return False
    rest, is_topical = f"{before} {after}", bool(frames.IS_TOPICAL.search(after))
    lacks_its_subject = bool(frames.UNSPOKEN_SUBJECT.match(before))
    is_at_home = frames.BLAMED.search(before) or re.match(rf" {KIN}\b(?<!s)", after)
    is_particular = not is_topical and bool(is_at_home or not frames.GENERALISES.search(rest))
    is_note = lacks_its_subject or (setting.is_preamble and is_particular)
    match role:
        case "deed":
            return is_note or before.endswith(("doctor ", "doc ", "gp "))
        case "trait":
            is_listed = before.endswith(", ") or (after.startswith(",") and not before)
            is_label = len(before.split()) < 4 and "the" not in before.split() and not is_listed
            return place.is_whole and is_note and (is_label or lacks_its_subject)
        case "condition" | "remedy":
            return place.is_whole and (is_note or (bool(frames.ME.search(rest)) and not is_topical))
    return False


def _is_distant(words: str) -> bool:
    return bool(frames.AT_A_DISTANCE.search(words) or frames.NOT_A_PERSON.search(words))
