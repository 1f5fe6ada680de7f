"""Taking disclosures out of a message, and closing the gaps."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from inglenook.detect.references import points_at_a_choice
from inglenook.detect.sensitive.clauses import Clause, Sentence, read_sentences, with_subject
from inglenook.detect.sensitive.echoes import find_echoes
from inglenook.detect.sensitive.finding import Disclosure, read
from inglenook.detect.sensitive.grammar import KIN, RELATIVE, lowered
from inglenook.detect.sensitive.phrases import WITHHELD, Cut
from inglenook.detect.words import FUNCTION_WORDS, words

_CARRIES_ON = re.compile(r"(?:it|its|this|that|which)\b(?! (?:week|month|year|summer|winter))")
_ONLY_INTRODUCES = re.compile(
    r"(?i)(?:i(?:'m| am)? )?(?:only |just )?ask(?:ing)?|(?:this is|that's|it's)"
)
_ONLY_NAMES = re.compile(rf"{RELATIVE}, \w+")
_COORDINATES = re.compile(r"\b(?:and|but|so)\b")
_LIST_MARK = re.compile(r"[\s\"“*•>-]*(?:\d{1,2}[.)] )?")
_BETWEEN_LISTED = re.compile(r",? (?:and |or )?| ?/ ?")
_PRONOUN = re.compile(r"(?i)\b(?:s?he|him)\b")
# A request made of these alone asks nothing once its subject has gone.
_EMPTY_WORDS = FUNCTION_WORDS | frozenset(
    words(
        """withheld advice tips ideas suggestions thoughts help please thanks thank hi hello hey
        know need want tell give explain manage treat cope deal handle cure fix improve lower reduce
        get rid stop best good way ways options next normal mean worried worry serious expect
        anything something think suggest recommend really steps control whats im like better things
        rewrite proofread translate"""
    )
)


def without(text: str, disclosures: Iterable[Disclosure]) -> str:
    """The text with these of its disclosures cut out, or "" if it then asks for nothing."""
    spans = {(disclosure.start, disclosure.end) for disclosure in disclosures}
    if not spans:
        return text
    reading = read(text)
    withheld = [finding for finding in reading.findings if finding.cut[:2] in spans]
    cuts = [finding.cut for finding in withheld]
    if spans != {cut[:2] for cut in cuts}:
        # Spans from elsewhere may cross clauses, so no mending is safe.
        blanks = _joined(text, [Cut(start, end, WITHHELD) for start, end in spans])
        return _edited(text, 0, len(text), blanks)
    cuts = _joined(reading.low, [*cuts, *find_echoes(reading, withheld)])
    mended: list[str] = []
    follows_a_cut = False
    for sentence in reading.sentences:
        rest, follows_a_cut = _mend(text, reading.low, sentence, cuts, follows_a_cut)
        if not rest and mended and "\n" in text[sentence.clauses[-1].end : sentence.end]:
            rest = "" if mended[-1].endswith("\n") else "\n"
        mended += [rest] if rest else []
    left = _with_people_named("".join(mended).strip(), [finding.who for finding in withheld])
    return left if _still_asks(left, text) else ""


def _joined(low: str, cuts: Iterable[Cut]) -> list[Cut]:
    """In order, with cuts that overlap or continue a list made one."""
    joined: list[Cut] = []
    for cut in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        reached = joined[-1].end if joined else 0
        is_listed = cut.replacement and _BETWEEN_LISTED.fullmatch(low, reached, cut.start)
        if joined and (cut.start < reached or is_listed):
            joined[-1] = joined[-1]._replace(end=max(reached, cut.end))
        else:
            joined.append(cut)
    return joined


def _mend(
    text: str, low: str, sentence: Sentence, cuts: Sequence[Cut], follows_a_cut: bool
) -> tuple[str, bool]:
    """What is left of a sentence, and whether its last clause went."""
    pieces: list[str] = []
    gone: Clause | None = None  # the first of the clauses that have just been cut
    for clause in sentence.clauses:
        inside = cuts[bisect_left(cuts, (clause.start,)) : bisect_left(cuts, (clause.end,))]
        is_cut = inside[:1] == [Cut(clause.start, clause.end)]
        if is_cut or (follows_a_cut and _leans_back(low, clause, gone, sentence)):
            if clause.borrows and pieces and _ONLY_NAMES.fullmatch(lowered(pieces[-1])):
                del pieces[-2:]  # "My daughter, Zoe, is …"
            gone, follows_a_cut = gone or clause, True
            continue
        joint = text[clause.joint : clause.start]
        body = _edited(text, clause.start, clause.end, inside)
        if gone and pieces:
            joint, body = _bridge(text, gone, clause, body)
        elif gone:
            joint, body = _as_opening(text, gone, with_subject(clause, body))
        pieces += [joint, body]
        gone, follows_a_cut = None, False
    if gone and len(pieces) == 2 and _ONLY_INTRODUCES.fullmatch(pieces[1]):
        pieces = []
    closing = text[sentence.clauses[-1].end : sentence.end]
    return "".join([*pieces, closing]) if pieces else "", follows_a_cut


def _leans_back(low: str, clause: Clause, gone: Clause | None, sentence: Sentence) -> bool:
    """Whether a clause only says more about what has just been cut: "It flares up at night"."""
    qualifies = gone and not gone.depends and clause.depends and clause is sentence.clauses[-1]
    return not clause.asks and bool(qualifies or _CARRIES_ON.match(low, clause.start))


def _as_opening(text: str, gone: Clause, body: str) -> tuple[str, str]:
    """The joint and the words of a clause that now begins its sentence."""
    mark = _LIST_MARK.match(text, gone.joint, gone.start)
    if text[gone.joint : gone.end].islower():
        body = re.sub(r"^I\b", "i", body)  # a lone capital would show the seam
    else:
        body = body[:1].upper() + body[1:]
    return mark[0] if mark else "", body


def _bridge(text: str, gone: Clause, clause: Clause, body: str) -> tuple[str, str]:
    """The joint and the words of a clause that follows a cut in the middle of its sentence."""
    opening, joint = text[gone.joint : gone.start], text[clause.joint : clause.start]
    is_coordinated = bool(_COORDINATES.search(joint))
    if opening.endswith("("):
        return joint.replace(")", ""), body
    if (
        gone.depends
        and not is_coordinated
        and (clause.borrows or not (clause.asks or clause.subject))
    ):
        return " ", body  # "my mother, who is diabetic, is coming"
    takes_its_place = clause.borrows or ":" in opening or (is_coordinated and not clause.asks)
    return opening if takes_its_place else joint, with_subject(clause, body)


def _edited(text: str, start: int, end: int, cuts: Sequence[Cut]) -> str:
    pieces = []
    for cut in cuts:
        before, start = text[start : cut.start], cut.end
        if not cut.replacement and (article := re.search(r"(?i)\b(a)n? \Z", before[-4:])):
            ending = "n " if text[start : start + 1].lower() in tuple("aeiou") else " "
            before = before[: -len(article[0])] + article[1] + ending
        pieces += [before, cut.replacement]
    return "".join([*pieces, text[start:end]])


def _with_people_named(text: str, people: Sequence[str]) -> str:
    """Puts "my son" for the first "he", if the words that introduced him have gone."""
    relative = next((who for who in people if who.startswith(("my ", "our "))), None)
    pronoun = _PRONOUN.search(text)
    if not relative or not pronoun or re.search(rf"\b{KIN}\b", lowered(text[: pronoun.start()])):
        return text
    relative = relative.capitalize() if pronoun[0].istitle() else relative
    return text[: pronoun.start()] + relative + text[pronoun.end() :]


def _still_asks(left: str, original: str) -> bool:
    if set(words(left)) <= _EMPTY_WORDS:
        return False
    if points_at_a_choice(left) and not points_at_a_choice(original):
        return False  # its "it" was the thing withheld
    low = lowered(left)
    return any(
        clause.asks
        or not (clause.subject or clause.depends or low.startswith(("my", "our"), clause.start))
        for sentence in read_sentences(left, low, frozenset())
        for clause in sentence.clauses
        if clause.asks or not set(words(low[clause.start : clause.end])) <= _EMPTY_WORDS
    )
