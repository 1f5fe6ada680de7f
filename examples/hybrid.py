"""A remote model drafts without knowing who asks, and the device fits the draft to the user.

python examples/hybrid.py BASE_URL MODEL    # with the key, if any, in INGLENOOK_API_KEY
"""

import os
import secrets
import sys
from tempfile import TemporaryDirectory

from inglenook import Assistant, Memory, Remote

if len(sys.argv) != 3:
    sys.exit(__doc__)
remote = Remote(sys.argv[1], model=sys.argv[2], api_key=os.environ.get("INGLENOOK_API_KEY"))

# A throwaway store. An app would keep one, opened by a passphrase or the keychain.
with TemporaryDirectory() as folder, Memory.create(folder, key=secrets.token_bytes(32)) as memory:
    memory.remember("I'm vegan.")

    answer = Assistant(memory, remote).ask("My sister Ines is visiting. What should I cook?")
    print(answer.text, *answer.notices, sep="\n")
    for decision in answer.decisions:
        print(f"{decision.outcome}: {decision.text}")
    print("Kept on the device:", [item.text for item in answer.withheld])
    for entry in answer.sent:
        print(f"Sent to {entry.destination}:", entry.body)
