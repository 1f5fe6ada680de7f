"""Fine-tunes the reader from the entailment model, and writes it into the package."""

import argparse
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
from tokenizers import Tokenizer

from inglenook.learning.gist import topic_stems
from inglenook.models.critic.packing import Packed
from inglenook.models.interfaces import MARKS, Relation
from inglenook.models.reader.packing import WINDOW, frame_message, frame_pair, pack_apart
from inglenook.models.reader.runner import TOKENIZER, WEIGHTS
from training.export import write_model
from training.fitting import Example, fit
from training.network import Network, base_network, base_tokenizer
from training.reader.texts import Change, Message, Span, is_held_out, load_changes, load_messages
from training.scenarios import load_scenarios

_WORDS = 56_000  # it needs less knowledge of the world than the critic does
_LABELS = (*MARKS, *Relation._fields)
_PAIR_WEIGHT = 10.0  # a pair has one label, where a message has one for each token
_STRANGERS = 0.08  # pairs from different groups, as most pairs are in use
_WORDY_STRANGERS = 0.3  # from the critic's people, whose statements are longer and give reasons
_WORDY = 9
_ALIKE = 150  # places apart in alphabetical order
_LOWER_CASED = 0.15
_JOINED = 0.15  # two messages as one, so that a statement is found wherever it stands
_PLAIN_MARKS = ("like", "dislike", "limit", "fact")

Lesson = tuple[list[int], list[tuple[int, float]]]  # tokens, and each one's label and weight


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="where to save the weights")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--rate", type=float, default=2e-4, help="the peak learning rate")
    arguments = parser.parse_args()
    random.seed(arguments.checkpoint.name)
    torch.manual_seed(0)

    tokenizer, network = base_tokenizer(_WORDS), Network(_WORDS, len(_LABELS))
    network.load_state_dict(torch.load(arguments.start) if arguments.start else _inherited(network))
    messages = [each for each in load_messages() if not is_held_out(each.text)]
    changes = [each for each in load_changes() if not is_held_out(each.earlier)]
    examples = [
        example for _ in range(arguments.passes) for example in _pass(tokenizer, messages, changes)
    ]
    for done in fit(network, examples, arguments.rate, slow_to_a_stop=True, reports=6):
        torch.save(network.state_dict(), arguments.checkpoint)
        print(f"{done:.0%}", flush=True)
    write_model(network, Packed(*examples[0].inputs)._asdict(), tokenizer, (WEIGHTS, TOKENIZER))


def _inherited(fresh: Network) -> dict[str, torch.Tensor]:
    state = base_network().state_dict()
    state["codes"] = state["codes"][:_WORDS]
    return state | fresh.verdict.state_dict(prefix="verdict.")


def _pass(
    tokenizer: Tokenizer, messages: Sequence[Message], changes: Sequence[Change]
) -> Iterator[Example]:
    strangers = [
        Change(random.choice(changes).earlier, change.later, "fits")
        for change in random.sample(changes, int(_STRANGERS * len(changes)))
    ]
    strangers += islice(_wordy_strangers(), int(_WORDY_STRANGERS * len(changes)))
    short = [each for each in messages if _may_be_joined(each)]
    joined = [_joined(*random.sample(short, 2)) for _ in range(int(_JOINED * len(messages)))]
    lessons = [
        *(_message_lesson(tokenizer, each) for each in [*messages, *joined]),
        *(_pair_lesson(tokenizer, each) for each in [*changes, *strangers]),
    ]
    random.shuffle(lessons)
    targets = (target for _, own in lessons for target in own)
    for packed in pack_apart(tokens for tokens, _ in lessons):
        labels, weights = zip(*islice(targets, len(packed.tokens)), strict=True)
        yield Example(tuple(map(torch.tensor, packed)), torch.tensor(labels), torch.tensor(weights))


def _wordy_strangers() -> Iterator[Change]:
    """On different topics, and half of them opening alike, so that tone is not taken for sense."""
    said = sorted(
        (person.statement, scenario.topic)
        for scenario in load_scenarios()
        for person in scenario.people
        if not scenario.held_out and len(person.statement.split()) >= _WORDY
    )
    while True:
        place = random.randrange(len(said))
        step = random.randint(-_ALIKE, _ALIKE) if random.random() < 0.5 else random.getrandbits(32)
        (earlier, topic), (later, other) = said[place], said[(place + step) % len(said)]
        if topic != other and len(topic_stems(earlier) & topic_stems(later)) < 2:
            yield Change(earlier, later, "fits")


def _may_be_joined(message: Message) -> bool:
    """A question or a plain statement means the same beside another; a game or a paste does not."""
    is_plain = message.spans and all(span.mark in _PLAIN_MARKS for span in message.spans)
    is_question = not message.spans and re.fullmatch(r"[^.:!?]+\?", message.text)
    return bool(is_plain or is_question) and len(message.text) < 90 and message.text[-1] in ".?"


def _joined(first: Message, second: Message) -> Message:
    shift = len(first.text) + 1
    later = [Span(span.start + shift, span.end + shift, span.mark) for span in second.spans]
    return Message(f"{first.text} {second.text}", [*first.spans, *later])


def _message_lesson(tokenizer: Tokenizer, message: Message) -> Lesson:
    encoding = tokenizer.encode(_varied(message.text))
    marks = [
        next((span.mark for span in message.spans if span.start < end <= span.end), "none")
        for _, end in encoding.offsets[:WINDOW]
    ]
    targets = [(_LABELS.index(mark), 1.0) for mark in marks]
    return frame_message(encoding.ids), [(0, 0.0), *targets, (0, 0.0)]


def _pair_lesson(tokenizer: Tokenizer, change: Change) -> Lesson:
    tokens = frame_pair(*(tokenizer.encode(_varied(text)).ids for text in change[:2]))
    return tokens, [(_LABELS.index(change.relation), _PAIR_WEIGHT), *[(0, 0.0)] * len(tokens[1:])]


def _varied(text: str) -> str:
    """Neither case nor a closing full stop may become a cue. Offsets stay as they are."""
    if random.random() < _LOWER_CASED and len(text.lower()) == len(text):
        text = text.lower()
    if text[-1].isalnum() or text.endswith("."):
        return text.removesuffix(".") + random.choice(("", ".", "."))
    return text


if __name__ == "__main__":
    main()
