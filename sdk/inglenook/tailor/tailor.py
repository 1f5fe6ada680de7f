"""`Tailor`: takes a draft as it arrives and gives back what this user should see."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Event

from inglenook.answers import Decision
from inglenook.models import Models
from inglenook.records import Record
from inglenook.tailor import wording
from inglenook.tailor.choosing import Choice, Chooser
from inglenook.tailor.concerns import Concern
from inglenook.tailor.drafts import DraftReader, Option
from inglenook.tailor.drift import warnings_missing_from
from inglenook.tailor.edits import Editor
from inglenook.tailor.formats import Format
from inglenook.tailor.intent import (
    Intent,
    chooses_from_material,
    named_task,
    read_intent,
    wants_json,
)
from inglenook.tailor.judge import Judge, ProseJudge
from inglenook.tailor.prose import ProseChecker
from inglenook.tailor.repair import Repairer
from inglenook.tailor.selection import Candidate
from inglenook.tailor.slots import Slots
from inglenook.tailor.style import Styler
from inglenook.tailor.style.cautions import is_warning

MAX_OPTIONS = 32
_MAX_VERSIONS = 4
_REWRITES = 1  # each costs seconds
_ENOUGH_WORDS = 25
_ASKED_OUTRIGHT = 0.65
_NOT_TAILORED = "This is in the app's own format, so it was not checked against your memory."


@dataclass(frozen=True, slots=True)
class Brief:
    """Everything about the user and the turn that tailoring goes by."""

    message: str
    system: str | None
    profile: Sequence[Record]
    concerns: Sequence[Concern]
    models: Models
    cancel: Event | None
    chooser: Chooser
    format: Format | None = None
    has_material: bool = False


class Tailor:
    """Call `feed` with each piece of the draft, then `finish`. Both yield checked text."""

    def __init__(
        self,
        brief: Brief,
        restore: Callable[[str], str] = str,
        *,
        rewrite: bool = True,
        warning: str | None = None,
        restore_in_data: Callable[[str], str] = str,
    ) -> None:
        self.choices: list[str] = []
        self.choice = Choice()
        self.notices: list[str] = []
        self._chooser = brief.chooser
        self._message = brief.message
        self._restore = restore
        self._restore_in_data = restore_in_data
        self._format = brief.format
        self._maybe_data: list[str] = []
        self.was_data = False
        self._warning = warning
        self._as_drafted: dict[str, str] = {}
        self._intent = read_intent(brief.message)
        editor = Editor(brief.models, brief.cancel)
        self._judge = Judge(brief.concerns, brief.cancel)
        self._repairer = Repairer(self._judge, editor)
        self._slots = Slots(brief.profile, brief.message)
        self.styler = Styler(brief.profile, brief.message, editor, brief.chooser.tones)
        self._reader = DraftReader(
            json_wanted=brief.has_material or wants_json(brief.message, brief.system),
            whole_paragraphs=self._intent is Intent.COMPOSITION,
        )
        self._despite = self._asked_despite()
        advises = self._intent is Intent.ADVICE and self._despite is None
        advises &= not brief.has_material or chooses_from_material(brief.message)
        prose_judge = ProseJudge(self._judge) if advises else Judge((), brief.cancel)
        self._prose = ProseChecker(prose_judge, self._repairer, _REWRITES if rewrite else 0)
        self._candidates: dict[str, Candidate] = {}
        self._held_back: list[str] = []
        self._has_spoken = False

    @property
    def found_nothing(self) -> bool:
        """The draft held nothing that could be read as an answer."""
        prose = self._prose
        return not (self.was_data or self._candidates or prose.kept_words or prose.lost_words)

    @property
    def drafted_choices(self) -> list[str]:
        """The choices with their placeholders still in."""
        return [self._as_drafted[text] for text in self.choices]

    @property
    def decisions(self) -> list[Decision]:
        return [*self.choice.decisions, *self._prose.decisions]

    @property
    def used(self) -> list[Record]:
        deciding = [each.memory for each in self.decisions] + [self._despite, *self.choice.used]
        return list(dict.fromkeys([*filter(None, deciding), *self._slots.used, *self.styler.used]))

    def feed(self, text: str) -> Iterator[str]:
        if self._format and self._format.shape:
            self._maybe_data.append(text)
            return iter(())
        return self._take(self._reader.feed(text))

    def finish(self, *, truncated: bool) -> Iterator[str]:
        draft = "".join(self._maybe_data)
        if self._format and (data := self._format.data_in(draft)):
            yield self._untouched(data)
        else:
            yield from self._take(self._reader.feed(draft))
            yield from self._finish_tailoring(truncated)
        if truncated:
            self.notices.append(wording.CUT_SHORT)

    def _untouched(self, data: str) -> str:
        """A program will read it, so even a warning goes beside it."""
        self.was_data = True
        self.notices += filter(None, [self._warning, _NOT_TAILORED])
        return self._restore_in_data(data)

    def _finish_tailoring(self, truncated: bool) -> Iterator[str]:
        yield from self._take(self._reader.finish(truncated=truncated))
        yield from self._pass_on(self._prose.finish())
        if self._held_back:
            yield self._paragraph(self.styler.whole("".join(self._held_back)))
        closing = self._from_options() if self._candidates else self._after_prose()
        yield from map(self._paragraph, closing)
        if any(map(_by_a_limit, self.decisions)):
            yield self._paragraph(wording.SAFETY_NOTE)
        if self._prose.gave_up:
            self.notices.append(wording.TOO_LONG_TO_CHECK)

    def _take(self, parts: Iterable[Option | str]) -> Iterator[str]:
        for part in parts:
            if isinstance(part, Option):
                self._consider(part)
                continue
            yield from self._pass_on(self._prose.check(self._slots.fill(self._restore(part))))

    def _pass_on(self, checked: Iterable[str]) -> Iterator[str]:
        shown = "".join(checked)
        if shown and self.styler.holds_back:
            self._held_back.append(self.styler.passage(shown))
        elif shown:
            yield self._opening() + self.styler.passage(shown)

    def _consider(self, option: Option) -> None:
        text = self._restore(option.text)
        if text not in self._candidates and len(self._candidates) < MAX_OPTIONS:
            # Versions of an explanation say the same thing; only their tags tell them apart.
            read = text if self._intent is Intent.ADVICE or not option.suits else ""
            findings = self._judge.option_findings(read, option.suits, option.not_for)
            self._candidates[text] = Candidate(text, findings, option)
            self._as_drafted[text] = option.text

    def _from_options(self) -> Iterator[str]:
        candidates, advises = list(self._candidates.values()), self._intent is Intent.ADVICE
        versions = self._reader.versions or (not advises and len(candidates) <= _MAX_VERSIONS)
        choice = self.choice = (
            self._chooser.among_versions(candidates, self._reader.closings, advises=advises)
            if versions
            else self._chooser.among_options(candidates)
        )
        self.choices = [each.text for each in choice.decisions if each.outcome == "chosen"]
        texts = list(map(self._styled, self.choices))
        if texts and versions:
            yield self.styler.whole(texts[0])
        elif texts:
            yield wording.choices(texts)
        else:
            yield wording.NOTHING_FITS
            yield from self._proposal()
        if choice.different:
            yield wording.something_different(self._styled(choice.different))
        if warnings := self._warnings(
            of_versions=versions and self._intent is not Intent.COMPOSITION
        ):
            yield self._styled(" ".join(warnings))
        if choice.closing and not self._judge.objection(closing := self._restore(choice.closing)):
            yield self.styler.whole(self._styled(closing))

    def _styled(self, text: str) -> str:
        return self.styler.passage(self._slots.fill(text))

    def _warnings(self, *, of_versions: bool) -> list[str]:
        """Those that any reader of this draft would have been given, and this one has not."""
        others = [
            each.text
            for each in self.choice.decisions
            if of_versions and not (each.outcome == "dropped" and _by_a_limit(each))
        ]
        shown = "\n\n".join(self.choices)
        general = self._restore(self._reader.warning)
        if not general or general in shown or not passes_as_a_warning(general, self._judge):
            return warnings_missing_from(shown, others)
        return [general, *warnings_missing_from(f"{shown}\n\n{general}", others)]

    def _after_prose(self) -> Iterator[str]:
        prose = self._prose
        if self._despite and not self.found_nothing:
            yield wording.asked_despite(self._despite)
        elif prose.kept_words < max(min(prose.lost_words, _ENOUGH_WORDS), prose.lost_words / 3):
            yield wording.LITTLE_FITS if prose.kept_words else wording.NOTHING_FITS
            yield from self._proposal()

    def _proposal(self) -> Iterator[str]:
        reasons = list(dict.fromkeys(each.memory for each in self.decisions if each.memory))
        if ideas := self._repairer.propose(self._message, reasons):
            yield wording.instead([self.styler.passage(idea) for idea in ideas])

    def _asked_despite(self) -> Record | None:
        """A vegan who asks how to roast a chicken gets the recipe and a reminder."""
        task = named_task(self._message)
        objection = self._judge.objection(task) if task else None
        return objection.record if objection and objection.violates >= _ASKED_OUTRIGHT else None

    def _paragraph(self, text: str) -> str:
        return ("\n\n" if self._has_spoken else self._opening()) + text

    def _opening(self) -> str:
        """The warning, if there is one, comes before the first word of the answer."""
        is_first, self._has_spoken = not self._has_spoken, True
        return f"{self._warning}\n\n" if is_first and self._warning else ""


def passes_as_a_warning(text: str, judge: Judge) -> bool:
    """Advice that breaks a hard limit does not get through by being called a warning."""
    return is_warning(text) or not any(
        each.objects and each.record.hard_limit for each in judge.findings(text)
    )


def _by_a_limit(decision: Decision) -> bool:
    return bool(decision.memory and decision.memory.hard_limit)
