"""Runs the clerk that ships in the package."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inglenook.models.clerk.packing import pack
from inglenook.models.clerk.spans import finds_in
from inglenook.models.encoder import open_session
from inglenook.models.interfaces import Find, Form
from inglenook.models.pieces import PackagedTokenizer

WEIGHTS = Path(__file__).parent / "clerk.onnx"
TOKENIZER = Path(__file__).parent / "tokenizer.json.xz"


class OnnxClerk:
    def __init__(self) -> None:
        self._session = open_session(WEIGHTS)
        self._tokenizer = PackagedTokenizer(TOKENIZER)

    def find(self, form: Form, asked: Sequence[int], texts: Sequence[str]) -> list[Find]:
        sheet = pack(self._tokenizer.encode, form, asked, texts)
        inputs = {name: np.array(each, np.int64) for name, each in sheet.inputs._asdict().items()}
        return list(finds_in(sheet, self._session.run(None, inputs)[0]))
