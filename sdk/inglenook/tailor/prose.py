"""Checking prose sentence by sentence. Good sentences pass word for word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from inglenook.answers import Decision
from inglenook.detect.sentences import split_sentences
from inglenook.records import Record
from inglenook.tailor.judge import Finding, Judge
from inglenook.tailor.lookahead import Lookahead, Piece
from inglenook.tailor.repair import Repairer, can_be_rewritten

MAX_CHECKED_SENTENCES = 1000

_CODE = re.compile(r"(?ms)((?:^[ \t]*+)?(```|~~~).*?(?:\2\s*|\Z))")
_PARTS = re.compile(r"(?s)(?P<marker>\s*(?:(?:[-*•]|(?P<number>\d{1,3})[.)])\s+)?)(?P<rest>.*)")
_LEANS_ON_LAST = re.compile(
    r"(?:it|its|they|their|this|these|that|both|either|each|here|he|she|his|her)\b", re.IGNORECASE
)
_CONNECTIVE = re.compile(r"(?:alternatively|otherwise|or|instead),? (\w)", re.IGNORECASE)


class ProseChecker:
    """Takes runs of a draft in order, and returns what may be shown of each."""

    def __init__(self, judge: Judge, repairer: Repairer, rewrites: int) -> None:
        self.decisions: list[Decision] = []
        self.kept_words = 0
        self.lost_words = 0
        self.gave_up = False
        self._judge = judge
        self._repairer = repairer
        self._rewrites_left = rewrites
        self._gap = ""  # white space that is owed before the next sentence shown
        self._last_drop: Finding | None = None
        self._lookahead = Lookahead(judge)
        self._sentences_read = 0
        self._in_dropped_item = False
        self._numbers_dropped = 0

    @property
    def strikes(self) -> Counter[Record]:
        return self._lookahead.strikes

    def check(self, run: str) -> Iterator[str]:
        for piece in _pieces(run):
            self.gave_up |= self._sentences_read >= MAX_CHECKED_SENTENCES
            if not self.gave_up:
                self._sentences_read += bool(piece.claim) and self._judge.is_new(piece.claim)
                yield from self._release(self._lookahead.add(piece))

    def finish(self) -> Iterator[str]:
        return self._release(self._lookahead.rest())

    def _release(self, pieces: Iterable[Piece]) -> Iterator[str]:
        for piece in pieces:
            if not piece.is_code:
                yield self._sentence(piece.text)
            elif not self._in_dropped_item:
                code = piece.text.rstrip()
                yield self._shown(code, piece.text[len(code) :])

    def _sentence(self, sentence: str) -> str:
        text = sentence.rstrip()
        gap = sentence[len(text) :]
        parts = _PARTS.fullmatch(text)
        if not parts or not text:
            self._gap += gap
            return ""
        marker, body = parts["marker"], parts["rest"]
        if marker.strip() and not marker[0].isspace():
            self._in_dropped_item = False
        if parts["number"] == "1" and not marker[0].isspace():
            self._numbers_dropped = 0
        kept = self._verified(body)
        if kept is None:
            self._note_drop(parts, gap)
            return ""
        if parts["number"] and self._numbers_dropped and not marker[0].isspace():
            marker = marker.replace(
                parts["number"], str(int(parts["number"]) - self._numbers_dropped)
            )
        return self._shown(marker + kept, gap)

    def _verified(self, body: str) -> str | None:
        follows_drop = self._in_dropped_item or _LEANS_ON_LAST.match(body)
        if self._last_drop and follows_drop:
            self.decisions.append(Decision(body, "dropped", self._last_drop.record))
            return None
        objection = (
            self._judge.objection(body, self.strikes) if any(map(str.isalpha, body)) else None
        )
        if objection is None:
            if self._last_drop and (connective := _CONNECTIVE.match(body)):
                body = connective[1].upper() + body[connective.end() :]
            self._last_drop = None
            return body
        mended = self._repairer.trim(body, self.strikes) or self._rewritten(body, objection)
        self.decisions.append(
            Decision(body, "rewritten" if mended else "dropped", objection.record)
        )
        self._last_drop = None if mended else objection
        return mended

    def _rewritten(self, body: str, objection: Finding) -> str | None:
        if not (self._rewrites_left and can_be_rewritten(body)):
            return None
        self._rewrites_left -= 1
        return self._repairer.rewrite(body, objection)

    def _note_drop(self, parts: re.Match[str], gap: str) -> None:
        self.lost_words += len(parts["rest"].split())
        top_item = bool(parts["marker"].strip()) and not parts["marker"][0].isspace()
        self._numbers_dropped += top_item and bool(parts["number"])
        # The rest of a list item describes what its first sentence named.
        self._in_dropped_item = (self._in_dropped_item or top_item) and "\n\n" not in gap
        self._gap = max(self._gap, gap, key=lambda space: space.count("\n"))

    def _shown(self, text: str, gap: str) -> str:
        before = self._gap if self.kept_words else ""
        self.kept_words += len(text.split())
        self._gap = gap
        return before + text


def _pieces(run: str) -> Iterator[Piece]:
    for position, part in enumerate(_CODE.split(run)):
        if position % 3 == 1:
            yield Piece(part, is_code=True)
        for sentence in split_sentences(part) if position % 3 == 0 else ():
            parts = _PARTS.fullmatch(sentence.rstrip())
            has_words = parts and any(map(str.isalpha, parts["rest"]))
            yield Piece(sentence, parts["rest"] if parts and has_words else "")
