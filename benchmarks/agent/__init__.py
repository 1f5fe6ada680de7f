"""What personalizing an agent gains, each part against its own absence."""

PARTS = (
    "arguments",
    "experience",
    "persona",
    "planning",
    "clarifying",
    "ranker",
    "documents",
    "latent",
)
ON_REQUEST = ()
