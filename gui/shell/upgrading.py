"""Saying that a newer version of a sheet's rules is installed, and showing what it would change."""

import html
from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from woundbox.core.authoring import comparing
from woundbox.core.files import games
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.rulefile.system import RuleFileSystem
from woundbox.core.rulefile.upgrade import UpgradeRules, is_older
from woundbox.core.sheet import Sheet
from woundbox.core.system import RULES_TEXT
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr, trn
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.help.page import Page
from woundbox.gui.style import theme
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.layouts import row

_MOST_SHEETS_SHOWN = 12
_WHAT_STAYS = tr(
    "Characters keep their own numbers and maximums where the new rules allow them. A changed"
    " start is for new characters."
    " Undo takes the upgrade back."
)


class UpgradeBanner(Banner):
    """Shown while a sheet in the window has older rules than those that are installed."""

    def __init__(self, handle: DocumentHandle, reader: Worker) -> None:
        super().__init__("upgrade")
        self._handle, self._reader = handle, reader
        self._installed: Mapping[str, games.Game] = {}
        self._put_off: set[tuple[str, int]] = set()
        self._foes: dict[str, RuleSheet] = {}
        """A blank sheet for each text of rules that a foe in the bestiary has."""
        self._newer: RuleFileSystem | None = None
        self.hide()
        self.dismissed.connect(self._put_it_off)
        handle.changed_late.connect(self._refresh)
        self.look()

    def look(self) -> None:
        """Read what is installed."""
        self._reader.fetch(games.shelf, self._take, self)

    def _take(self, shelf: games.Shelf) -> None:
        self._installed = shelf.games
        self._refresh()

    def _sheets(self) -> list[RuleSheet]:
        document, sheets = self._handle.document, self._handle.state.sheets
        found: Sequence[Sheet | Table | None] = [document]
        if isinstance(document, Table):
            found = [sheets.get(member.id) for member in document.members]
        return [each for each in found if isinstance(each, RuleSheet)]

    def _foe_kinds(self) -> list[RuleSheet]:
        document = self._handle.document
        foes = document.bestiary if isinstance(document, Table) else ()
        texts = {foe.sheet.get(RULES_TEXT) for foe in foes if foe.sheet["rules"] not in SYSTEMS}
        self._foes = {
            text: self._foes.get(text) or SYSTEMS.from_text(text).sheet_type(id="foe")
            for text in texts
            if isinstance(text, str)
        }
        return list(self._foes.values())

    def _refresh(self) -> None:
        self._newer = None
        for sheet in {type(each): each for each in (*self._sheets(), *self._foe_kinds())}.values():
            game = self._installed.get(sheet.rules)
            is_newer = game and is_older(sheet, game.system.sheet_type)
            if game and is_newer and (sheet.rules, game.system.version) not in self._put_off:
                self._newer = new = game.system
                title = tr("Version {n} of {game} is installed.", n=new.version, game=new.title)
                text = tr("Version {n} is in play here.", n=sheet.book.declared.version)
                compare = Reply(tr("See what changes…"), self._compare, primary=True)
                self.show_notice(Notice(title, text, "accent", (compare,), cancel=tr("Not now")))
                break
        self.setVisible(self._newer is not None)

    def _put_it_off(self) -> None:
        if self._newer:
            self._put_off.add((self._newer.key, self._newer.version))
        self._refresh()

    def _compare(self) -> None:
        if new := self._newer:
            sheets, foes = (
                [each for each in found if is_older(each, new.sheet_type)]
                for found in (self._sheets(), self._foe_kinds())
            )
            UpgradeDialog(self, self._handle, new, sheets, foes).open()


class UpgradeDialog(Dialog):
    """What differs between two versions, in the rules and on the sheets."""

    def __init__(
        self,
        parent: QWidget,
        handle: DocumentHandle,
        new: RuleFileSystem,
        sheets: Sequence[RuleSheet],
        foes: Sequence[RuleSheet],
    ) -> None:
        super().__init__(parent.window(), tr("Upgrade the rules"), 42, 32)
        self._handle = handle
        self._action = UpgradeRules(tuple(s.id for s in sheets), new.key, new.book.text, bool(foes))
        self.page = Page(tr("What would change"))
        self.page.show_body(_comparison(new, sheets, foes))
        upgrade = Button(tr("Upgrade"), self._upgrade, "primary", name="upgrade")
        buttons = row(None, Button(tr("Cancel"), self.reject), upgrade)
        self.lay_out(self.page, buttons, stretch=self.page)

    def _upgrade(self) -> None:
        self.accept()
        present = self._handle.state.sheets
        who = tuple(each for each in self._action.who if each in present)
        self._handle.run(replace(self._action, who=who))


def _comparison(new: RuleFileSystem, sheets: Sequence[RuleSheet], foes: Sequence[RuleSheet]) -> str:
    old = (sheets or foes)[0].book
    title = tr(
        "{game}, version {old} → {new}", game=new.title, old=old.declared.version, new=new.version
    )
    on_sheets = [
        f"{shortened(sheet.called)}: {change}"
        for sheet in sheets[:_MOST_SHEETS_SHOWN]
        for change in comparing.changes_on_sheet(sheet, new) or [tr("every number stays as it is.")]
    ]
    if (more := len(sheets) - _MOST_SHEETS_SHOWN) > 0:
        on_sheets.append(tr("and {n} more", n=more))
    if foes:
        on_sheets.append(tr("The foes in the bestiary are upgraded too."))
    in_rules = list(comparing.changes_in_rules(old, new.book)) or [tr("No part has changed.")]
    parts = [
        _section(title, [*in_rules, _WHAT_STAYS]),
        _section(trn("On the sheet", "On the sheets", len(sheets)), on_sheets),
    ]
    if lines := comparing.changed_lines(old, new.book):
        inks = {"+": theme.current().good, "-": theme.current().grave}
        usual = theme.current().muted
        coloured = (
            f'<span style="color:{inks.get(line[:1], usual)}">{html.escape(line)}</span>'
            for line in lines
        )
        parts.append(_section(tr("Line by line"), ()))
        parts.append(f'<pre style="white-space:pre-wrap">{"<br>".join(coloured)}</pre>')
    return "".join(parts)


def _section(heading: str, sentences: Sequence[str]) -> str:
    return f"<h2>{html.escape(heading)}</h2>" + "".join(
        f"<p>{html.escape(s)}</p>" for s in sentences
    )
