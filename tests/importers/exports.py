"""Small exports in the shapes that other apps write. All of their text is model-written."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

MARCH = datetime(2024, 3, 15, 10, 30, tzinfo=UTC)
CLAUDE_ROOT = "00000000-0000-4000-8000-000000000000"


def minute(number):
    return MARCH + timedelta(minutes=number)


def role_at(position):
    return ("user", "assistant")[position % 2]


def turn(role, *parts, content=None, **extra):
    content = content or {"content_type": "text", "parts": list(parts)}
    return {"author": {"role": role}, "content": content, "recipient": "all", **extra}


def chatgpt(id, *turns, **extra):
    """Each turn is a text, or a message from `turn`."""
    mapping, parent = {"root": {"message": None, "parent": None}}, "root"
    for n, each in enumerate(turns):
        message = turn(role_at(n), each) if isinstance(each, str) else each
        message = {"id": f"n{n}", "create_time": minute(n).timestamp(), **message}
        mapping[f"n{n}"], parent = {"message": message, "parent": parent}, f"n{n}"
    began = MARCH.timestamp()
    return {"id": id, "create_time": began, "mapping": mapping, "current_node": parent, **extra}


def claude(id, *turns):
    """Each turn is a text, or the fields in which a message differs."""
    messages = []
    for n, each in enumerate(turns):
        text = each if isinstance(each, str) else each.get("text", "")
        usual = {
            "uuid": f"m{n}",
            "parent_message_uuid": f"m{n - 1}" if n else CLAUDE_ROOT,
            "sender": ("human", "assistant")[n % 2],
            "created_at": f"{minute(n):%Y-%m-%dT%H:%M:%S.%fZ}",
            "text": text,
            "content": [{"type": "text", "text": text}],
        }
        messages.append(usual | ({} if isinstance(each, str) else each))
    return {"uuid": id, "name": None, "created_at": MARCH.isoformat(), "chat_messages": messages}


def mem0(id, text, **extra):
    usual = {"metadata": None, "created_at": MARCH.isoformat(), "updated_at": None}
    return {"id": f"memory-{id}-0000", "memory": text, **usual, **extra}


def messages(*texts):
    return [{"role": role_at(n), "content": text} for n, text in enumerate(texts)]


def lines(*values):
    return "".join(f"{json.dumps(each)}\n" for each in values)


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()
