"""OpenAI's chat completions, answered as an `Assistant` would answer."""

from inglenook.serve.completions.routes import router

__all__ = ["router"]
