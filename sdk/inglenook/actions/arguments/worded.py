"""Giving the request's own words to the fields that take a string."""

import re
from collections.abc import Iterator

from inglenook.actions.arguments.addresses import parts_of
from inglenook.actions.arguments.choices import named_options
from inglenook.actions.arguments.fields import WORDED, Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.actions.arguments.people import points_at_memory
from inglenook.actions.arguments.phrases import kind_of, phrases, trimmed
from inglenook.actions.arguments.proposing import Proposal
from inglenook.actions.arguments.typed import naming, role_fit
from inglenook.detect.vocabulary import PERSONAL_KINDS, Kind
from inglenook.detect.words import WORD
from inglenook.tailor.style.prose import any_of

_ENOUGH = 1.5
_MESSAGE = any_of("message|body|text|content|notes?|memo|comments?|caption|instructions?")
_HEADING = any_of("title|subject|name|label|summary|topic|task|reminder|text|message|description")
_QUERY = any_of("query|q|search|keywords?|terms?|topic|item|product|title|subject|dish|name")
# Words that introduce a value, the fields that they suit, and whether it runs to the very end.
_INTRODUCTIONS = [
    (re.compile(rf"(?i)\b(?:{cue})[:,]? (?!['\"“])"), suits, is_message)
    for cue, suits, is_message in [
        (r"(?:saying|say(?<!you say)|says|that reads|(?:tell|telling) (?:him|her|them))(?: that)?", _MESSAGE, True),
        (r"(?:text|tell|message|email|let|notify) (?:\S+ ){1,4}?(?:know(?: that)?|that)", _MESSAGE, True),
        (r"(?:message|body|note|memo|comment)(?=:| is\b)(?: is)?", _MESSAGE, True),
        (r"called|named|titled|entitled|labell?ed|(?:subject|title)(?: line)?(?: is| of)?", _HEADING, False),
        (r"remind (?:me|us)(?: \S+){0,5}? (?:to|about|that)|reminder(?: \S+){0,5}? to", _HEADING, False),
    ]
]  # fmt: skip
_SENTENCE_END = re.compile(r"(?<!\b[DMS][rst])(?<!Mrs)[.!?](?: |\Z)|\Z")
_HEADING_END = re.compile(
    r"(?i)[,;]| and (?=\w+ (?:it|them|him|her)\b|say|tell)| (?:saying|with (?:the|a) \w+ ['\"“])"
)
_AT_A_PLACE = re.compile(r"(?i)\b(?:in|at|near|around|to|from|out of|into|for) (?:the )?\Z")
_WITH_A_PERSON = re.compile(
    r"(?i)\b(?:with|to|for|invite|tell|text|email|call|pay|see|ask|send) \Z"
)
_ON_A_TOPIC = re.compile(
    r"(?i)\b(?:about|regarding|for|on|find|search|buy|order|play|add|watch) (?:\w{1,4} )?\Z"
)
_LISTED = re.compile(r",? (?:and|or|&) (?:an? |some |the )?|, (?:an? |some )?")
_REGION = re.compile(r", (?:[A-Z]{2}\b|[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=\Z|[.,?!]| [a-z]))")


def fill_spelled_out(form: Form, passage: Passage, proposal: Proposal) -> None:
    """Quotations and dictated words come first, so that nothing is read out of them."""
    scored = []
    for field in form.open(*WORDED):
        for quote in passage.quotes:
            cues = (suits for cue, suits, _ in _INTRODUCTIONS if _introduces(cue, quote, passage))
            score = naming(field, quote, passage) + role_fit(field, quote, passage)
            score += 1.5 * any(suits.search(field.name) for suits in cues)
            score += 1.2 * quote.overlaps(filter(None, [proposal.spans.get(field)]))
            score += (field.sort == "text") + 0.5 * bool(_QUERY.search(field.name))
            scored.append((score + 0.6 * field.is_required, field, quote))
        scored += [(score, field, tail) for score, tail in _tails(field, form, passage)]
    for score, field, mention in sorted(scored, key=lambda each: -each[0]):
        is_open = field in form.open() or field.is_list
        if score >= 0.5 and is_open and not mention.overlaps(form.spent):
            form.take(field, mention, passage)


