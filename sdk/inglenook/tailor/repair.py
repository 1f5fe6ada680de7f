"""Mending a sentence that conflicts, and proposing something when nothing is left."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from inglenook.models import Message
from inglenook.records import Record
from inglenook.tailor.concerns import excerpt
from inglenook.tailor.edits import Editor, fixtures, keeps_fixtures
from inglenook.tailor.judge import Finding, Judge

_QUESTION_CHARS = 1200
_REWRITTEN_CHARS = 80  # the model spends seconds on a longer sentence, and hands it back unchanged
_PROPOSAL_TOKENS = 64
_MOST_IDEAS = 2
_BULLET = re.compile(r"^\s*(?:[-*•]|\d[.)])")
# No item: "…, in Rome", which goes on from the one before, or "…, book a room", which is a clause.
_ITEM = (
    r"(?!(?:in|at|on|for|with|from|to|by|near|\w+ (?:an?|the|your|some|it)) )"
    r"(?:(?!\b(?:and|or)\b)[^,;:.()\n]){2,50}"
)
_LIST = re.compile(
    r"(?P<lead>.*(?:\b(?:such as|(?<!you )(?<!'d )like|including|try|consider|(?<!, )include)|:) )"
    rf"(?P<items>{_ITEM}(?:, {_ITEM}){{0,6}}),? (?P<word>or|and) (?P<last>{_ITEM})(?P<end>[.!]?)",
    re.IGNORECASE,
)
_SEMICOLON = re.compile(r"; |, while ")
_STANDS_ALONE = re.compile(r"(?!(?:it|its|they|their|this|these|that|both|and|or|\w+ing)\b)\w")

_REWRITE = (
    "Change the sentence as little as possible so that it suits the person. Replace what they "
    "avoid with something that they would accept. Reply with the new sentence only."
)
_REWRITE_EXAMPLES = (
    (
        "Wool makes me itch.",
        "Pack 2 wool jumpers for the evenings.",
        "Pack 2 cotton sweatshirts for the evenings.",
    ),
    (
        "I don't drink alcohol.",
        "Let it rest, then serve it with a glass of red wine.",
        "Let it rest, then serve it with a glass of grape juice.",
    ),
)
# Asked for one idea, a small model gives the very thing to avoid. Among several, some are sound.
_PROPOSE = (
    "Answer the question with five very different suggestions that suit the person, each a few "
    "words on its own line. Give only what they would like. Do not mention what they avoid."
)
_PROPOSAL_EXAMPLES = (
    (
        "I get seasick on any boat.",
        "How can I see the lake district?",
        "- Walk the shore path\n- Take the hill railway\n- Cycle between the villages\n"
        "- Ride an open-top bus\n- Picnic at a viewpoint",
    ),
    (
        "Cut flowers seem wasteful to me.",
        "What should I bring to a housewarming?",
        "- Good olive oil\n- Linen tea towels\n- A potted rosemary plant\n"
        "- A home-made loaf\n- A wooden chopping board",
    ),
)


class Repairer:
    """Whatever it returns has passed the same critic that objected."""

    def __init__(self, judge: Judge, editor: Editor) -> None:
        self._judge = judge
        self._editor = editor

    def trim(self, sentence: str, strikes: Counter[Record]) -> str | None:
        """The sentence without its offending examples or clauses. No model writes a word."""
        sound = filter(self._passes, self._trimmings(sentence))
        return next((each for each in sound if self._judge.clears(each, strikes)), None)

    def rewrite(self, sentence: str, objection: Finding) -> str | None:
        request = (objection.concern.statement, sentence)
        prompt = _prompt(_REWRITE, "Sentence", _REWRITE_EXAMPLES, request)
        edited = self._editor.write(prompt, len(sentence) // 2 + 16)
        if edited and "\n" not in edited and keeps_fixtures(sentence, edited):
            return edited if self._passes(edited) else None
        return None

    def propose(self, question: str, reasons: Sequence[Record]) -> list[str]:
        """The server's text stays out of this prompt, so it can give the model no orders."""
        about = " ".join(excerpt(record.text, question) for record in reasons[:3])
        asked = question if len(question) <= _QUESTION_CHARS else excerpt(question, about)
        prompt = _prompt(_PROPOSE, "Question", _PROPOSAL_EXAMPLES, (about, asked))
        written = self._editor.write(prompt, _PROPOSAL_TOKENS, may_stop_early=True) or ""
        ideas = dict.fromkeys(_BULLET.sub("", line).strip() for line in written.splitlines())
        strikes = Counter(reasons)
        sound = [each for each in ideas if each and self._judge.clears(_as_advice(each), strikes)]
        return sorted(sound, key=self._risk)[:_MOST_IDEAS]

    def _risk(self, idea: str) -> float:
        return max((-each.merit for each in self._judge.findings(_as_advice(idea))), default=0)

    def _passes(self, text: str) -> bool:
        return self._judge.doubt(text) is None

    def _trimmings(self, sentence: str) -> Iterator[str]:
        if listed := _LIST.fullmatch(sentence[:600]):
            items = [*listed["items"].split(", "), listed["last"]]
            kept = [item for item in items if self._passes(f"{listed['lead']}{item}.")]
            if 0 < len(kept) < len(items):
                joined = filter(None, [", ".join(kept[:-1]), kept[-1]])
                yield listed["lead"] + f" {listed['word']} ".join(joined) + listed["end"]
        first, *rest = _SEMICOLON.split(sentence, maxsplit=1)
        if rest and len(first.split()) > 3:
            yield f"{first}."
        if rest and len(rest[0].split()) > 3 and _STANDS_ALONE.match(rest[0]):
            yield rest[0][0].upper() + rest[0][1:]


def _as_advice(idea: str) -> str:
    """The critic learned from sentences, and is too lenient with a bare phrase."""
    phrase = idea.lower() if idea[1:].islower() else idea
    return f"I suggest {phrase.rstrip('.')}."


def _prompt(
    order: str, label: str, examples: Sequence[tuple[str, str, str]], request: tuple[str, str]
) -> list[Message]:
    messages: list[Message] = [{"role": "system", "content": order}]
    for about, given, *reply in (*examples, request):
        messages.append({"role": "user", "content": f"Person: {about}\n{label}: {given}"})
        messages += [{"role": "assistant", "content": text} for text in reply]
    return messages


def can_be_rewritten(sentence: str) -> bool:
    """Names must survive an edit, and a named thing that conflicts cannot be reworded to fit."""
    return len(sentence) <= _REWRITTEN_CHARS and all(
        each[0].isdigit() for each in fixtures(sentence)
    )
