"""The sentences of a message that are worth keeping once it has scrolled out of the prompt."""

import re
from collections.abc import Iterator

from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import FUNCTION_WORDS, fold, words
from inglenook.digest.lines import Act, Line, one_line
from inglenook.digest.shortening import without_padding
from inglenook.learning.choices import choice_in
from inglenook.learning.limits import is_hard_limit
from inglenook.records import Record

_READ_CHARS = 1500
_LINE_CHARS = 400
_MOST_SENTENCES = 5
_ASKED_CHARS = 200
_BRIEF_WORDS = 6
_ECHOED_CHARS = 20_000

_PASTED = re.compile(r"```.*?(?:```|\Z)|^[ \t]*>[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(r'(?<!\w)"[^"]*+(?:"|\Z)|“[^”]*+(?:”|\Z)')
# What follows is a text to work on, and not the user speaking.
_HANDS_OVER = re.compile(
    r"\b(?:translate|proofread|rewrite|reword|rephrase|summari[sz]e|correct|edit|fix|check|review|"
    r"improve|reply|wrote|writes|said|says|sent|reads|following|below|here(?:['’]s| is))\b"
    r"(?:[^:.\n]{0,80}:(?!\d)|(?: this| these| it| my \w+)?(?: \w+){0,3}[.?]? *\n\n)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?]+\s+|\n+")
_OWN = re.compile(r"\b(?:i|im|me|my|we|our)\b")
_DECIDES = re.compile(
    r"\b(?:let'?s|decided|settled on|chose|chosen|picked|booked|agreed|go(?:ing)? (?:with|for)|"
    r"stick(?:ing)? (?:with|to)|(?:i|we)(?:'ll| will)|instead|actually|changed? (?:of|my|our|it)|"
    r"scrap|scratch|forget|cancel\w*|make (?:it|that)|it is\W*$)|^no\b"
)
_ASKS = re.compile(
    r"[?？]\W*$|^(?:(?:and|now|then|also|next|please|just),? )*(?:what|which|who|where|why|how|"
    r"can you|could you|help|write|draft|make|give|show|tell|find|suggest|recommend|explain|list|"
    r"plan|create|describe|compare|translate|summari[sz]e|proofread|rewrite|fix|check)\b"
)
_YES_OR_NO = frozenset({"yes", "yeah", "yep", "sure", "no", "nope"})
_SMALL_TALK = FUNCTION_WORDS | set(
    words(
        """ok okay thanks thank thx cheers great good nice cool perfect lovely awesome brilliant
        sounds looks works sure yeah yep nope hi hello hey please sorry right fine wow haha lol hmm
        got see makes sense helpful helps useful interesting much lot really go continue tell else
        anything idea think know appreciate let try one thing help like want need"""
    )
)


def remarks_in(message: Record, before: Record | None) -> Iterator[Line]:
    """`message` is the user's, and `before` is the assistant's message that it answers."""
    text, offered = message.text[:_READ_CHARS], before.text if before else ""
    question = _question(offered)
    # A secret may be named in one sentence, or asked for, and given in the next.
    if holds_secret(text) or holds_secret(_SENTENCE_END.sub(": ", f"{question}\n{text}")):
        return
    sentences = _own_sentences(text, is_cut=text != message.text)
    # A reply may mean nothing alone. What it answers is quoted, and said to be the assistant's.
    if before and sentences and (option := _chosen(offered, sentences[0])):
        said = f"{sentences.pop(0)} (choosing the assistant's suggestion {_quoted(option)})"
        yield Line(one_line(said), (message.id, before.id), "decided")
    elif before and sentences and _answers(sentences[0], question):
        said = f"{sentences.pop(0)} (answering the assistant's question {_quoted(question)})"
        yield Line(one_line(said), (message.id, before.id), "stated")
    for sentence in sentences:
        is_echo = len(sentence.split()) > 3 and sentence in offered[:_ECHOED_CHARS]
        if not is_echo and (act := _act(sentence)):
            yield Line(one_line(without_padding(sentence)), (message.id,), act)


def _question(offered: str) -> str:
    """The assistant's last sentence, if it asks for something."""
    last = "".join(split_sentences(offered[-_READ_CHARS:])[-1:]).strip()
    return last if last.endswith(("?", ":")) or "please" in last.lower() else ""


def _answers(sentence: str, question: str) -> bool:
    said = words(sentence)
    return (
        question.endswith("?")
        and len(question) <= _ASKED_CHARS
        and not _SMALL_TALK.issuperset(words(question))
        and len(said) <= _BRIEF_WORDS
        and (_act(sentence) in ("stated", "decided") or not _YES_OR_NO.isdisjoint(said))
    )


def _quoted(borrowed: str) -> str:
    """With no mark inside that could seem to end the quotation."""
    return "“{}”".format(re.sub('[“”"]', "'", borrowed))


def _chosen(offered: str, text: str) -> str | None:
    choice = choice_in(offered, text)
    option = choice and choice.stance == "like" and re.search("(?<=“).*(?=”)", choice.text)
    return option[0] if option and not holds_secret(option[0]) else None


def _own_sentences(text: str, *, is_cut: bool) -> list[str]:
    text = _QUOTED.sub(lambda m: m[0] if len(m[0]) < 60 else "“…”", _PASTED.sub("\n", text))
    if handover := _HANDS_OVER.search(text):
        text, is_cut = text[: handover.end()].rstrip(":\n"), False
    sentences: list[str] = []
    for piece in split_sentences(text):
        is_open = sentences and sentences[-1].count("“") > sentences[-1].count("”")
        if sentences and (is_open or sentences[-1].count('"') % 2 or _qualifies(piece)):
            sentences[-1] += piece
        else:
            sentences.append(piece)
    whole = (each.strip() for each in sentences[: -1 if is_cut else None])
    kept = [each for each in whole if 0 < len(each) <= _LINE_CHARS]
    return kept[:_MOST_SENTENCES] + kept[_MOST_SENTENCES:][-1:]  # the request often comes last


def _qualifies(sentence: str) -> bool:
    """Whether it changes the sentence before, so that neither may be kept alone."""
    return bool(re.match(r"(?i)(?:but|except|unless|only|not|though|just kidding)\b", sentence))


def _act(sentence: str) -> Act | None:
    if _SMALL_TALK.issuperset(words(sentence)):
        return None
    plain = fold(without_padding(sentence))
    if _OWN.search(plain) and is_hard_limit(sentence):
        return "limited"
    if _ASKS.search(plain) and not (_DECIDES.match(plain) and "?" not in plain):
        return "asked"
    return "decided" if _DECIDES.search(plain) else "stated"
