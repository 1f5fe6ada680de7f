"""The ASGI application: the guards, then the routes."""

from collections.abc import Iterable
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from inglenook.serve import completions, routes
from inglenook.serve.access import OwnPagesOnly, TokenRequired, checked_origins, checked_token
from inglenook.serve.bodies import BoundedBodies
from inglenook.serve.crowding import Guesses, Lanes
from inglenook.serve.description import ANY_ERROR, describe_token
from inglenook.serve.errors import handle_errors
from inglenook.serve.leaks import NoTraces
from inglenook.serve.service import Service


def build_app(service: Service, token: str, origins: Iterable[str] = ()) -> FastAPI:
    app = FastAPI(
        title="Inglenook",
        version=version("inglenook"),
        docs_url=None,  # both pages load their scripts from a CDN
        redoc_url=None,
        # Its traces and logs would go to any collector that this machine is set up for.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        redirect_slashes=False,
        responses=ANY_ERROR,
        generate_unique_id_function=lambda route: route.name,
        middleware=_guards(checked_token(token), checked_origins(origins)),
    )
    app.state.service, app.state.guesses = service, Guesses()
    app.include_router(completions.router)
    app.include_router(routes.router)
    handle_errors(app)
    describe_token(app)
    return app


def _guards(token: str, origins: list[str]) -> list[Middleware]:
    """Outermost first. A preflight carries no token, and a page must be able to read a refusal."""
    return [
        Middleware(OwnPagesOnly, origins),
        Middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Should-Retry"],
        ),
        Middleware(NoTraces),
        Middleware(TokenRequired, token),
        Middleware(Lanes),
        Middleware(BoundedBodies),
    ]
