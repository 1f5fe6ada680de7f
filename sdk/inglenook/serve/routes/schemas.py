"""What the routes' bodies have in common."""

import json
from typing import Annotated, Any

from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

Moment = Annotated[str, Field(description="ISO 8601; in the local zone unless it has its own.")]
HexKey = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$", description="32 bytes, in hexadecimal.")]


class Body(BaseModel):
    """A misspelt field is refused: ignoring `dryrun` would erase what was only to be shown."""

    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self, *but: str) -> dict[str, Any]:
        """The fields as keyword arguments, with a key as bytes."""
        fields = {name: value for name, value in self if name not in but}
        if fields.get("key") is not None:
            fields["key"] = bytes.fromhex(fields["key"])
        return fields


class AsciiJson(JSONResponse):
    """Stored metadata may hold a lone surrogate, which JSON can escape and UTF-8 cannot spell."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()
