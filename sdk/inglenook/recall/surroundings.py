"""Ranking messages by where they stand: when they were said, by whom, and among what."""

from collections.abc import Mapping
from datetime import datetime, timedelta

import numpy as np

from inglenook.detect.dates import period_in
from inglenook.detect.dates.lookalikes import PAST
from inglenook.detect.words import FUNCTION_WORDS, words
from inglenook.recall.fusion import fuse
from inglenook.recall.vectors import ABSENT, Scores
from inglenook.records import USER
from inglenook.vault.surroundings import Surroundings

# Each is a share of what the best match scores.
_PERIOD = 1.0
_REPLY = 0.35  # to a message that matches and asks something
_NEIGHBOUR = 0.12
_SITTING = 0.7  # of the best match in the same conversation on the same day
_OTHER_SPEAKER = 0.4
_TOLD_LATER = timedelta(days=3)  # what happens on one day is often told on another


def lift_the_period(
    scores: Scores,
    similarities: Scores,
    shared: Scores,
    query: str,
    now: datetime,
    surroundings: Surroundings,
) -> None:
    """Raises the best messages from the time that `query` names, however large the store is."""
    period = period_in(query, now, ahead=False)
    # "What shall I cook tonight?" names a time, but does not ask what was said then.
    if period is None or (period.end > now and not PAST.search(query.lower())):
        return
    # A day long ago may have been told of afterwards, but "yesterday" does not mean today.
    end = period.end if period.end > now - _TOLD_LATER else period.end + _TOLD_LATER
    then = surroundings.said_between(period.start, end)
    then = then[scores[then] > ABSENT]
    among_themselves = fuse(similarities[then], shared[then]).clip(0)
    lift = _PERIOD * among_themselves / (among_themselves.max(initial=0) or 1)
    scores[then] = np.where(lift > 0, scores[then].clip(0) + lift, scores[then])


def in_their_places(
    best: Mapping[int, float], scores: Scores, query: str, surroundings: Surroundings
) -> dict[int, float]:
    """The `best` and the messages beside them, scored anew. A record on its own keeps its score."""
    own = {seq: max(score, 0) for seq, score in best.items()}
    borrowed: dict[int, float] = {}
    sittings: dict[object, float] = {}
    sitting_of: dict[int, object] = {}
    speakers: dict[int, str] = {}
    for message in surroundings.around(best):
        score = own[message.seq]
        sittings[message.sitting] = max(score, sittings.get(message.sitting, 0))
        sitting_of[message.seq], speakers[message.seq] = message.sitting, message.speaker
        for seq, speaker, share in (
            (message.before, message.speaker_before, _NEIGHBOUR),
            (message.after, message.speaker_after, _REPLY if message.asks else _NEIGHBOUR),
        ):
            if seq is not None and (score_there := float(scores[seq])) > ABSENT:
                own[seq], speakers[seq] = max(score_there, 0), speaker
                borrowed[seq] = borrowed.get(seq, 0) + share * score
                sitting_of.setdefault(seq, message.sitting)
    passed_over = _not_asked_about(set(speakers.values()), query)

    def placed(seq: int) -> float:
        sitting = sittings[sitting_of[seq]] if seq in sitting_of else own[seq]
        aside = _OTHER_SPEAKER * (speakers.get(seq) in passed_over)
        return (own[seq] + borrowed.get(seq, 0) + _SITTING * sitting - aside) / (1 + _SITTING)

    ranked = sorted(((placed(seq), float(scores[seq]), seq) for seq in own), reverse=True)
    return {seq: score for score, _, seq in ranked}


def _not_asked_about(speakers: set[str], query: str) -> set[str]:
    """None, unless the query names one of them."""
    asked = set(words(query)) - FUNCTION_WORDS - {USER, "assistant", "system", "tool"}
    named = {speaker for speaker in speakers if asked.intersection(words(speaker))}
    return speakers - named if named else set()
