"""Quotations and dictated words, which are taken first so that nothing is read out of them."""

import re
from collections.abc import Iterator

from inglenook.actions.arguments.choices import named_options
from inglenook.actions.arguments.fields import WORDED, Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.actions.arguments.suiting import QUERY, fit_of_lead
from inglenook.actions.arguments.typed import naming, role_fit
from inglenook.tailor.style.prose import any_of

_MESSAGE = any_of("message|body|text|content|notes?|memo|comments?|caption|instructions?")
_HEADING = any_of("title|subject|name|label|summary|topic|task|reminder|text|message|description")
# Words that introduce a value, the fields that they suit, and whether it runs to the very end.
_INTRODUCTIONS = [
    (re.compile(rf"(?i)\b(?:{cue})[:,]? (?!['\"“])"), suits, is_message)
    for cue, suits, is_message in [
        (
            r"(?:saying|say(?<!you say)|says|that reads|(?:tell|telling) (?:him|her|"
            r"them))(?: that)?",
            _MESSAGE,
            True,
        ),
        (
            r"(?:text|tell|message|email|let|notify) (?:\S+ ){1,4}?(?:know(?: that)?|that)",
            _MESSAGE,
            True,
        ),
        (r"(?:message|body|note|memo|comment)(?=:| is\b)(?: is)?", _MESSAGE, True),
        (r"(?<=\w)(?=: )(?<!subject)(?<!title)(?<!\bcc)(?<!\bto)", _MESSAGE, True),
        (r"(?<=\w)(?=: )(?<!\bcc)(?<!\bto)", any_of("task|title|text|summary"), False),
        (r"(?:task|to-?do|note) to", _HEADING, False),
        (
            r"called|named|titled|entitled|labell?ed|(?:subject|title)(?: line)?(?: is| of| to)?",
            _HEADING,
            False,
        ),
        (
            r"remind (?:me|us)(?: \S+){0,5}? (?:to|about|that)|reminder(?: \S+){0,5}? to",
            _HEADING,
            False,
        ),
    ]
]
_SENTENCE_END = re.compile(r"(?<!\b[DMS][rst])(?<!Mrs)[.!?](?: |\Z)|\Z")
_HEADING_END = re.compile(
    r"(?i)[,;]| and (?=\w+ (?:it|them|him|her)\b|say|tell)| (?:saying|with (?:the|a) \w+ ['\"“])"
)


def fill_dictated(form: Form, passage: Passage) -> None:
    scored = []
    for field in form.open(*WORDED):
        for quote in passage.quotes:
            cues = (suits for cue, suits, _ in _INTRODUCTIONS if _introduces(cue, quote, passage))
            score = naming(field, quote, passage) + role_fit(field, quote, passage)
            score += 1.5 * any(suits.search(field.name) for suits in cues)
            score += (field.sort == "text") + 0.5 * bool(QUERY.search(field.name))
            scored.append((score + 0.6 * field.is_required, field, quote))
        scored += [(score, field, tail) for score, tail in _tails(field, form, passage)]
    for score, field, mention in sorted(scored, key=lambda each: -each[0]):
        is_open = field in form.open() or field.is_list
        if score >= 0.5 and is_open and not mention.overlaps(form.spent):
            form.take(field, mention, passage)


def _introduces(cue: re.Pattern[str], quote: Mention, passage: Passage) -> bool:
    lead = passage.before(quote)[:-1]
    return any(match.end() == len(lead) for match in cue.finditer(lead))


def _tails(field: Field, form: Form, passage: Passage) -> Iterator[tuple[float, Mention]]:
    for cue, suits, is_message in _INTRODUCTIONS:
        match = cue.search(passage.text) if suits.search(field.name) else None
        if not match or Mention(match.start(), match.end() + 1, "cue").overlaps(passage.quotes):
            continue
        start, end = match.end(), len(passage.text.rstrip(" ."))
        if not is_message:
            stops = [it.search(passage.text, start) for it in (_SENTENCE_END, _HEADING_END)]
            end = min(stop.start() for stop in stops if stop)
            end = _before_other_values(Mention(start, end, "tail"), form, passage)
        if start < end:
            is_named = stem(match[0].split()[0]) in field.words
            yield (
                1 + is_named + 0.6 * field.is_required + 0.3 * (field.sort == "text"),
                Mention(start, end, "tail"),
            )


def _before_other_values(tail: Mention, form: Form, passage: Passage) -> int:
    sorts = {each.sort for each in form.fields}
    others = [
        it
        for it in passage.typed
        if it.sort in ("date", "time", "hour", "soon", "period")
        and sorts & {"date", "time", "datetime"}
    ]
    others += [
        it for it in passage.typed if it.sort in sorts and (it.sort != "number" or it.measure)
    ]
    for field in form.open("choice"):
        others += [
            it
            for it in named_options(field, passage)
            if it.sort != "lack"
            and (naming(field, it, passage) or passage.said(it).lower().startswith("every"))
        ]
    leads = re.finditer(
        r" (?:in|at|with|for|to|on|under) (?:the |my )?(?=(?:\w+ (\w+))?)",
        passage.text,
    )
    for lead in leads:
        names_a_field = lead[1] and any(
            stem(lead[1]) in each.words for each in form.fields if each.sort != "text"
        )
        onward = Mention(lead.end(), lead.end() + 1, "name")
        is_a_party = passage.said(onward).isupper() and any(
            fit_of_lead(it, onward, passage) for it in form.fields
        )
        if (
            names_a_field
            or is_a_party
            or (
                passage.text[lead.end() : lead.end() + 1].isupper()
                and sorts & {"person", "place", "path"}
            )
        ):
            others.append(Mention(lead.start(), lead.end(), "lead"))
    end = min([tail.end, *(each.start for each in others if each.start > tail.start)])
    kept = re.sub(
        r"(?i)(?: +(?:the|on|at|by|for|in|with|from|and|a|due|to|as|starting|please))* *\Z",
        "",
        passage.text[tail.start : end],
    )
    return tail.start + len(kept)