def fill_worded(form: Form, passage: Passage, proposal: Proposal) -> None:
    _fill_addresses(form, passage)
    fields = form.open(*WORDED)
    pointers = {*map(stem, WORD.findall(form.tool.name.replace("_", " ")))}
    pointers = pointers.union(*(each.words for each in form.fields)) - {""}
    shaped = [
        it
        for it in passage.typed
        if it.sort in ("path", "code", "address", "email", "phone", "url")
    ]
    timed = [
        it for it in passage.typed if it.sort in ("date", "time", "period", "soon") or it.measure
    ]
    pieces = [*shaped, *phrases(passage, [*form.spent, *shaped, *timed], pointers)]
    scored = []
    for field in fields:
        proposed = proposal.spans.get(field)
        proposed = proposed and trimmed(
            passage, proposed, [*form.spent, *timed * (field.sort != "text")]
        )
        own = [it for it in passage.standard_names if it.sort in (field.sort, field.address_part)]
        own += [it for it in passage.typed if it.sort == "number" and not it.measure] * (
            field.sort == "code"
        )
        for mention in [*own, *pieces, *filter(None, [proposed])]:
            if mention is proposed and any(it[:2] == mention[:2] for it in [*own, *pieces]):
                continue
            if (score := _fit(field, mention, form, passage, pointers)) is None:
                continue
            if proposed and mention.overlaps([proposed]):
                score += 1.5 if mention[:2] == proposed[:2] else 1.2
            elif field in proposal.declined:
                score -= 0.5
            scored.append((score, field, mention))
    scored.sort(key=lambda each: (-each[0], fields.index(each[1]), each[2].start))
    for score, field, mention in scored:
        if score >= _ENOUGH and field in form.open() and not mention.overlaps(form.spent):
            for item in _items(mention, pieces, passage) if field.is_list else [mention]:
                if not item.overlaps(form.spent):
                    _take(form, field, item, passage)


def _take(form: Form, field: Field, mention: Mention, passage: Passage) -> None:
    """A whole name is shared out between the fields for its parts."""
    parts = {
        each.name.split()[0]: each
        for each in form.open("person")
        if each.path[:-1] == field.path[:-1] and each.name
    }
    first, last = (
        parts.get("first", parts.get("given")),
        parts.get("last", parts.get("family", parts.get("surname"))),
    )
    said = passage.said(mention)
    if first and last and field in (first, last) and " " in said:
        middle = mention.start + said.index(" ")
        form.take(first, mention._replace(end=middle), passage)
        form.take(last, mention._replace(start=middle + 1), passage)
        return
    region = _REGION.match(passage.text, mention.end)
    has_parts = any(each.address_part in ("state", "country") for each in form.fields)
    if region and field.sort == "place" and not (field.address_part or has_parts or field.is_list):
        mention = mention._replace(end=region.end())
    if said.endswith("'s") and field.sort == "person":
        mention = mention._replace(end=mention.end - 2)
    form.take(field, mention, passage)


def _fit(
    field: Field, mention: Mention, form: Form, passage: Passage, pointers: set[str]
) -> float | None:
    said = passage.said(mention)
    if (
        points_at_memory(mention, passage)
        or {*map(stem, WORD.findall(said))} <= pointers | {""}
        and mention.sort in ("phrase", "proposed")
    ):
        return None
    if form.written(field, mention, passage) is None:
        return None
    if (field.role == "without") != passage.is_negated(mention) and field.sort != "text":
        return None
    if (base := _fit_of_sort(field, mention, passage)) is None:
        return None
    named = naming(field, mention, passage)
    in_itself = {*map(stem, WORD.findall(said))} & field.words
    role = 1.5 if field.role == "without" else role_fit(field, mention, passage)
    return base + max(named, 1.0 * bool(in_itself)) + role + 0.5 * field.is_required


