"""Small builders. A QLabel guesses whether its text is HTML, so make every one with `label`."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from inglenook import Progress

from .jobs import explain

ICONS = Path(__file__).parent / "icons"
STRETCH = None
Part = QWidget | QLayout | int | None
"""In a row or column, a number is a gap and `STRETCH` takes the room that is left."""


def label(text: str = "", look: str = "", *, wrap: bool = True, centred: bool = False) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("look", look)
    if wrap:
        made.setMinimumWidth(16)  # or one long word would push its neighbours out of sight
    if centred:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))


def picture(name: str, size: int) -> QLabel:
    made = label(wrap=False, centred=True)
    made.setPixmap(icon(name).pixmap(QSize(size, size)))
    return made


def button(text: str, pressed: Callable[[], object], look: str = "", sign: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("look", look)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if sign:
        made.setIcon(icon(sign))
    made.clicked.connect(lambda: pressed())
    return made


def field(hint: str, entered: Callable[[], object], *, secret: bool = False) -> QLineEdit:
    made = QLineEdit(placeholderText=hint)
    made.setAccessibleName(hint)
    if secret:
        made.setEchoMode(QLineEdit.EchoMode.Password)
    made.returnPressed.connect(entered)
    return made


def row(*parts: Part, gap: int = 8, pad: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, pad)


def column(*parts: Part, gap: int = 8, pad: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, pad)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, pad: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(pad, pad, pad, pad)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(part)
    return layout


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def centred(widget: QWidget, width: int) -> QBoxLayout:
    """A row in which `widget` grows to `width` and no further."""
    widget.setMaximumWidth(width)
    layout = row(STRETCH, widget, STRETCH, gap=0)
    layout.setStretchFactor(widget, 1000)
    return layout


def discard(widget: QWidget) -> None:
    """Deletes it, since a widget that is only hidden still holds its words."""
    widget.hide()
    widget.deleteLater()


class Scroller(QScrollArea):
    """A column that scrolls, and whose content is replaced whole."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def display(self, layout: QLayout) -> None:
        # setWidget would delete the old content at once, perhaps inside its own button's click.
        if old := self.takeWidget():
            old.setParent(self)
            discard(old)
        self.setWidget(frame(layout))


class Message(QFrame):
    """A line of news or trouble, which takes no room while there is none."""

    def __init__(self, look: str = "trouble") -> None:
        super().__init__()
        self.setProperty("look", look)
        self._label = label()
        self._row = row(self._label, pad=10)
        self.setLayout(self._row)
        self.hide()

    def say(self, text: str = "") -> None:
        self._label.setText(text)
        self.setVisible(bool(text))

    def report(self, error: BaseException) -> None:
        self.say(explain(error))


class Banner(Message):
    """A message across the top of a page, until it is dismissed."""

    def __init__(self) -> None:
        super().__init__("banner")
        self._row.addWidget(button("Dismiss", self.say, "quiet"))
        self._row.setStretch(0, 1)
        self._row.setContentsMargins(24, 6, 16, 6)


class Switch(QFrame):
    """A row of choices, of which one is on. `picked` tells of the user's choice only."""

    picked = Signal(str)

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__()
        self.setProperty("look", "switch")
        self.buttons = {key: self._choice(key, name) for key, name in names.items()}
        self.setLayout(row(*self.buttons.values(), gap=0, pad=2))
        group = QButtonGroup(self)
        for each in self.buttons.values():
            group.addButton(each)
        self.set(next(iter(names)))

    @property
    def value(self) -> str:
        return next(key for key, each in self.buttons.items() if each.isChecked())

    def set(self, key: str) -> None:
        self.buttons[key].setChecked(True)

    def _choice(self, key: str, name: str) -> QPushButton:
        made = button(name, lambda: self.picked.emit(key), "choice")
        made.setCheckable(True)
        return made


class Meter(QFrame):
    """Shows a `Progress`."""

    _STEPS = 1000  # a count of bytes would overflow the bar's 32 bits

    def __init__(self) -> None:
        super().__init__()
        self._bar = QProgressBar(textVisible=False)
        self._task, self._share = label(look="hint"), label(look="hint", wrap=False)
        words = row(self._task, self._share)
        words.setStretch(0, 1)
        self.setLayout(column(self._bar, words, gap=6))
        self.hide()

    def begin(self, task: str) -> None:
        self.advance(Progress(task, 0, 0))
        self.show()

    def advance(self, progress: Progress) -> None:
        share = progress.done / progress.total if progress.total else 0
        self._bar.setMaximum(self._STEPS if progress.total else 0)
        self._bar.setValue(round(share * self._STEPS))
        self._task.setText(progress.task)
        self._share.setText(f"{share:.0%}" if progress.total else "")
