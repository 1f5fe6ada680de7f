"""Memory for an app that runs a local model of its own.

python examples/own_model.py CHAT_MODEL.gguf
"""

import secrets
import sys
from tempfile import TemporaryDirectory

from llama_cpp import Llama

from inglenook import Memory, Models

if len(sys.argv) != 2:
    sys.exit(__doc__)
model = Llama(sys.argv[1], n_ctx=2048, verbose=False)


def reply_to(text: str, memory: Memory) -> str:
    # The notes are not masked and pass no gate. Never give them to a model in the cloud.
    notes = memory.context(text, budget=200)
    print("Notes:", notes or "none")
    question = {"role": "user", "content": text}
    system = {"role": "system", "content": f"Answer in one sentence.\n{notes}"}
    completion = model.create_chat_completion([system, question], max_tokens=40)
    reply = completion["choices"][0]["message"]
    memory.observe([question, reply], conversation="kitchen")
    memory.learn()
    return reply["content"]


# A throwaway store, with no language model of Inglenook's own.
key, models = secrets.token_bytes(32), Models(language_model=None)
with TemporaryDirectory() as folder, Memory.create(folder, key=key, models=models) as memory:
    for text in ("I'm allergic to shellfish.", "What should I cook tonight?"):
        print("User:", text)
        print("Model:", reply_to(text, memory))
