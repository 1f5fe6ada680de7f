"""What a short reply says about the user, read beside the question that it answers.

`answers` and `questions` read the two turns. `yes_or_no`, `either_or` and `open_questions` join
them into one sentence, and `meaning` says what kind of statement that is.
"""

from inglenook.detect.references import points_at_a_choice
from inglenook.detect.secrets import holds_secret
from inglenook.learning.replies import either_or, open_questions, yes_or_no
from inglenook.learning.replies.answers import Answer, read_answer
from inglenook.learning.replies.claims import claim_in
from inglenook.learning.replies.fragments import FEELING
from inglenook.learning.replies.meaning import statement_of
from inglenook.learning.replies.questions import question_in
from inglenook.learning.statement import Statement


def reply_in(assistant: str, user: str) -> Statement | None:
    if "?" not in assistant or not (answer := read_answer(user)):
        return None
    if not (question := question_in(assistant, for_a_verdict=answer.verdict is not None)):
        return None
    answer = answer.to(question)
    text = _worded(question, answer)
    return statement_of(text, question, answer) if text and not holds_secret(text) else None


def _worded(question: str, answer: Answer) -> str | None:
    offers_sides = " or " in question and " any " not in question
    if offers_sides and (text := either_or.worded(question, answer)):
        return text
    if not answer.fragment.isdecimal() and points_at_a_choice(answer.fragment):
        return None
    claim = claim_in(question)
    if feeling := FEELING.fullmatch(answer.fragment):
        return yes_or_no.felt(claim, feeling[1]) if claim else None
    return yes_or_no.worded(claim, answer) if claim else open_questions.worded(question, answer)
