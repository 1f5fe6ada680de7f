"""`inglenook serve`: the sidecar for apps in other languages, and for existing chat clients."""

import json
import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inglenook.cli.extras import needing_extra
from inglenook.cli.options import (
    Allow,
    AlwaysHide,
    ChosenMode,
    Fallback,
    NeverHide,
    Provider,
    Redaction,
    RemoteModel,
    RemoteUrl,
    Restate,
    Store,
    assistant_settings,
)
from inglenook.cli.output import note
from inglenook.errors import UnlockError
from inglenook.serve.parent import Parent

if TYPE_CHECKING:
    from inglenook.serve.service import Service

_SHORT_TOKEN = 16


def serve(
    context: typer.Context,
    store: Store = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 picks a free one.")
    ] = 8466,
    remote: RemoteUrl = None,
    model: RemoteModel = None,
    provider: Provider = "openai",
    mode: ChosenMode = None,
    fallback: Fallback = True,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
    restate: Restate = False,
    learn: Annotated[bool, typer.Option(help="Learn in the background.")] = True,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Let your app's own pages call it.")
    ] = None,
    exit_with_parent: Annotated[
        bool,
        typer.Option(
            "--exit-with-parent", help="End when the parent does, or closes its pipe to stdin."
        ),
    ] = False,
) -> None:
    """Offer OpenAI's chat API and the memory's routes to programs on this machine."""
    parent = Parent()  # before the slow imports, during which it may already end
    with needing_extra("serve"):
        from inglenook.serve.access import new_token
        from inglenook.serve.app import build_app
        from inglenook.serve.server import Server, listen, url_of
        from inglenook.serve.service import Service

    settings = assistant_settings(context)
    service = Service(
        Path(str(store)),
        remote=settings.pop("remote"),
        mode=settings.pop("mode", None),
        settings=settings,
        learn=learn,
    )
    given_token = os.environ.get("INGLENOOK_TOKEN")
    token = given_token or new_token()
    app = build_app(service, token, allow_origin or ())
    with listen(port) as listener, closing(service):
        _unlock_unasked(service)
        _advise(service, token)
        ready = json.dumps({"url": url_of(listener)} | ({} if given_token else {"token": token}))
        server = Server(
            app,
            on_ready=lambda: print(ready, flush=True),
            should_stop=lambda: exit_with_parent and parent.is_gone(),
        )
        server.run([listener])


def _unlock_unasked(service: "Service") -> None:
    """It never prompts: a sidecar may have inherited a terminal that nobody is watching."""
    from inglenook.vault.store import unlock_methods  # loads SQLCipher, which --help need not

    if service.state == "absent":
        return
    methods, passphrase = unlock_methods(service.store), os.environ.get("INGLENOOK_PASSPHRASE")
    if passphrase and "passphrase" in methods:
        service.unlock(passphrase=passphrase)
    elif "keychain" in methods:
        try:
            service.unlock(keychain=True)
        except UnlockError as error:
            note(str(error))


def _advise(service: "Service", token: str) -> None:
    if service.advice:
        note(service.advice)
    if missing := service.missing_models():
        names = ", ".join(missing)
        note(f"Not installed: {names}. Run `inglenook models pull`, or POST /api/models/pull.")
    if len(token) < _SHORT_TOKEN:
        note(f"INGLENOOK_TOKEN could be guessed: use {_SHORT_TOKEN} random characters or more.")
