"""The local model's tokens a second, against llama-bench on the same file and threads."""

import json
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from benchmarks.estimates import Estimate
from benchmarks.run import Item, Rows, Run
from benchmarks.speed import texts
from benchmarks.speed.timing import milliseconds
from inglenook import Models
from inglenook.models import LanguageModel, load_language_model
from inglenook.models.cores import thread_count
from inglenook.models.loading import language_model_file

_STORY = [{"role": "user", "content": "Write a long story about a lighthouse."}]


def measure(run: Run) -> Rows:
    model, program = load_language_model(Models()), shutil.which("llama-bench")
    if program is None:
        print("llama-bench is not on the path, so Inglenook is measured alone.")
    lines, tokens = (3, 8) if run.quick else (20, 64)
    notes = {"role": "system", "content": " ".join(texts.statements()[:lines])}

    def one_round(item: Item) -> Item:
        ours = _ours(model, notes, tokens)
        path = language_model_file(Models(), Models().language_model)
        return ours | (_theirs(program, path, ours["prompt"], tokens) if program else {})

    rounds = run.each("rounds", [{"id": n} for n in range(1 if run.quick else 15)], one_round)
    column = {key: [each[key] for each in rounds] for key in rounds[0]}
    rows = {}
    for job in ("reading", "writing"):
        rows[job] = {"n": len(rounds), "tokens/s": Estimate.of(statistics.median, column[job])}
        if theirs := column.get(f"their {job}"):
            rows[job]["llama-bench"] = Estimate.of(statistics.median, theirs)
            # Round by round, since the machine's speed drifts between them.
            ratios = [ours / each for ours, each in zip(column[job], theirs, strict=True)]
            rows[job]["ratio"] = Estimate.of(statistics.median, ratios)
    for job in ("a new prompt", "its prefix reused"):
        first_token = Estimate.of(statistics.median, column[job])
        rows[job] = {"n": len(rounds), "ms to the first token": first_token}
    return rows


def _ours(model: LanguageModel, notes: Item, tokens: int) -> Item:
    first, second = ([notes, {"role": "user", "content": it}] for it in texts.questions()[:2])

    def to_the_first_token(messages: list[Item]) -> float:
        began, pieces = time.perf_counter(), []
        model.generate(messages, max_tokens=1, on_text=lambda _: pieces.append(time.perf_counter()))
        return 1000 * (pieces[0] - began)

    model.wipe()
    new, reused = to_the_first_token(first), to_the_first_token(second)
    model.generate(_STORY, max_tokens=1)
    story = []
    writing = milliseconds(lambda: story.append(model.generate(_STORY, max_tokens=tokens)))
    prompt = model.count_prompt_tokens(first)
    return {
        "prompt": prompt,
        "reading": 1000 * prompt / new,
        "writing": 1000 * (story[0].output_tokens + 1) / writing,  # a last step finds the end
        "a new prompt": new,
        "its prefix reused": reused,
    }


def _theirs(program: str, path: Path, prompt: int, tokens: int) -> Item:
    settings = {"-m": path, "-t": thread_count(), "-p": prompt, "-n": tokens, "-r": 1, "-o": "json"}
    command = [program, *(str(each) for pair in settings.items() for each in pair)]
    # It runs with OpenMP's own defaults, and not those that loading our model has set.
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    printed = subprocess.check_output(command, stderr=subprocess.DEVNULL, env=environment)
    reading, writing = json.loads(printed)
    return {"their reading": reading["avg_ts"], "their writing": writing["avg_ts"]}
