"""The two tools, and running them on standard input and output."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from threading import Thread
from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from inglenook.errors import InglenookError, InputError, ModelError
from inglenook.memory import Memory
from inglenook.privacy import Held, Policy
from inglenook.privacy.host_gate import MAX_QUERY_BYTES, MAX_RESULTS, HostGate
from inglenook.serve.mcp.proposals import MAX_BYTES, propose

PROPOSED = "It will be used once the user approves it, with `inglenook confirm` or in their app."

_RECALL = (
    f"Finds up to {MAX_RESULTS} of the user's everyday preferences that bear on a question. "
    "Few may be shared in a day, so ask only for what the task needs. Private and sensitive "
    "matters are left out without notice, so ask the user about allergies and medical needs. "
    "A placeholder such as [PERSON_1] hides a detail, and holds for one result only."
)
_REMEMBER = (
    "Proposes one lasting preference or fact that the user has stated about themselves. "
    "It cannot be recalled until the user approves it."
)
_Query = Annotated[
    str, Field(description=f"The user's question, or a topic. At most {MAX_QUERY_BYTES} bytes.")
]
_Statement = Annotated[
    str, Field(description=f"In the user's words and the first person. At most {MAX_BYTES} bytes.")
]

_log = logging.getLogger(__name__)


def serve_stdio(memory: Memory, policy: Policy, budget: int) -> None:
    """Returns, with the memory closed, when the host closes standard input."""
    gate = HostGate(memory._vault, memory._models, policy, budget)
    server = server_for(memory, gate)
    warming = Thread(target=_warm_up, args=(memory, gate))
    warming.start()
    # The SDK would otherwise wait for one more line of input. A store survives being cut off.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        server.run("stdio")
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        memory.close()  # which also stops the thread
        warming.join()


def server_for(memory: Memory, gate: HostGate) -> MCPServer[None]:
    server: MCPServer[None] = MCPServer("inglenook", version=version("inglenook"), log_level=None)
    # Neither is read-only: a recall spends budget and discloses.
    hints = ToolAnnotations(destructive_hint=False, open_world_hint=False)

    @server.tool(description=_RECALL, annotations=hints, structured_output=False)
    def recall(query: _Query) -> str:
        with _errors_fit_to_leave(), memory._calls.running():
            return gate.recall(query)

    @server.tool(description=_REMEMBER, annotations=hints, structured_output=False)
    def remember(text: _Statement, kind: Literal["preference", "fact"] = "preference") -> str:
        with _errors_fit_to_leave():
            propose(memory, text, kind)
        return PROPOSED

    return server


def _warm_up(memory: Memory, gate: HostGate) -> None:
    with suppress(InglenookError), memory._calls.running():  # a recall reports the same fault
        gate.prepare()


@contextmanager
def _errors_fit_to_leave() -> Iterator[None]:
    """Other errors name paths, which often hold the user's name. They go to standard error."""
    try:
        yield
    except (InputError, Held) as error:
        raise ToolError(str(error)) from None
    except ModelError as error:
        _log.error("%s", error)
        raise ToolError(
            "A local model is missing or damaged, so nothing was shared or stored. "
            "Ask the user to run `inglenook models pull`."
        ) from None
    except InglenookError as error:
        _log.error("%s", error)
        raise ToolError(
            "The store cannot be used, so nothing was shared or stored. "
            "Ask the user to run `inglenook doctor`, and to restart this server."
        ) from None
