"""Runs a GGUF language model through llama.cpp's C API.

llama-cpp-python's `Llama` class is not used: it redirects the process's stdout, reads control
tokens in message text, and cannot zero its cache.
"""

import os

# OpenMP reads these when llama.cpp is loaded. Its threads wait for each other hundreds of times a
# token. Sleeping at once costs a third of the speed, and by default they spin for so long that a
# token takes seconds when another program has a core. See also `crew.py`.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
    os.environ.setdefault("GOMP_SPINCOUNT", "30000")