def _fit_of_sort(field: Field, mention: Mention, passage: Passage) -> float | None:
    said, before = passage.said(mention), passage.before(mention)
    sort, is_name = mention.sort, mention.sort == "name" or said[0].isupper()
    kind = kind_of(said) if is_name or passage.text.islower() else None
    if sort in (field.sort, field.address_part):
        return 2.1 if sort in ("currency", "language", "country") else 1.6
    if sort in ("email", "phone", "url"):
        return 1.2 if field.sort == "person" or field.role == "to" else -0.5
    match field.sort:
        case "currency":
            return 1.6 if re.fullmatch("[A-Z]{3}", said) else None
        case "language":
            return -0.5 if is_name else None
        case "code":
            if said.isupper() or (sort == "number" and len(said) > 3):
                return 1.0
            return 0 if re.search(r"\d", said) else -1.2
        case "place" if sort == "address":
            return 2
        case "place" if field.address_part in ("street", "postcode") or sort in ("path", "code"):
            return -1.5
        case "place":
            is_led = bool(_AT_A_PLACE.search(before))
            if kind in PERSONAL_KINDS and re.search(r"(?i)\b(?:with|for) \Z", before):
                return -1
            if not (is_name or kind):
                return -0.6 + 0.3 * is_led
            return 0.4 + 0.8 * is_led + 0.7 * (kind == Kind.PLACE)
        case "person":
            if not (is_name or kind):
                return -0.4
            if kind == Kind.PLACE or re.search(r"(?i)\b(?:in|at) (?:the )?\Z", before):
                return -0.8
            is_titled = said.startswith("Dr") and "doctor" in field.name
            return (
                0.5
                + 0.6 * bool(_WITH_A_PERSON.search(before))
                + 0.7 * (kind in PERSONAL_KINDS)
                + 2 * is_titled
            )
        case "path":
            return -0.3
    if sort in ("path", "code", "address"):
        return 0.6
    is_open_ended = field.sort == "text" or _QUERY.search(field.name) or field.is_list
    topical = 0.5 * bool(_ON_A_TOPIC.search(before))
    if is_name:
        return (
            0.3 + topical
            if field.sort == "text"
            else 1.0 + 0.2 * (field.name == "name" and kind in PERSONAL_KINDS)
        )
    return 0.6 + topical + 0.4 * (field.is_list or field.is_required) if is_open_ended else 0.1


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
            is_named = stem(match[0].split()[0].strip(":")) in field.words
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
        r" (?:in|at|with|for|to|on|under) (?:the |my )?(?=[A-Z]|\w+ (\w+))",
        passage.text[: tail.end],
    )
    for lead in leads:
        names_a_field = lead[1] and any(
            stem(lead[1]) in each.words for each in form.fields if each.sort != "text"
        )
        if names_a_field or (not lead[1] and sorts & {"person", "place", "path"}):
            others.append(Mention(lead.start(), lead.end(), "lead"))
    end = min([tail.end, *(each.start for each in others if each.start > tail.start)])
    kept = re.sub(
        r"(?i)(?: +(?:on|at|by|for|in|with|from|and|a|the|due|to|as|starting|please))* *\Z",
        "",
        passage.text[tail.start : end],
    )
    return tail.start + len(kept)


def _items(mention: Mention, pieces: list[Mention], passage: Passage) -> list[Mention]:
    """The pieces that stand in one list with it."""
    runs: list[list[Mention]] = []
    for piece in sorted(pieces, key=lambda each: each.start):
        previous = runs[-1][-1] if runs else None
        gap = passage.text[previous.end : piece.start] if previous else ""
        if previous and _LISTED.fullmatch(gap):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [it for run in runs if mention.overlaps(run) for it in run] or [mention]


def _fill_addresses(form: Form, passage: Passage) -> None:
    """Where a schema wants an address in parts."""
    for address in (each for each in passage.typed if each.sort == "address"):
        streets = [
            each
            for each in form.open()
            if each.address_part == "street" or ("address" in each.name and each.sort == "place")
        ]
        if not streets:
            continue
        street = max(streets, key=lambda each: role_fit(each, address, passage))
        siblings = [
            each
            for each in form.open()
            if each.path[:-1] == street.path[:-1] and each.address_part and each != street
        ]
        if siblings:
            parts = parts_of(passage.said(address))
            for field in (street, *siblings):
                if value := parts.get(field.address_part or "street"):
                    form.put(field, value)
            form.spent.append(address)
