"""What a client gets back, in OpenAI's shapes."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from inglenook.records import Mode

FinishReason = Literal["stop", "length", "tool_calls"]


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "inglenook"


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]


class ReplyMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str | None
    refusal: None = None
    tool_calls: list[dict[str, Any]] | None = None


class Choice(BaseModel):
    index: int = 0
    message: ReplyMessage
    finish_reason: FinishReason
    logprobs: None = None


class TokenUsage(BaseModel):
    """The remote's counts: 0 if it gave none, or was not asked."""

    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class HowItWasMade(BaseModel):
    answer: str = Field(description="Its id, for /api/why and for `replacing`.")
    conversation: str | None = Field(description="Null if the turn was not stored.")
    mode: Mode
    notices: list[str]


class ChatCompletion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: TokenUsage
    inglenook: HowItWasMade
