import gc
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

KEY = bytes(range(32))
SMALL_MODEL = "smollm2-135m"

STEAK = "Grill a ribeye steak and serve it with garlic butter and chips."
PRAWNS = "Fry king prawns with chilli and toss them through linguine."
CURRY = "Simmer a chickpea and spinach curry in coconut milk, with rice."
SALAD = "Make a lentil salad with roast peppers, tomatoes and a lemon dressing."


def draft(*options, **extra):
    """Each option is a text, or a text with its `suits` and `not_for`."""
    rows = [(each, "", "") if isinstance(each, str) else each for each in options]
    listed = [dict(zip(("text", "suits", "not_for"), row, strict=True)) for row in rows]
    return json.dumps({**extra, "options": listed})


DINNERS = draft(
    (STEAK, "meat lovers, big appetites", "vegetarians, tight budgets"),
    (PRAWNS, "seafood fans, quick suppers", "shellfish allergy, mild tastes"),
    (CURRY, "plant-based diets, batch cooking", "dislikes spice"),
    (SALAD, "light eaters, vegans", "wanting something hot"),
)


def said(text):
    return [{"role": "user", "content": text}]


def texts(records):
    return [record.text for record in records]


def last_message(body):
    return json.loads(body)["messages"][-1]["content"]


def program(name):
    """The path of a program that a test needs. CI installs them all, so there it never skips."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("INGLENOOK_TEST_ALL") else pytest.skip
    return stop(f"{name} is not installed")


def python(code, *arguments, before=(), **options):
    """Starts `code` in a new process, with the tests' key and model."""
    prelude = (
        "import sys\nfrom inglenook import *\n"
        f"KEY = {KEY!r}\nMODELS = Models(language_model={SMALL_MODEL!r})\n"
    )
    command = [*before, sys.executable, "-c", prelude + code, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def output_of(process):
    output, _ = process.communicate(timeout=300)
    assert process.returncode == 0
    return output


def processor_seconds(work):
    """Without the collector, whose pauses depend on what earlier tests left on the heap."""
    gc.disable()
    try:
        started = time.process_time()
        work()
        return time.process_time() - started
    finally:
        gc.enable()


class HashEmbedder:
    """Stands in for the real embedder where a test needs many records fast."""

    name = "letter-counts"

    def embed(self, texts, *, query):
        return [[1 + text.count(letter) for letter in "aeioustn"] for text in texts]
