import json
from pathlib import Path

import pytest

from inglenook import Assistant
from tests.support import last_message

LINES = (Path(__file__).parent / "redaction_cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_case(plain_memory, server, case):
    for text in case["known"]:
        plain_memory.remember(text)
    body = Assistant(plain_memory, server.remote()).preview(case["message"]).body
    assert [text for text in case["hidden"] if text.casefold() in body.casefold()] == []
    assert [text for text in case["kept"] if text not in last_message(body)] == []
