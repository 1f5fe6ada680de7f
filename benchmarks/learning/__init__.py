"""What `learn` gets right, and how fast, in parts."""

PARTS = (
    "cases",
    "explicit",
    "implicit",
    "retrieval",
    "personas",
    "maple",
    "summaries",
    "speed",
    "contention",
)
ON_REQUEST = ("failures",)
