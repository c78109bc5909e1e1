"""F1: the rules, opened at the thing in focus."""

from collections.abc import Iterator, Mapping

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from woundbox.core.files.games import all_systems
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.registry import view_of
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.help import reference
from woundbox.gui.shell.help.page import Page
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.layouts import row

_SHARED_TOPICS = {
    "dice": ("dice",),
    "clock": ("header", "banner"),
    "own_hazards": ("hazards_card", "hazard_panel"),
    "refills": ("abilities_card", "tracks_card", "group:rest_and_wait"),
    "magic": ("spells_card",),
    "pack": ("pack_card", "card:inventory", "card:coins"),
    "mistakes": ("log",),
    "turns": ("members", "next_turn"),
    "house_rules": ("house_rules", "rules_panel"),
}


def open_rules(window: BaseWindow) -> None:
    dialog = window.findChild(RulesDialog) or RulesDialog(window)
    dialog.show()
    dialog.open_at(window.help_subject(), list(_names_around(window.focusWidget())))
    dialog.raise_()
    dialog.activateWindow()


def _names_around(widget: QWidget | None) -> Iterator[str]:
    """The names of a widget and its parents, innermost first, after any view's `subject`."""
    while widget:
        if subject := getattr(widget, "subject", None):
            yield subject()
        yield widget.objectName()
        widget = widget.parentWidget()


class RulesDialog(Dialog):
    """The rules reference: a list of topics, beside a page that follows a sheet's house rules."""

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window, tr("The rules"), 36, 38)
        self._session = window.context.session
        self._usual = {key: system.sheet_type(id=key) for key, system in all_systems().items()}
        self._subject: Sheet | None = None
        """The sheet that it was opened for, which may be in another session."""
        self._whose = ComboBox(tr("Whose rules"), name="whose")
        self._topic = ComboBox(tr("Topic"), name="topic")
        self.page = Page(tr("The rules"))
        close = row(None, Button(tr("Close"), self.reject))
        self.lay_out(row(self._whose, self._topic), self.page, close, stretch=self.page)
        self._whose.currentIndexChanged.connect(self._refresh)
        self._topic.activated.connect(self._topic_chosen)
        self._session.changed.connect(self._world_changed)

    def open_at(self, sheet: Sheet | None, names: list[str]) -> None:
        choices = {key: system_of(each).title for key, each in self._usual.items()}
        self._subject = sheet
        if sheet:
            own = f"{system_of(sheet).title} · {shortened(sheet.called)}"
            choices = {sheet.id: own, **choices}
        self._whose.set_choices(choices)
        self._whose.setCurrentIndex(0)
        self._refresh()
        anchors = {**_by_name(_SHARED_TOPICS), **_by_name(view_of(self._sheet).help_topics)}
        wanted = (anchors.get(name, name if name.startswith("options.") else "") for name in names)
        self._go_to(next((each for each in wanted if f'id="{each}"' in self.page.body), ""))
        self.page.setFocus()

    @property
    def _sheet(self) -> Sheet:
        key = self._whose.key
        return (
            self._session.state.sheets.get(key)
            or self._usual.get(key)
            or self._subject
            or next(iter(self._usual.values()))
        )

    def _world_changed(self, ids: frozenset[str]) -> None:
        if self._whose.key in ids:
            self._refresh()

    def _refresh(self) -> None:
        self.page.show_body(reference.whole(self._sheet))
        self._topic.set_choices(reference.topics(self.page.body))

    def _topic_chosen(self) -> None:
        self._go_to(self._topic.key)

    def _go_to(self, anchor: str) -> None:
        self._topic.choose("house_rules" if anchor.startswith("options.") else anchor)
        block = self.page.document().firstBlock()
        while block.isValid() and not any(
            anchor in part.format.anchorNames() for part in block.textFormats()
        ):
            block = block.next()
        cursor = QTextCursor(block if block.isValid() else self.page.document().firstBlock())
        self.page.setTextCursor(cursor)
        # Marked, since a topic near the end cannot be scrolled to the top.
        mark = QTextEdit.ExtraSelection()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setBackground(theme.current().wash("accent", 0.16))
        self.page.setExtraSelections([mark] if block.isValid() else [])
        self.page.scrollToAnchor(anchor)


def _by_name(topics: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    return {name: anchor for anchor, names in topics.items() for name in names}
