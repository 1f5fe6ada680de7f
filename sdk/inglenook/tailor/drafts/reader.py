"""Splitting an arriving draft into options, or into runs of prose that are safe to work on."""

import re
from collections.abc import Iterator
from itertools import accumulate

from inglenook.detect.markup import find_markup
from inglenook.detect.sentences import split_sentences
from inglenook.tailor.drafts import options
from inglenook.tailor.drafts.options import ObjectScanner, Option

_THOUGHT = re.compile(r".*?</think(?:ing)?>", re.DOTALL)
_THINKING = re.compile(r"\s*<think(?:ing)?>")
_LEAD_IN = r"""(?:```(?:json)?\s{0,20})?(?:\[\s{0,20})?\{\s{0,20}"""
_WHOLE_JSON = re.compile(r"""\s*(?:```(?:json)?\s*)?(?:"\{|\[\s*"[^"]*"\s*,|\{\s*\}\s*$)""")
_ANY_JSON = re.compile(rf"""{_LEAD_IN}(?:["'][\w -]{{1,30}}["']|kind|options) ?:""", re.IGNORECASE)
_DRAFT_JSON = re.compile(rf"""{_LEAD_IN}["']?(?:kind|options|text|suits)["']? ?:""", re.IGNORECASE)
_HAS_OPTIONS = re.compile(rf"""{_LEAD_IN}["']?options["']?\s*:\s*\[""", re.IGNORECASE)
_UNMISTAKABLE = re.compile(
    rf"""{_LEAD_IN}"(?:kind"\s*:\s*"(?:choices|versions)|options"\s*:\s*\[\s*\{{\s*"text)"""
)
_VERSIONS = re.compile(r'"kind"\s*:\s*"versions"')
_UNSETTLED = re.compile(r"\{|^\[\s*$", re.MULTILINE)
_LOOKAHEAD = 12  # enough of what follows a sentence to tell whether JSON starts there


def options_in(draft: str) -> list[Option]:
    reader = DraftReader(json_wanted=False, whole_paragraphs=False)
    parts = [*reader.feed(draft), *reader.finish(truncated=False)]
    return [part for part in parts if isinstance(part, Option)]


class DraftReader:
    """Yields each `Option`, or each `str` of prose; prose is never cut inside markup."""

    def __init__(self, *, json_wanted: bool, whole_paragraphs: bool) -> None:
        self.versions = False
        self.warning = ""
        self.closings: dict[str, str] = {}
        self._json_wanted = json_wanted
        self._whole_paragraphs = whole_paragraphs
        self._unread: list[str] = []
        self._unread_chars = 0
        self._held = ""
        self._prose_began = False
        self._json_start = 0
        self._scanner: ObjectScanner | None = None
        self._options: list[Option] = []

    def feed(self, text: str) -> Iterator[Option | str]:
        self._unread.append(text)
        self._unread_chars += len(text)
        # Looking again only after some growth keeps the total work linear.
        if self._unread_chars * 64 >= len(self._held):
            yield from self._read(final=False)

    def finish(self, *, truncated: bool) -> Iterator[Option | str]:
        yield from self._read(final=True)
        if self._scanner:
            yield from self._salvage(truncated)

    def _read(self, *, final: bool) -> Iterator[Option | str]:
        self._held += "".join(self._unread)
        self._unread, self._unread_chars = [], 0
        if not (self._prose_began or self._scanner):
            if thought := _THOUGHT.match(self._held):
                self._held = self._held[thought.end() :]
            elif _THINKING.match(self._held):
                return
        if not self._scanner and (start := self._find_json()):
            self._scanner, self._json_start = ObjectScanner(), start.start()
        if self._scanner:
            yield from self._scan(self._scanner)
        elif cut := len(self._held) if final else self._safe_cut():
            run, self._held = self._held[:cut], self._held[cut:]
            self._prose_began = True
            yield run

    def _find_json(self) -> re.Match[str] | None:
        if self._prose_began:
            return _DRAFT_JSON.search(self._held)
        return _WHOLE_JSON.match(self._held) or _ANY_JSON.search(self._held)

    def _scan(self, scanner: ObjectScanner) -> Iterator[Option]:
        text = self._held[self._json_start :]
        self.versions = bool(_VERSIONS.search(text))
        for found in scanner.scan(text):
            if option := options.tagged_option(found):
                self._options.append(option)
                yield option

    def _salvage(self, truncated: bool) -> Iterator[Option | str]:
        before, text = self._held[: self._json_start], self._held[self._json_start :]
        value = options.parse(text)
        if not self._options and self._is_content(before, text, value):
            yield self._held
            return
        listed = options.listed_options(value)
        if listed:
            fields = options.fields_of(value)
            self.warning = options.warning_in(fields)
            self.closings = {} if truncated else options.closings_in(fields)
        if truncated or not re.search(r"[\]}]", text[text.rfind('"') :]):
            listed = listed[:-1]  # repair closed the last one, which may stop mid-sentence
        seen = {option.text for option in self._options}
        yield from (option for option in listed if option.text not in seen)
        if not (listed or self._options):
            yield "\n\n".join(options.sentences_in(value))

    def _is_content(self, before: str, text: str, value: object) -> bool:
        """Whether the JSON is the answer or an example in it, rather than a draft."""
        if _UNMISTAKABLE.match(text):
            return False
        if self._json_wanted or "```" in before:
            return True
        if _HAS_OPTIONS.match(text):
            return False
        amid_prose = self._prose_began or re.search(r"```\s+\w", text[3:])
        presented = before.strip() or text.lstrip().startswith("```")
        return bool(amid_prose or (presented and not any(options.sentences_in(value))))

    def _safe_cut(self) -> int:
        held = self._held
        unsettled = _UNSETTLED.search(held, max(0, len(held) - 60))
        limit = unsettled.start() - _LOOKAHEAD if unsettled else len(held) - _LOOKAHEAD
        # A short opening may only be the preface to JSON, so it waits for what follows.
        if not self._prose_began and len(held) < 200:
            return 0
        markup = find_markup(held)
        for cut in reversed(list(accumulate(map(len, split_sentences(held))))):
            if cut > limit or (self._whole_paragraphs and not held.endswith("\n\n", 0, cut)):
                continue
            while markup and markup[-1].start >= cut:
                markup.pop()
            if not markup or markup[-1].end <= cut:
                return cut
        return 0
