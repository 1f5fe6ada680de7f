"""The app that `freeze.py` freezes. It uses each native library and packaged file at least once.

frozen_app MODEL_FOLDER REMOTE_URL
"""

import asyncio
import json
import sys

import inglenook
from inglenook import Assistant, Memory, Models, Remote

PASSPHRASE = "correct horse"
PRIVATE = ["Ines Carvalho", "+44 20 7946 0958", "GB82 WEST 1234 5698 7654 32"]


def check(what: str, passed: object) -> None:
    print("ok  " if passed else "FAIL", what, flush=True)
    if not passed:
        sys.exit(1)


def remembering(memory: Memory) -> None:
    told = ["Good morning! I'm vegan, by the way.", "Ich bin allergisch gegen Erdnüsse."]
    memory.observe([{"role": "user", "content": text} for text in told])
    learned = " ".join(record.text for record in memory.learn().added)
    check("learns, in two languages", "vegan" in learned and "Erdnüsse" in learned)
    check("searches", "vegan" in memory.search("Am I vegan?", rerank=True)[0].record.text)
    history = inglenook.default_store().with_name("history.json")
    history.write_text(json.dumps([{"role": "user", "content": "I like rain."}]))
    memory.import_file(history)
    history.unlink()
    check("imports", memory.search("rain")[0].record.text == "I like rain.")


def answering(memory: Memory, remote: Remote) -> None:
    question = "What should I cook tonight?"
    text = "My sister {} ({}) asked me to pay into {}. Write her a short reply.".format(*PRIVATE)
    body = Assistant(memory, remote).preview(text).body
    check("masks", body and not any(each in body for each in PRIVATE))
    check("makes cover", Assistant(memory, remote, "cover").preview(question).disclosed)
    answer = Assistant(memory, remote, fallback=False).ask(question)
    check("tailors a draft", "lentil" in answer.text and "steak" not in answer.text)
    answer = Assistant(memory).ask("Why is the sky blue?")
    check(f"answers locally: {answer.text[:50]!r}", answer.mode == "local" and answer.draft)


async def forgetting(models: Models) -> None:
    async with await inglenook.AsyncMemory.open(passphrase=PASSPHRASE, models=models) as memory:
        check("reopens and forgets", (await memory.forget(about="rain")).records)


def main(model_folder: str, url: str) -> None:
    check("is frozen", getattr(sys, "frozen", False))
    models = Models(model_folder, language_model="smollm2-135m")
    models.pull()  # with a complete folder this only checks the hashes
    with Memory.create(passphrase=PASSPHRASE, models=models) as memory:
        remembering(memory)
        answering(memory, Remote(url, model="stand-in"))
    asyncio.run(forgetting(models))


if __name__ == "__main__":
    main(*sys.argv[1:])
