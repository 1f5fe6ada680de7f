"""What a client may send. A field that is not named here is ignored, and never passed on."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from inglenook.privacy.extras import MAX_TOOLS, TOOL_NAME

MAX_MESSAGES = 5000

Name = Annotated[str, Field(pattern=TOOL_NAME)]
Tokens = Annotated[int, Field(ge=1)]
Stop = Annotated[str, Field(min_length=1, max_length=1000)]


class ContentPart(BaseModel):
    type: str = Field(description="Only `text` can be checked. Any other is refused.")
    text: str | None = None
    refusal: str | None = None


class CalledFunction(BaseModel):
    name: Name
    arguments: str


class ToolCallParam(BaseModel):
    id: str
    function: CalledFunction


class ChatMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[ContentPart] | None = None
    tool_calls: Annotated[list[ToolCallParam], Field(max_length=MAX_TOOLS)] | None = None
    tool_call_id: str | None = None


class Described(BaseModel):
    name: Name
    description: str | None = None
    strict: bool | None = None


class Function(Described):
    parameters: dict[str, Any] | None = None


class JsonSchema(Described):
    schema_: dict[str, Any] | None = Field(default=None, alias="schema")


class Tool(BaseModel):
    type: Literal["function"]
    function: Function


class FunctionName(BaseModel):
    name: Name


class NamedTool(BaseModel):
    function: FunctionName


class ResponseFormat(BaseModel):
    type: Literal["text", "json_object", "json_schema"]
    json_schema: JsonSchema | None = None


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class TurnOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    allow_tools: list[Name] = Field(
        default=[], description="The tools whose arguments may have private values put back."
    )
    material: str | None = Field(default=None, description="A text to work on; never learned.")
    replacing: str | None = Field(
        default=None, description="The id of an answer whose turn, and all later, are taken back."
    )


class CompletionRequest(BaseModel):
    model: str | None = Field(default=None, description="A name from /v1/models sets the mode.")
    messages: list[ChatMessage] = Field(min_length=1, max_length=MAX_MESSAGES)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    max_tokens: Tokens | None = None
    max_completion_tokens: Tokens | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    top_p: Annotated[float, Field(ge=0, le=1)] | None = None
    stop: Stop | Annotated[list[Stop], Field(max_length=16)] | None = None
    response_format: ResponseFormat | None = None
    tools: Annotated[list[Tool], Field(max_length=MAX_TOOLS)] | None = None
    tool_choice: Literal["none", "auto", "required"] | NamedTool | None = None
    parallel_tool_calls: bool | None = None
    inglenook: TurnOptions = TurnOptions()

    # These change the shape of the reply, so to ignore one would mislead.
    n: int | None = Field(default=None, description="Only 1.")
    modalities: list[str] | None = Field(default=None, description="Only text.")
    logprobs: bool | None = Field(default=None, description="Refused.")
    audio: Any = Field(default=None, description="Refused.")
    functions: Any = Field(default=None, description="Refused: use `tools`.")
    web_search_options: Any = Field(default=None, description="Refused.")
