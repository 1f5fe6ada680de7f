"""A table's rows, each of which must make sense alone."""

from collections.abc import Sequence

ROW_CHARS = 200  # a longer row is likely a page's layout


class Table:
    """A passage may start in the middle of one, and a small model cannot count columns."""

    def __init__(self, header: str) -> None:
        self._labels = [each.strip() for each in header.split("|")]
        self._reaching: dict[int, tuple[str, int]] = {}  # by column: a cell, and its rows left

    def labelled(self, row: str, heights: Sequence[int]) -> str:
        """`heights` say how many rows each of its cells spans."""
        texts = [each.strip() for each in row.split("|")]
        cells = list(
            zip(texts, heights if len(heights) == len(texts) else [1] * len(texts), strict=True)
        )
        for column, cell in self._reaching.items():
            cells.insert(column, cell)
        self._reaching = {
            column: (text[:ROW_CHARS], height - 1)
            for column, (text, height) in enumerate(cells[: len(self._labels)])
            if height > 1
        }
        if len(cells) != len(self._labels):
            return row
        pairs = zip(self._labels, (text for text, _ in cells), strict=True)
        return " | ".join(f"{label}: {text}" if label else text for label, text in pairs if text)
