"""Cases as batches of tensors, and what the clerk loses by a wrong answer."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn.functional import softplus

from inglenook.models.clerk.packing import Query, Sheet, pack
from inglenook.models.clerk.spans import possible_spans
from training.clerk.cases import Case, plain
from training.clerk.variations import Varier

_NEVER = -1e4
_SORTED_TOGETHER = 2400
_EXACT_EVIDENCE = 0.25  # which words show an option is a matter of taste

Encode = Callable[[str], Encoding]


class Lesson(NamedTuple):
    sheet: Sheet
    answers: list[tuple[int, int, int]]  # a query, and a first and last token


class Batch(NamedTuple):
    tokens: Tensor
    roles: Tensor
    blanks: Tensor
    options: Tensor
    possible: Tensor  # by sheet, first token and last token
    answers: Tensor  # rows of a sheet, a query, and a first and last token


def lesson(encode: Encode, case: Case, asked: Sequence[int]) -> Lesson:
    sheet = pack(encode, case.form, asked, list(map(plain, case.texts)))
    answers = []
    for query, text, start, end in marks(case):
        inside = [
            place
            for place, piece in enumerate(sheet.pieces if query.blank in asked else ())
            if piece.text == text and max(start, piece.start) < min(end, piece.end)
        ]
        answers += [(sheet.queries.index(query), inside[0], inside[-1])] if inside else []
    return Lesson(sheet, answers)


def marks(case: Case) -> Iterator[tuple[Query, int, int, int]]:
    """Each with the number of its text, its start and its end."""
    names = [blank.name for blank in case.blanks]
    for number, text in enumerate(case.texts):
        start = 0
        for words, labels in text:
            for name, option in labels:
                options = case.blanks[names.index(name)].options
                query = Query(names.index(name), options.index(option) if option else None)
                yield query, number, start, start + len(words)
            start += len(words)


def batches(encode: Encode, cases: Sequence[Case], tokens: int, singly: float) -> Iterator[Batch]:
    """Without end. A share `singly` of the cases has its blanks asked about one by one."""
    varier, lessons = Varier(cases), []
    while True:
        for case in map(varier.varied, random.sample(cases, len(cases))):
            every = range(len(case.blanks))
            groups = [[each] for each in every] if random.random() < singly else [every]
            lessons += [lesson(encode, case, asked) for asked in groups]
            if len(lessons) > _SORTED_TOGETHER:
                made = list(by_length(lessons, tokens))
                yield from map(batch, random.sample(made, len(made)))
                lessons = []


def by_length(lessons: Sequence[Lesson], tokens: int) -> Iterator[list[Lesson]]:
    group: list[Lesson] = []
    for each in sorted(lessons, key=lambda it: len(it.sheet.inputs.tokens)):
        if group and (len(group) + 1) * len(each.sheet.inputs.tokens) > tokens:
            yield group
            group = []
        group.append(each)
    yield group


def batch(lessons: Sequence[Lesson]) -> Batch:
    columns = zip(*(each.sheet.inputs for each in lessons), strict=True)
    reach = max(len(each.sheet.pieces) for each in lessons)
    possible = np.zeros((len(lessons), reach, reach), bool)
    for own, (sheet, _) in zip(possible, lessons, strict=True):
        own[: len(sheet.pieces), : len(sheet.pieces)] = possible_spans(sheet.pieces)
    answers = [(number, *it) for number, each in enumerate(lessons) for it in each.answers]
    return Batch(
        *map(_padded, columns),
        torch.from_numpy(possible),
        torch.tensor(answers, dtype=torch.long).reshape(-1, 4),
    )


def _padded(rows: Sequence[list[int]]) -> Tensor:
    longest = max(map(len, rows))
    return torch.from_numpy(np.array([row + [0] * (longest - len(row)) for row in rows], np.int64))


def span_odds(outputs: Tensor, given: Batch) -> Tensor:
    """By sheet, query, first token and last token."""
    opening, closing = outputs[:, :, : given.possible.shape[1]].unbind(-1)
    return opening[..., None] + closing[..., None, :]


def loss(outputs: Tensor, given: Batch) -> Tensor:
    """Each answer must beat every wrong span and option of its blank, and zero must beat those."""
    odds, at = span_odds(outputs, given), tuple(given.answers.T)
    is_right = torch.zeros_like(odds, dtype=torch.bool)
    is_right[at] = True
    is_asked, has_options = given.blanks > 0, given.options != given.blanks
    same_blank = given.blanks[..., None] == given.blanks[:, None]
    weights = torch.where(has_options, _EXACT_EVIDENCE, 1.0) * is_asked

    def total(is_counted: Tensor) -> Tensor:
        return odds.masked_fill(~(is_counted & given.possible[:, None]), _NEVER).logsumexp((2, 3))

    def of_errors(is_wrong: Tensor) -> Tensor:
        return softplus(torch.where(same_blank, total(is_wrong)[:, None], _NEVER).logsumexp(-1))

    errors = of_errors(~is_right)
    exact = (softplus(errors[at[:2]] - odds[at]) * weights[at[:2]]).sum()
    exact += (errors * weights / same_blank.sum(-1)).sum()

    # An option is right wherever its span touches the words that show it.
    places = torch.arange(odds.shape[-1], device=odds.device)
    touches = (places[:, None] <= at[3][:, None, None]) & (places >= at[2][:, None, None])
    is_near = torch.zeros_like(odds).index_put_(at[:2], touches.float(), accumulate=True) > 0
    errors = of_errors(~is_near)
    missed = softplus(errors - total(is_near)) * is_right.any(-1).any(-1)
    loose = ((missed + errors / same_blank.sum(-1)) * has_options).sum()
    return (exact + loose) / (is_asked / same_blank.sum(-1)).sum()
