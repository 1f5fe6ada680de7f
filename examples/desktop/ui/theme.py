"""Warm colours, for day and for night."""

from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

THEMES = {"system": "Match the system", "light": "Light", "dark": "Dark"}

_COLOURS = {  # light, dark
    "paper": ("#fbf8f3", "#211c18"),
    "side": ("#f3ece1", "#1a1613"),
    "card": ("#ffffff", "#2b2520"),
    "line": ("#e4dacb", "#3d352d"),
    "wash": ("#eadfcf", "#3a3129"),
    "well": ("#eadfcf", "#15110f"),
    "raised": ("#ffffff", "#463c32"),
    "ink": ("#2e2620", "#efe6da"),
    "soft": ("#736556", "#ac9e8e"),
    "faint": ("#b5a896", "#6b6054"),
    "ember": ("#b4502a", "#e8915f"),
    "glow": ("#9c4322", "#f2a677"),
    "on_ember": ("#ffffff", "#24160d"),
    "moss": ("#3f6b45", "#9cc79b"),
    "moss_wash": ("#e8f0e2", "#252f24"),
    "amber_wash": ("#fbefd5", "#3a2f1b"),
    "rust": ("#a8322a", "#f0958a"),
    "rust_wash": ("#fae6e1", "#3f2421"),
}
_ROLES = {
    QPalette.ColorRole.Window: "paper",
    QPalette.ColorRole.Base: "card",
    QPalette.ColorRole.AlternateBase: "side",
    QPalette.ColorRole.Button: "card",
    QPalette.ColorRole.WindowText: "ink",
    QPalette.ColorRole.Text: "ink",
    QPalette.ColorRole.ButtonText: "ink",
    QPalette.ColorRole.PlaceholderText: "soft",
    QPalette.ColorRole.Highlight: "ember",
    QPalette.ColorRole.HighlightedText: "on_ember",
}


def apply_theme(window: QWidget, theme: str) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = theme == "dark" or (theme == "system" and system_is_dark)
    colours = {name: pair[is_dark] for name, pair in _COLOURS.items()}
    palette = QPalette(QColor(colours["card"]), QColor(colours["paper"]))
    for role, name in _ROLES.items():
        palette.setColor(role, QColor(colours[name]))
    QApplication.setPalette(palette)
    sheet = (Path(__file__).parent / "style.qss").read_text("utf-8")
    window.setStyleSheet(Template(sheet).substitute(colours))


def prepare_application() -> None:
    QApplication.setStyle("Fusion")  # the one style that takes a palette on every platform
    font = QFont(["Inter", QApplication.font().family()])
    font.setPixelSize(14)
    QApplication.setFont(font)
