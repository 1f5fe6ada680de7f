"""Adds a store and a backup of the current format: `python -m tests.vault.make_fixtures`.

Run it once, when a new step of the schema is final. A released fixture is never made again.
"""

from pathlib import Path

from inglenook import Memory, Models
from inglenook.vault.migrations import MIGRATIONS

HERE = Path(__file__).parent
PASSPHRASE = "fixture"


def fill(memory):
    memory.update(memory.remember("I love coffee.", at="2025-01-01").id, "I love green tea.")
    for at, text in (("2025-02-01", "I live in Kendal."), ("2025-06-01", "I live in Whitby now.")):
        memory.observe([{"role": "user", "content": text, "metadata": {"app": "fixture"}}], at=at)
    memory.learn()
    memory.forget(memory.remember("I keep bees.").id)


if __name__ == "__main__":
    store = HERE / f"format-{len(MIGRATIONS)}"
    with Memory.create(store, passphrase=PASSPHRASE, models=Models(language_model=None)) as memory:
        fill(memory)
        memory.backup(store.with_suffix(".backup"), passphrase=PASSPHRASE)
