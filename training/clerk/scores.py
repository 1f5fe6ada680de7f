"""How often the clerk points at just the marked words and options."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import torch
from tokenizers import Tokenizer

from inglenook.models.clerk.packing import Sheet
from inglenook.models.clerk.spans import finds_in
from inglenook.models.interfaces import Find
from training.clerk.cases import Case, plain
from training.clerk.fitting import on_device, run
from training.clerk.lessons import Lesson, batch, lesson, marks
from training.clerk.network import ClerkNetwork

_SHEETS_AT_ONCE = 64


def share_right(network: ClerkNetwork, tokenizer: Tokenizer, cases: Sequence[Case]) -> float:
    sheets = [lesson(tokenizer.encode, case, range(len(case.blanks))).sheet for case in cases]
    return fmean(
        all(is_right(case, blank, finds) for blank in range(len(case.blanks)))
        for case, finds in zip(cases, finds_of(network, sheets), strict=True)
    )


@torch.no_grad()
def finds_of(network: ClerkNetwork, sheets: Sequence[Sheet]) -> Iterator[list[Find]]:
    for start in range(0, len(sheets), _SHEETS_AT_ONCE):
        some = sheets[start : start + _SHEETS_AT_ONCE]
        outputs = run(network.eval(), on_device(batch([Lesson(each, []) for each in some])))
        yield from map(list, map(finds_in, some, outputs.cpu().numpy()))


def is_right(case: Case, blank: int, finds: Sequence[Find]) -> bool:
    texts = list(map(plain, case.texts))

    def value(option: int | None, text: int, start: int, end: int) -> int | str:
        return texts[text][start:end].lower().removeprefix("the ") if option is None else option

    due = {value(query.option, *at) for query, *at in marks(case) if query.blank == blank}
    likely = sorted(
        (it for it in finds if it.blank == blank and it.odds > 0), key=lambda it: -it.odds
    )
    apart = [
        find
        for place, find in enumerate(likely)
        if not any(_overlap(find, surer) for surer in likely[:place])
    ]
    several = case.blanks[blank].is_list or len(due) > 1
    return due == {value(*each[1:5]) for each in apart[: None if several else 1]}


def _overlap(one: Find, other: Find) -> bool:
    return one[:3] == other[:3] and one.start < other.end and other.start < one.end
