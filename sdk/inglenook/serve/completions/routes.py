"""The two routes that OpenAI's clients use."""

from fastapi import APIRouter
from starlette.responses import Response

from inglenook.serve.completions import naming
from inglenook.serve.completions.completion import Completion
from inglenook.serve.completions.reading import read_chat
from inglenook.serve.completions.replying import Replying
from inglenook.serve.completions.requests import CompletionRequest
from inglenook.serve.completions.responses import ChatCompletion, Model, ModelList
from inglenook.serve.service import ServiceDep

router = APIRouter(prefix="/v1", tags=["OpenAI-compatible"])


@router.post(
    "/chat/completions",
    response_model=ChatCompletion,
    responses={
        200: {
            "description": "With `stream`, events of `chat.completion.chunk`, then `[DONE]`.",
            "content": {"text/event-stream": {"schema": {"type": "string"}}},
        }
    },
)
def create_chat_completion(body: CompletionRequest, service: ServiceDep) -> Response:
    """Answers the last message. Closing the connection cancels the turn."""
    completion = Completion(service, read_chat(body), naming.mode_of(body.model, service))
    return Replying(completion, body)


@router.get("/models")
def list_chat_models(service: ServiceDep) -> ModelList:
    """The default first, then a name for each mode that can be used."""
    return ModelList(data=[Model(id=name) for name in naming.names(service)])


@router.get("/models/{name:path}")
def get_chat_model(name: str, service: ServiceDep) -> Model:
    """One of those."""
    if name not in naming.names(service):
        raise naming.unknown_model()
    return Model(id=name)
