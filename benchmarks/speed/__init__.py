"""Search, storing, opening and generation, beside mem0, Citadel and llama-bench, in parts."""

PARTS = ("storing", "search", "opening", "request", "generation")
ON_REQUEST = ()
