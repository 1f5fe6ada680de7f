"""The JSON routes under /api. Each is a thin face on `Memory`, `Models` or `Assistant`."""

from fastapi import APIRouter

from inglenook.serve.routes import answers, learning, models, records, store
from inglenook.serve.routes.schemas import AsciiJson

router = APIRouter(prefix="/api", default_response_class=AsciiJson)
for _part in (store, models, records, learning, answers):
    router.include_router(_part.router)
