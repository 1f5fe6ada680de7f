"""The unlocked app: the sidebar, beside a conversation or the memory."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from .chat.page import ChatPage
from .desk import Desk
from .memory.forgetting import ForgetDialog, Scope
from .memory.page import MemoryPage
from .settings_dialog import SettingsDialog
from .sidebar import Sidebar
from .ui.widgets import Banner, column, discard, row


class Home(QFrame):
    lock_wanted = Signal()
    forget_wanted = Signal(object, bool)  # a Scope, and whether the memory was on show

    def __init__(self, desk: Desk, news: str, *, in_memory: bool = False) -> None:
        super().__init__()
        self._desk = desk
        self._banner = Banner()
        self._sidebar = Sidebar(
            desk,
            {
                "chat": self._new_chat,
                "incognito": partial(self._new_chat, incognito=True),
                "memory": self._show_memory,
                "settings": self._show_settings,
                "lock": self.lock_wanted.emit,
            },
            self._banner,
        )
        self._sidebar.conversations.picked.connect(self._resume)
        self._memory = MemoryPage(desk)
        self._memory.forget_wanted.connect(self._preview_forgetting)
        self._memory.conversation_wanted.connect(self._resume)
        self._memory.changed.connect(self._sidebar.refresh)
        self._sidebar.learning.learned.connect(self._refresh_memory)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._memory)
        self.setLayout(row(self._sidebar, column(self._banner, self._pages, gap=0), gap=0))
        QShortcut(QKeySequence.StandardKey.Quit, self).activated.connect(self._quit)

        self._chats: list[ChatPage] = []
        self._turn_to(self._memory if in_memory else self._add_chat(None))
        self._banner.say(news)

    @property
    def _chat(self) -> ChatPage | None:
        page = self._pages.currentWidget()
        return page if isinstance(page, ChatPage) else None

    def _quit(self) -> None:
        self.window().close()

    def _add_chat(self, conversation: str | None, *, incognito: bool = False) -> ChatPage:
        chat = ChatPage(self._desk, conversation, incognito=incognito)
        chat.changed.connect(self._refresh_sidebar)
        chat.forget_wanted.connect(self._preview_forgetting)
        chat.memory_wanted.connect(self._show_memory)
        chat.settings_wanted.connect(self._show_settings)
        self._pages.addWidget(chat)
        self._chats.append(chat)
        return chat

    def _new_chat(self, *, incognito: bool = False) -> None:
        blank = (chat for chat in self._chats if chat.is_blank and chat.is_incognito == incognito)
        self._turn_to(next(blank, None) or self._add_chat(None, incognito=incognito))

    def _resume(self, conversation: str) -> None:
        is_open = (chat for chat in self._chats if chat.conversation == conversation)
        self._turn_to(next(is_open, None) or self._add_chat(conversation))

    def _show_memory(self, record_id: str | None = None) -> None:
        self._turn_to(self._memory)
        if record_id:
            self._memory.show_record(record_id)

    def _turn_to(self, page: QWidget) -> None:
        self._banner.say()
        self._pages.setCurrentWidget(page)
        # A chat that is left stays while it has an answer on its way or words not yet sent.
        for chat in [each for each in self._chats if each is not page and not each.is_in_use]:
            self._close(chat)
        self.setFocusProxy(page)
        page.setFocus()
        self._refresh_memory()
        self._refresh_sidebar()

    def _close(self, chat: ChatPage) -> None:
        chat.stop()
        self._chats.remove(chat)
        self._pages.removeWidget(chat)
        discard(chat)

    def _refresh_memory(self) -> None:
        if self._chat is None:
            self._memory.refresh()

    def _refresh_sidebar(self) -> None:
        chat = self._chat
        self._sidebar.mark(chat.conversation if chat else None, in_memory=chat is None)
        self._sidebar.refresh()

    def _show_settings(self) -> None:
        SettingsDialog(self, self._desk).remote_changed.connect(self._take_up_remote)

    def _take_up_remote(self, remark: str) -> None:
        """History is sent as it was, so another server starts with a new conversation."""
        before, stale = self._chat, [*self._chats]
        fresh = self._add_chat(None, incognito=before is not None and before.is_incognito)
        fresh.composer.set_text(before.composer.text if before else "")
        for chat in stale:
            self._close(chat)
        self._turn_to(fresh)
        self._banner.say(remark)

    def _preview_forgetting(self, scope: Scope) -> None:
        ForgetDialog(self, self._desk, scope).confirmed.connect(self._forget)

    def _forget(self, scope: Scope) -> None:
        self.forget_wanted.emit(scope, self._chat is None)
