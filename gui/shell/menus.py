"""The commands that every window has."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from woundbox.core.files import contents, games, sheets, tables
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.shell.arranging import placing_refusal, tiling_refusal
from woundbox.gui.shell.base_window import BaseWindow, marked_if_dead, told_apart
from woundbox.gui.shell.context import NEW_TABLE
from woundbox.gui.style.appearance import THEME_NAMES, ZOOMS
from woundbox.gui.style.settings import MOST_RECENT, distinctions_of
from woundbox.gui.widgets.menus import Key, Keys, Menu, MenuCommand, MenuRow, Rows, standard_keys

_MOST_SYSTEMS_LISTED = 12
"""With more, New lists only the built-in ones, and More games the rest."""


def document_kinds() -> str:
    """The filter of a dialog for all that Woundbox opens."""
    endings = f"*{sheets.SUFFIX} *{tables.SUFFIX} *{contents.PACKED_SUFFIX} *{games.SUFFIX}"
    return f"{tr('Woundbox files')} ({endings});;{tr('All files')} (*)"


class CommonMenus:
    """Makes the shared part of a window's table of commands. Each window passes in its own rows."""

    def __init__(self, window: BaseWindow, document_id: str = "") -> None:
        self._window, self._document_id = window, document_id
        self._context, self._navigator = window.context, window.context.navigator

    def file(self, own: Rows = tuple) -> Menu:
        def rows() -> Iterator[MenuRow]:
            yield Menu(tr("&New"), live=self._new_rows)
            yield MenuCommand(
                "welcome", tr("&Welcome window"), self._navigator.show_welcome, Key.New
            )
            yield MenuCommand("open", tr("&Open…"), self._ask_to_open, Key.Open)
            yield Menu(tr("Open &recent"), live=self._recent_rows)
            yield MenuCommand("import", tr("&Import a roster…"), self._import)
            join = partial(self._navigator.join, self._window)
            yield MenuCommand("join", tr("&Join a table…"), join)
            yield from (None, *own(), None)
            yield MenuCommand(
                "close", tr("&Close"), self._window.close, standard_keys(Key.Close, "Ctrl+W")
            )
            yield MenuCommand("quit", tr("&Quit"), self._navigator.quit, "Ctrl+Q", role="QuitRole")

        return Menu(tr("&File"), rows)

    def view(self, own: Rows = tuple) -> Menu:
        def rows() -> Iterator[MenuRow]:
            looks, to_card = (
                self._context.appearance,
                partial(self._window.move_focus, by_card=True),
            )
            yield MenuCommand("palette", tr("&Find a command…"), self._palette, "Ctrl+K")
            yield MenuCommand("next_card", tr("&Next card"), partial(to_card, True), "F6")
            yield MenuCommand(
                "previous_card", tr("P&revious card"), partial(to_card, False), "Shift+F6"
            )
            yield None
            yield Menu(tr("&Theme"), live=self._theme_rows)
            yield Menu(tr("&Zoom"), live=self._zoom_rows)
            larger = standard_keys(Key.ZoomIn, "Ctrl++", "Ctrl+=")
            smaller = standard_keys(Key.ZoomOut, "Ctrl+-")
            yield MenuCommand("zoom_in", tr("Zoom &in"), partial(looks.zoom_by, 1), larger)
            yield MenuCommand("zoom_out", tr("Zoom &out"), partial(looks.zoom_by, -1), smaller)
            yield MenuCommand(
                "zoom_reset", tr("&Usual size"), partial(looks.set_zoom, 100), "Ctrl+0"
            )
            animated = self._context.settings.current.animations
            yield MenuCommand(
                "animations", tr("&Animations"), looks.toggle_animations, checked=animated
            )
            yield from (None, *own())

        return Menu(tr("&View"), rows)

    def window(self, own: Rows = tuple) -> Menu:
        """`own` are further commands that arrange windows."""

        def rows() -> Iterator[MenuRow]:
            tile = partial(self._navigator.tile, self._window)
            refusal = tiling_refusal(self._context)
            yield MenuCommand("tile", tr("&Tile sheets"), tile, refusal=refusal)
            refusal = placing_refusal()
            for row in own():
                if refusal and isinstance(row, MenuCommand):
                    row = replace(row, refusal=refusal, checked=None)
                yield row

        return Menu(tr("&Window"), rows, self._window_rows)

    def rules_row(self, keys: Keys) -> MenuCommand:
        return MenuCommand("rules_reference", tr("The &rules"), self._rules, keys)

    def help(self, first: Rows | None = None) -> Menu:
        """`first` takes the place of the row that shows the rules."""

        def rows() -> Iterator[MenuRow]:
            yield from first() if first else [self.rules_row(standard_keys(Key.HelpContents, "F1"))]
            yield MenuCommand("shortcuts", tr("&Shortcuts"), self._shortcuts, "Ctrl+/")
            yield MenuCommand("about", tr("&About Woundbox"), self._about, role="AboutRole")

        return Menu(tr("&Help"), rows)

    def _new_rows(self) -> Iterator[MenuRow]:
        table = self._document_id if self._document_id in self._context.session.state.tables else ""
        tip = tr("They are saved beside this table, and seated.") if table else ""
        systems = games.all_systems()
        is_long = len(systems) > _MOST_SYSTEMS_LISTED
        for key, system in (SYSTEMS if is_long else systems).items():
            title = spans.no_mnemonic(tr("{rules} character", rules=system.title))
            yield MenuCommand(
                f"new:{key}", title, partial(self._navigator.new, key, table=table), tip=tip
            )
        yield MenuCommand("new:table", tr("Table"), partial(self._navigator.new, NEW_TABLE))
        yield None
        yield MenuCommand("more_games", tr("More games…"), partial(self.show_games, table))
        yield MenuCommand("own_rules", tr("Your own rules…"), self.start_own_rules)

    def _recent_rows(self) -> Iterator[MenuRow]:
        recent = self._context.settings.current.recent[:MOST_RECENT]
        for placement, distinction in zip(recent, distinctions_of(recent), strict=True):
            path = Path(placement.path)
            name = marked_if_dead(shortened(placement.name or path.stem), placement.dead)
            title = spans.no_mnemonic(told_apart(name, distinction))
            yield MenuCommand("", title, partial(self._open, [path]), tip=str(path))
        if not recent:
            yield MenuCommand(
                "", tr("Nothing yet"), tuple, refusal=tr("No file has been opened yet.")
            )

    def _theme_rows(self) -> Iterator[MenuRow]:
        chosen = self._context.settings.current.theme
        for key, title in THEME_NAMES.items():
            choose = partial(self._context.appearance.set_theme, key)
            yield MenuCommand(key, title, choose, checked=key == chosen)

    def _zoom_rows(self) -> Iterator[MenuRow]:
        chosen = self._context.settings.current.zoom
        for zoom in ZOOMS:
            choose = partial(self._context.appearance.set_zoom, zoom)
            yield MenuCommand(f"zoom:{zoom}", tr("{n}%", n=zoom), choose, checked=zoom == chosen)

    def _window_rows(self) -> Iterator[MenuRow]:
        yield None
        for document in filter(
            None, map(self._context.session.state.find, self._navigator.shown())
        ):
            name = told_apart(shortened(document.called), self._navigator.distinction(document.id))
            title = spans.no_mnemonic(name)
            show = partial(self._navigator.show, document.id)
            yield MenuCommand("", title, show, checked=document.id == self._document_id)

    def _open(self, paths: Sequence[Path]) -> None:
        self._navigator.open(paths, self._window)

    def _ask_to_open(self) -> None:
        from woundbox.gui.widgets import dialogs

        folder = self._context.files.home.sheets
        dialogs.choose_files(self._window, tr("Open"), folder, document_kinds(), self._open)

    # These are imported when asked for, so that a sheet opens sooner.

    def show_games(self, table: str = "") -> None:
        from woundbox.gui.shell.games_dialog import GamesDialog

        GamesDialog(self._window, self._navigator, table).open()

    def start_own_rules(self) -> None:
        from woundbox.gui.shell.games_dialog import OwnRulesDialog

        OwnRulesDialog(self._window, self._navigator).open()

    def _import(self) -> None:
        from woundbox.gui.shell.import_dialog import ImportDialog

        ImportDialog(self._window, self._document_id).open()

    def _palette(self) -> None:
        from woundbox.gui.shell.palette.overlay import Palette

        if not any(each.isVisible() for each in self._window.findChildren(Palette)):
            Palette(self._window)

    def _rules(self) -> None:
        from woundbox.gui.shell.help.rules_dialog import open_rules

        open_rules(self._window)

    def _shortcuts(self) -> None:
        from woundbox.gui.shell.help.shortcuts import ShortcutsDialog

        ShortcutsDialog(self._window).open()

    def _about(self) -> None:
        from woundbox.gui.shell.help.about import AboutDialog

        AboutDialog(self._window).open()
