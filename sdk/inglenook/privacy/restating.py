"""Having the local model put a message in general terms. What it writes is masked afterwards."""

from threading import Event

from inglenook.errors import ModelError
from inglenook.models import Models, load_language_model, wipe_model_state

_MAX_TOKENS = 200
_ORDER = (
    "Rewrite the message as a general request that anyone could have sent. Leave out names, "
    "brackets, places, dates and personal circumstances, and keep what is asked for. "
    "Do not answer it."
)
_EXAMPLES = (
    (
        "Our landlord Mr [PERSON_1] still hasn't fixed the heating at [ADDRESS_1] and the twins "
        "are freezing. Can you write him something firm?",
        "Write a firm letter asking a landlord to repair the heating.",
    ),
    (
        "I just got passed over for team lead at [EMPLOYER_1] again, after six years. "
        "How do I bring it up with [PERSON_1] on Monday?",
        "How should someone raise being passed over for a promotion with their manager?",
    ),
    ("How long should rice rest after cooking?", "How long should rice rest after cooking?"),
)


def restated(text: str, models: Models, cancel: Event | None) -> str:
    """It sees no memory. Raises `ModelError` if it cannot be done."""
    model = load_language_model(models)
    if model is None:
        raise ModelError("There is no local language model.")
    messages = [{"role": "system", "content": _ORDER}]
    for given, *reply in (*_EXAMPLES, (text,)):
        messages.append({"role": "user", "content": f"Message: {given}"})
        messages += [{"role": "assistant", "content": each} for each in reply]
    if model.count_prompt_tokens(messages) + _MAX_TOKENS > model.window:
        raise ModelError("It is too long for the local model.")
    wipe_model_state()  # rounding differs with what is cached, and that came from memory
    result = model.generate(messages, max_tokens=_MAX_TOKENS, cancel=cancel)
    if result.truncated or not result.text.strip():
        raise ModelError("The local model did not finish.")
    return result.text.strip()
