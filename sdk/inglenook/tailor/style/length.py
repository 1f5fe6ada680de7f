"""Shortening an answer by leaving sentences out. What stays is word for word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from inglenook.detect.words import FUNCTION_WORDS, words
from inglenook.tailor.style.cautions import is_warning
from inglenook.tailor.style.letters import find_frame
from inglenook.tailor.style.lines import Line, join_lines, split_lines
from inglenook.tailor.style.prose import any_of, whole_sentences

_SENTENCES_FOR = {"short": 3, "bare": 2}
_SENTENCES_IN_PARAGRAPH = 5
_ALREADY_SHORT_WORDS = 30
# The most sentences that one may pull in because it leans on them.
_LONGEST_CHAIN = 3

_PLEASANTRY = re.compile(
    r"(?i)\W{0,3}(?:(?:(?:sure(?: thing)?|certainly|of course|absolutely|no problem|okay|hi there|"
    r"hello(?: there)?|ah|oh)[,!.]* ?)?(?:"
    r"(?:(?:that|this)(?:['’]s| is) |what )?(?:an? )?(?:really |very )?(?:great|good|excellent|"
    r"interesting|fantastic|wonderful|fascinating) (?:question|choice|idea|topic)[^,:;—–]{0,20}|"
    r"(?:i(?:['’]d|['’]m| would| am) )?(?:be )?(?:happy|glad|delighted) (?:to (?:help|explain|"
    r"assist)|you asked)[^:]{0,30}|i can (?:\w+ )?help[^:]{0,20}|thanks? (?:you )?for "
    r"(?:asking|(?:your|the) question)|let(?:['’]s| me) (?:dive|break|explain|walk)[^:]{0,30}|"
    r"(?:i )?hope (?:this|that|these|it|you)\b.{0,80}|(?:please |"
    r"just )?(?:let me know|feel free to "
    r"(?:ask|reach|let)|don['’]t hesitate).{0,100}|if you (?:have|need|want|['’]d like) .{0,60}"
    r"(?:let me know|ask|feel free).{0,40}|(?:would you like|do you want|want) (?:me to|to know|"
    r"more).{0,100}|is there anything else.{0,60}|(?:good|best of) luck.{0,30}|happy \w+ing|"
    r"enjoy(?: your \w+)?|have fun|you['’]ve got this)?)\W*\Z"
)
_WARNING = any_of(
    r"warning|caution|danger\w*|careful|beware|never|do not|must not|unsafe|safety|toxic|poison\w*",
    r"fatal|deadly|overdose|emergency|allerg\w+|hazard\w*|flammable|electric shock|choking|911|999",
    r"(?:see|call|consult|contact|ask|tell) (?:a|an|your) (?:doctor|gp|vet|pharmacist|ambulance)",
    r"seek (?:\w+ )?(?:help|care|advice|attention)|irreversibl\w+|cannot be undone|back up",
    r"don['’]t (?:mix|exceed|take|touch|leave|give|drive)|permanently|injur\w+|burns|risk of",
    r"(?:turn|switch|shut) off the (?:power|gas|mains|water)|unplug|"
    r"wear (?:\w+ )?(?:gloves|goggles)",
)
_IN_ORDER = re.compile(
    r"(?i)(?:first(?:ly)?,|second(?:ly)?,|third(?:ly)?,|next,|then\b|finally|lastly|after that|"
    r"(?:start|begin|finish) (?:by|with))"
)
_ACTION = re.compile(
    r"(?i)(?:(?:first|next|now) )?(?:add|attach|bake|boil|bring|chop|click|close|combine|connect|"
    r"cook|cover|cut|drain|enter|fold|fry|heat|hold|insert|install|loosen|lower|mix|"
    r"open|peel|place|"
    r"plug|pour|preheat|press|remove|restart|rinse|roast|select|serve|simmer|slice|stir|tap|"
    r"tighten|toss|type|unscrew|whisk|wipe) "
)
_LEANS_BACK = re.compile(
    r"(?:This|That|These|Those|It|Its|They|Their|He|She|Such|However|But|So|Therefore|Thus|Instead|"
    r"Otherwise|Then|As a result|Both)\b"
)
_ASIDE = any_of(
    r"for (?:example|instance)|interestingly|incidentally|historically|fun fact|by the way",
    r"in (?:other words|summary|short|conclusion)|to sum up|overall|as you (?:may|might) know",
    r"there are (?:many|several|a few|a number)|many people (?:wonder|ask)|it depends",
)


@dataclass(slots=True, eq=False)
class _Sentence:
    """One that `introduces` (a heading, a line that ends in a colon) is not kept for itself."""

    text: str
    line: int
    essential: bool = False
    counts: bool = True
    introduces: bool = False
    leans_on: "_Sentence | None" = None
    kept: bool = False


def without_pleasantries(text: str) -> str:
    return _cut(text, None, "sentence", "", strict=False)


def shorten(text: str, limit: str, message: str) -> str:
    """`limit` is "short", "bare", or a count of a measure, such as "2 sentence" or "50 word"."""
    if limit in _SENTENCES_FOR:
        is_short = limit == "short" and len(text.split()) <= _ALREADY_SHORT_WORDS
        budget = None if is_short else _SENTENCES_FOR[limit]
        return _cut(text, budget, "sentence", message, strict=False)
    count, measure = limit.split()
    if measure != "paragraph":
        return _cut(text, int(count), measure, message, strict=True)
    if len(re.split(r"\n\s*\n", text.strip())) <= int(count):
        return without_pleasantries(text)
    cut = _cut(text, int(count) * _SENTENCES_IN_PARAGRAPH, "sentence", message, strict=True)
    return _in_paragraphs(cut, int(count))


def _in_paragraphs(text: str, most: int) -> str:
    lines = [line for line in split_lines(text) if line.kind != "blank"]
    if any(line.kind != "prose" for line in lines) or find_frame(lines) != (None, None):
        return text
    bodies = [line.body.rstrip() for line in lines]
    return "\n\n".join([*bodies[: most - 1], " ".join(bodies[most - 1 :])]).rstrip()


def _cut(text: str, budget: int | None, measure: str, message: str, *, strict: bool) -> str:
    """Only a `strict` limit, one that the user put in figures, cuts into a list or a letter."""
    lines = split_lines(text)
    greeting, closing = find_frame(lines)
    is_letter = greeting is not None or closing is not None
    body = range(0 if greeting is None else greeting + 1, closing or len(lines))
    every = list(_sentences(lines, body, strict=strict))
    # In a letter, "let me know" is the user's own request to the reader.
    sentences = [each for each in every if is_letter or not _is_pleasantry(each)]
    _mark_steps(sentences)
    if budget is None or (is_letter and not strict):
        for sentence in sentences:
            sentence.kept = True
    else:
        _choose(sentences, budget, measure, message)
    kept = [sentence for sentence in every if sentence.kept]
    return text if len(kept) in (0, len(every)) else _rebuilt(lines, kept)


def _is_pleasantry(sentence: _Sentence) -> bool:
    text = sentence.text.strip()
    return not sentence.essential and len(text) < 200 and bool(_PLEASANTRY.match(text))


def _sentences(lines: list[Line], body: range, *, strict: bool) -> Iterator[_Sentence]:
    introduction: _Sentence | None = None
    for at, line in enumerate(lines):
        if line.kind == "blank":
            continue
        if line.kind in ("code", "step") or at not in body:
            counts = line.kind == "step"
            yield _Sentence(line.body, at, essential=True, counts=counts, leans_on=introduction)
            continue
        previous = None
        for text in whole_sentences(line.body):
            sentence = _Sentence(text, at, counts=line.kind != "heading", leans_on=introduction)
            opens_item = line.kind == "bullet" and not previous
            sentence.essential = bool(
                _WARNING.search(text)
                or is_warning(text)
                or "`" in text
                or (opens_item and not strict)
            )
            sentence.introduces = line.kind == "heading" or text.rstrip("* \r").endswith(":")
            if previous and (line.kind == "bullet" or _LEANS_BACK.match(text)):
                sentence.leans_on = previous
            if not _is_pleasantry(sentence):
                previous = sentence
            yield sentence
        if previous and previous.introduces:
            previous.counts = False
            previous.leans_on = None
            introduction = previous
        elif line.kind == "prose":
            introduction = None


def _mark_steps(sentences: list[_Sentence]) -> None:
    steps = [each for each in sentences if _IN_ORDER.match(each.text) or _ACTION.match(each.text)]
    for step in steps if len(steps) > 1 else ():
        step.essential = True


def _choose(sentences: list[_Sentence], budget: int, measure: str, message: str) -> None:
    def cost(chain: list[_Sentence]) -> int:
        counted = [each for each in chain if each.counts]
        return (
            sum(len(each.text.split()) for each in counted) if measure == "word" else len(counted)
        )

    def keep(chain: list[_Sentence]) -> int:
        for each in chain:
            each.kept = True
        return cost(chain)

    if cost(sentences) <= budget:
        keep(sentences)
        return
    ranked = _ranked([each for each in sentences if each.counts], message)
    # The best sentence is the answer itself, so it stays even when the essentials fill the budget.
    for sentence in [*ranked[:1], *(each for each in sentences if each.essential)]:
        budget -= keep(_chain(sentence))
    for sentence in ranked:
        chain = _chain(sentence)
        if len(chain) <= _LONGEST_CHAIN and cost(chain) <= budget:
            budget -= keep(chain)


def _chain(sentence: _Sentence) -> list[_Sentence]:
    """The sentence and those it leans on, as far as they are still to be kept."""
    chain: list[_Sentence] = []
    link: _Sentence | None = sentence
    while link and not link.kept and len(chain) <= _LONGEST_CHAIN:
        chain.append(link)
        link = link.leans_on
    return chain


def _ranked(sentences: list[_Sentence], message: str) -> list[_Sentence]:
    asked = set(words(message)) - FUNCTION_WORDS

    def worth(position: int) -> float:
        sentence = sentences[position]
        relevance = len(asked.intersection(words(sentence.text))) / (len(asked) or 1)
        specific = bool(re.search(r"\d|\[|://|\bbecause\b", sentence.text))
        aside = bool(_ASIDE.search(sentence.text)) or sentence.text.rstrip().endswith("?")
        leans = sentence.leans_on is not None and not sentence.leans_on.introduces
        return 2 / (1 + position) + 0.6 * relevance + 0.3 * specific - 2 * aside - 0.2 * leans

    return [sentences[at] for at in sorted(range(len(sentences)), key=worth, reverse=True)]


def _rebuilt(lines: list[Line], kept: list[_Sentence]) -> str:
    by_line: dict[int, list[str]] = defaultdict(list)
    for sentence in kept:
        by_line[sentence.line].append(sentence.text)
    result: list[Line] = []
    for at, line in enumerate(lines):
        if at in by_line:
            body = "".join(by_line[at])
            result.append(line if body == line.body else line._replace(body=body.rstrip()))
        elif line.kind == "blank" and result and result[-1].kind != "blank":
            result.append(line)
    return join_lines(result[:-1] if result[-1].kind == "blank" else result)
