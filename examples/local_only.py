"""Learns about the user and answers, with nothing leaving the device."""

import secrets
from tempfile import TemporaryDirectory

from inglenook import Assistant, Memory

# A throwaway store. An app would keep one, opened by a passphrase or the keychain.
with TemporaryDirectory() as folder, Memory.create(folder, key=secrets.token_bytes(32)) as memory:
    memory.observe([{"role": "user", "content": "Good morning! I'm vegan, by the way."}])
    for record in memory.learn().added:
        print("Learned:", record.text)

    answer = Assistant(memory).ask("What should I cook tonight?")
    print("Answer:", answer.text)
    print("Used:", [record.text for record in answer.used])
    print("Requests sent:", len(memory.ledger()))
