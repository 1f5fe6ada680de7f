"""The memories of mem0 and of OpenMemory."""

from collections.abc import Iterator

from inglenook import checks
from inglenook.importers.fields import Fields
from inglenook.importers.formats.common import Context, Found, came_from, derived_id
from inglenook.importers.formats.notes import note
from inglenook.importers.report import Skip

_APP = "mem0"
_SCOPES = ("user_id", "agent_id", "run_id")


def memory(item: Fields, context: Context) -> Iterator[Found]:
    state = item.word("state")
    if state == "deleted" or item.word("event") == "delete" or item.get("deleted_at"):
        yield Skip("deleted")
    elif item.word("role") not in ("", "user"):
        yield Skip("not_the_user")
    else:
        text = item.text("memory", "content").strip()
        created, updated = item.time("created_at"), item.time("updated_at")
        at = created or updated or context.saved
        scopes = {name: item.id(name) for name in _SCOPES if item.get(name)}
        yield note(
            text,
            # A short id, such as a row number, says nothing outside its own file.
            id=derived_id(_APP, id if len(id := item.id("id") or "") > 8 else text),
            at=at,
            last_said=updated if updated and updated > at else None,
            expires=item.time("expiration_date"),
            status="retracted" if state in ("paused", "archived") else "current",
            metadata=checks.metadata({**came_from(_APP), **scopes, **item.within("metadata").raw}),
        )
