"""Enums and booleans: set only where words name the option or the thing, or plainly mean it."""

import re
from collections.abc import Iterator

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention, apart
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.actions.arguments.phrases import GENERIC
from inglenook.actions.arguments.typed import naming, role_fit
from inglenook.actions.tools import spoken
from inglenook.detect.words import WORD
from inglenook.models import Models, load_embedder
from inglenook.tailor.style.prose import any_of, vocabulary

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# Conventions of schemas, which no similarity of words would reveal.
_MEANT_BY = {
    option: any_of(cue)
    for options, cue in {
        "celsius|metric|c|km|kilometers|kg": r"celsius|centigrade|metric|°c|kilomet\w+",
        "fahrenheit|imperial|f|mi|miles|lb|lbs": "fahrenheit|imperial|°f|miles",
        "once|one time|one off": "once(?! an? )|one[ -](?:time|off)",
        "daily": "(?:every|each) (?:day|morning|evening|night)|once a day",
        "weekly": r"(?:every|each) (?:week|\w{3,6}day)|once a week",
        "monthly": "(?:every|each|once a) month",
        "yearly|annually|annual": "(?:every|each|once a) year|yearly|annual(?:ly)?",
        "price asc|price low|price low to high|price": "cheapest|lowest price|least expensive",
        "price desc|price high|price high to low": "most expensive|highest price|priciest",
        "rating": "(?:best|top|highest)[ -](?:rated|reviewed)",
        "newest|date|recent|latest": "newest|latest|most recent",
        "asc|ascending": "ascending|(?:oldest|lowest|smallest) first",
        "desc|descending": "descending|(?:newest|highest|largest) first",
        "high|urgent": "urgent(?:ly)?|asap",
        "driving|car|drive": "by car|drive|driving",
        "walking|foot|walk": "on foot|walk|walking",
        "cycling|bicycling|bike|bicycle": "bike|bicycle|cycl(?:e|ed|ing)",
        "transit|public transport|public transit": r"public trans\w+|by (?:bus|train|metro)",
        "round trip|roundtrip|return": "round[ -]?trip|return (?:ticket|flight)",
        "vegetarian": "(?:don't|do not|never) eat meat|veggie",
        **{day[:3]: f"{day}s?" for day in _DAYS},
        "vegan": "plant[ -]based",
        "gluten free": "co?eliac|gluten[ -]intoleran\\w+",
    }.items()
    for option in options.split("|")
}
_SAYS_NOTHING = vocabulary("none other any all default unknown")
_CLIPPED = vocabulary("prod dev admin info docs pro auto min max temp config promo")
_HOW_OFTEN = any_of("(every \\w+|daily|weekly|monthly|yearly)|one[ -](?:time|off)|just once")
_INVERTS = any_of("no|non|not|avoid|exclude|skip|disable|without|hide|ignore")
_OPPOSITES = [
    ("private", "public"),
    ("outdoor", "indoor"),
    ("outdoor", "inside"),
    ("round", "one"),
    ("formal", "informal"),
    ("formal", "casual"),
    ("on", "off"),
]
_ALIKE = {
    "outdoor": "outside terrace patio",
    "pet": "dog cat",
    "smok": "smoke smoker smoking",
    "direct": "nonstop",
    "nonstop": "direct",
}
_SURE, _SURE_IF_REQUIRED, _MARGIN = 0.925, 0.905, 0.04


def named_options(field: Field, passage: Passage) -> list[Mention]:
    """The longer of two that overlap counts: "premium economy" is not "economy"."""
    found = [each for option in field.options for each in _mentions(field, option, passage)]
    return apart(sorted(found, key=lambda each: each.start - each.end))


def is_wanted(field: Field, mention: Mention, passage: Passage) -> bool:
    if mention.sort == "lack":  # "no gluten", for the option "gluten free"
        return passage.is_negated(mention)
    if re.search(r"(?i)n't|\b(?:not|never|no)\b", passage.said(mention)):
        return True
    return passage.is_negated(mention) == (field.role == "without")


