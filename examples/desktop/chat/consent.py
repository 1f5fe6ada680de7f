"""Asking before a request that Inglenook held back is sent."""

from PySide6.QtWidgets import QWidget

from ..ui.cards import listed, notice, section
from ..ui.dialog import Dialog
from ..ui.widgets import STRETCH, Scroller, button, column, label, row
from .asking import Consent
from .requests import kept_back, placeholders, readable


class ConsentDialog(Dialog):
    """Only the send button says yes. Enter, Esc and closing it all say no."""

    def __init__(self, parent: QWidget, consent: Consent) -> None:
        super().__init__(parent, "Send this to the remote model?")
        preview, verdict = consent
        self.finished.connect(lambda code: verdict.set_result(code == self.DialogCode.Accepted))
        request = Scroller()
        request.display(
            column(
                *readable(preview.body, placeholders(preview.withheld)) if preview.body else (),
                *section("Memories behind it", listed(preview.disclosed)),
                *kept_back(preview.withheld),
                STRETCH,
            )
        )
        refuse = button("Answer on this device", self.reject, "primary")
        refuse.setDefault(True)
        self.present(
            label("Nothing of this message has left yet.", "soft"),
            notice(preview.reason or ""),
            request,
            row(STRETCH, button("Send it", self.accept), refuse),
            height=460,
        )
        refuse.setFocus()