def fill_choices(form: Form, passage: Passage) -> None:
    scored = []
    for field in form.open("choice"):
        for mention in named_options(field, passage):
            if mention.overlaps(form.spent):
                continue
            if is_wanted(field, mention, passage):
                score = role_fit(field, mention, passage) + naming(field, mention, passage)
                is_exact = spoken(passage.said(mention)) == spoken(mention.value)
                scored.append(
                    (score + 0.2 * is_exact + 0.05 * (mention.end - mention.start), field, mention)
                )
            elif mention.sort != "lack":
                form.ruled_out.add((field, mention.value))
    scored.sort(key=lambda each: -each[0])
    for score, field, mention in scored:
        is_open = field.is_list or field not in form.values
        if is_open and score > -2 and not mention.overlaps(form.spent):
            form.put(field, mention.value)
            form.spent.append(mention)
    for field in form.fields:
        if field.is_list and field.sort == "choice" and field in form.values:
            order = [each.value for each in named_options(field, passage)]
            form.values[field].sort(key=order.index)
    for field in form.open("choice"):
        if option := the_one_left(field, {it for each, it in form.ruled_out if each == field}):
            form.put(field, option)


def the_one_left(field: Field, ruled_out: set[str]) -> str | None:
    left = [option for option in field.options if option not in ruled_out]
    return left[0] if len(field.options) == 2 and len(left) == 1 and not field.is_list else None


def fill_choices_by_meaning(form: Form, passage: Passage, models: Models) -> None:
    """A spare word that means an option, as "scary" does horror. The bounds are e5's."""
    known = {*map(stem, WORD.findall(form.tool.purpose))}.union(*(it.words for it in form.fields))
    for field in form.open("choice") if models.embedder is None else ():
        spare = [
            word
            for word, each in passage.words
            if each and each not in known | GENERIC and passage.said(word).isalpha()
            if not (word.overlaps(form.spent) or passage.is_negated(word))
        ][:40]
        names = [spoken(option) or option for option in field.options[:100]]
        if not spare or len(names) < 2 or max(map(len, names)) < 4:
            continue
        texts = [*names, *(passage.said(word).lower() for word in spare)]
        vectors = load_embedder(models).embed(texts, query=True)
        rows = vectors[len(names) :] @ vectors[: len(names)].T
        for row in sorted(rows, key=lambda row: -row.max()):
            second, best = row.argsort()[-2:]
            option = field.options[best]
            is_clear = (
                row[best] >= (_SURE_IF_REQUIRED if field.is_required else _SURE)
                and row[best] - row[second] >= _MARGIN
            )
            if (
                is_clear
                and names[best] not in _SAYS_NOTHING
                and (field, option) not in form.ruled_out
            ):
                form.put(field, option)
                break


def fill_flags(form: Form, passage: Passage) -> None:
    quoted = [each for each in form.spent if each.sort in ("quote", "tail")]
    for field in form.open("flag"):
        for word, value in stated_flags(field, form, passage):
            if not word.overlaps(quoted):
                form.put(field, value)
                form.spent.append(word)


def stated_flags(field: Field, form: Form, passage: Passage) -> Iterator[tuple[Mention, bool]]:
    """Each word that names what a boolean is about, with what it is said to be."""
    others = [each for each in form.fields if each != field]
    shared = {*map(stem, WORD.findall(form.tool.purpose))}.union(*(each.words for each in others))
    bare = {stem(word) for word in field.name.split() if not _INVERTS.fullmatch(word)} & field.words
    own = (bare - shared) or bare
    alike = {stem(it) for key, words in _ALIKE.items() if key in field.name for it in words.split()}
    contrary = {
        it for pair in _OPPOSITES for one, it in (pair, pair[::-1]) if one in field.name.split()
    }
    is_inverted = bool(_INVERTS.search(field.name))
    is_a_switch = field.name in ("on", "enabled", "enable", "state", "power", "active", "is on")
    found = []
    for word, each in passage.words:
        said, is_negated = passage.said(word).lower(), passage.is_negated(word)
        if is_a_switch and said in ("on", "off", "enable", "disable"):
            if said not in ("on", "off") or re.search(
                r"(?i)\b(?:turn|switch)", passage.before(word)
            ):
                found.append((word, said in ("on", "enable")))
        elif said in contrary and (said != "one" or passage.after(word)[1:4] == "way"):
            found.append((word, is_negated))
        elif each in own | alike or any(len(it) > 4 and said.startswith(it) for it in own):
            found.append((word, is_negated == is_inverted))
        elif said.startswith(("un", "non")) and stem(re.sub(r"\A(?:un|non)", "", said)) in own:
            found.append((word, is_inverted))
    if not found and re.search("recurring|repeat", field.name):
        for match in _HOW_OFTEN.finditer(passage.text):
            found.append((Mention(*match.span(), "word"), bool(match[1])))
    if not found and field.hints:
        told = field.hints - shared
        hits = [word for word, each in passage.words if each in told]
        if hits and 2 * len({stem(passage.said(word)) for word in hits}) >= len(told):
            is_inverted = bool(_INVERTS.search(field.description))
            found.append((hits[-1], passage.is_negated(hits[-1]) == is_inverted))
    # One "no" among its words is enough: "no extra cheese".
    yield from sorted(found, key=lambda each: each[1] == is_inverted)


def _mentions(field: Field, option: str, passage: Passage) -> Iterator[Mention]:
    name = spoken(option)
    for standard in passage.standard_names:
        if standard.value.lower() == name.split(" ")[0] and len(name) <= 5:
            yield standard._replace(sort="option", value=option)
    if name in _MEANT_BY:
        for match in _MEANT_BY[name].finditer(passage.text):
            yield Mention(*match.span(), "option", option)
    for word, each in passage.words if name.isalpha() else ():
        short, long = sorted((passage.said(word).lower(), name), key=len)
        if each and short in _CLIPPED and short != long and long.startswith(short):
            yield word._replace(sort="option", value=option)
    parts = WORD.findall(name)
    # "Business class" is named by "business", unless another option shares that word.
    elsewhere = {word for it in field.options if it != option for word in spoken(it).split()}
    telling = [it for it in parts if stem(it) not in field.words and it not in ("class", "size")]
    forms = [(parts, "option"), (["".join(parts)], "option")]
    if telling and elsewhere.isdisjoint(telling):
        forms.append((telling, "option"))
    if len(parts) == 2 and (parts[1] == "free" or parts[0] in ("no", "non")):
        forms.append((parts[:1] if parts[1] == "free" else parts[1:], "lack"))
    for wanted, sort in forms:
        for start in range(len(passage.words) - len(wanted) + 1) if wanted else ():
            run = passage.words[start : start + len(wanted)]
            said = [passage.said(word) for word, _ in run]
            mention = Mention(run[0][0].start, run[-1][0].end, sort, option)
            if all(
                word.lower() == it or (each and each == stem(it))
                for it, word, (_, each) in zip(wanted, said, run, strict=True)
            ) and _is_telling(field, mention, passage):
                yield mention


def _is_telling(field: Field, mention: Mention, passage: Passage) -> bool:
    """The language "it" and the size "M" are not the words "it" and "I'm"."""
    said = passage.said(mention)
    if " " in said or (stem(said) and len(said) > 2 and said.lower() not in ("get", "put")):
        return True
    if said.lower() in ("on", "off", "up", "down"):
        return bool(re.search(r"(?i)\b(?:turn|switch|set|shut)\b", passage.before(mention)))
    if passage.before(mention).endswith("'") or said in ("I", "A"):
        return False
    return (
        said.isupper()
        or said.isdigit()
        or naming(field, mention, passage) >= 2
        or bool(stem(said) and len(said) == 2)
    )
