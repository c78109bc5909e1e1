"""The bestiary: finding a foe, adding it to the table or an encounter, and looking after it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal

from woundbox.core.actions.encounters import ChangeGroup
from woundbox.core.actions.foes import AddFoes, PutFoe, RemoveFoe, RenameFoe, kind_of, renamed
from woundbox.core.actions.seating import AddExtras
from woundbox.core.display.bestiary import Listing, Shelf, bestiary_lines, in_order, matching
from woundbox.core.errors import Refusal
from woundbox.core.fields import NAME_LENGTH, fields_of
from woundbox.core.files.games import all_systems
from woundbox.core.files.presets import blank_sheet
from woundbox.core.files.templates import retire_template, save_template
from woundbox.core.presentation.commands import Ask, Command, OpenPanel
from woundbox.core.presentation.rows import RecordLine
from woundbox.core.records import fresh_id, plain
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.session.notice import Notice, Question, Reply
from woundbox.gui.spans import no_mnemonic
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox, FilterEdit
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card, Flow, Scroller, column, row
from woundbox.gui.widgets.menus import MenuCommand, MenuRow, pop_up, pop_up_under, row_for
from woundbox.gui.widgets.record_lines import RecordLinesView
from woundbox.gui.windows.table.prepare.foe_panel import FoePanel
from woundbox.gui.windows.table.prepare.library import Library

_HIDDEN = "hidden"
"""A choice while players' devices show each foe the moment that it is added."""


class BestiaryCard(Card):
    """A search field over the foes on offer, each with a + that adds one."""

    panel_wanted = Signal(object)
    destination_named = Signal(str)
    wave_chosen = Signal(str, str)
    """The ids of the encounter and the wave that + now adds to; both empty for the table."""

    def __init__(self, handle: TableHandle, library: Library) -> None:
        super().__init__(tr("Bestiary"), name="bestiary_card")
        self._handle, self._library = handle, library
        self._waves: dict[str, tuple[str, str]] = {}
        self._listed_for: object = None
        self._copied_from: dict[str, Shelf] = {}
        """Foes whom + has just copied keep their place in the list, for a second click."""
        bring = partial(handle.run, OpenPanel("import_foes"))
        tip = tr("Import a roster into this campaign’s bestiary.")
        self._new = Button(tr("+ New"), self.new_foe, "quiet", name="new_foe", tip=tr("New foe"))
        self._new.setAccessibleName(tr("New foe"))
        importing = Button(tr("Import"), bring, "quiet", name="import_foes", tip=tip)
        self.heading.setStretch(0, 0)
        self.title.setWordWrap(False)
        self.heading.addLayout(Flow(importing, self._new, spacing=0, right=True), 1)
        self.search = FilterEdit(tr("Search the bestiary"), tr("Search"), name="foe_search")
        self._to = ComboBox(tr("+ adds to"), name="add_to")
        self._to_label = Label(tr("+ adds to"), "muted")
        self._rows = RecordLinesView(tr("Bestiary"), "bestiary")
        self._nothing = Label(tr("No foe matches."), "muted", name="no_foe", wrap=True)
        self._scroller = Scroller(column(self._rows, self._nothing, None))
        self.add(
            self.search,
            row(self._to_label, self._to, stretch=self._to),
            self._scroller,
            stretch=self._scroller,
        )
        self.search.textChanged.connect(self._list_afresh)
        self.search.returnPressed.connect(self._add_first)
        self._to.currentIndexChanged.connect(self._destination_chosen)
        self._rows.triggered.connect(self._clicked)
        self._rows.chip_triggered.connect(self._plus_clicked)
        self._rows.menu_wanted.connect(self._offer_menu)
        library.changed.connect(self._list)
        handle.follow_late(self._refresh)

    def add_to(self, encounter: str, wave: str) -> None:
        self._refresh()
        self._to.choose(f"{encounter}/{wave}" if encounter else "")

    def open_foe(self, key: str) -> None:
        if listing := self._library.find(key):
            self._open(listing)

    def new_foe(self) -> None:
        """Ask which rules it plays by, unless just one system is in use."""
        if len(rules := self._library.rules_in_use()) == 1:
            self._open_blank(rules[0])
        else:
            blank = self._open_blank
            rows = (
                MenuCommand(key, no_mnemonic(each.title), partial(blank, key))
                for key, each in all_systems().items()
            )
            pop_up_under(self._new, rows)

    def _open_blank(self, rules: str) -> None:
        # The table's own version of the rules, which need not be installed here.
        alike = next((each for each in self._library.sheets() if each.rules == rules), None)
        sheet = type(alike)(id=fresh_id()) if alike else blank_sheet(rules)
        if "weapons" in presenter_of(sheet).foe_columns:
            weapon = fields_of(sheet)["weapons"].item(id=fresh_id())
            sheet = replace(sheet, weapons=(weapon,))
        self._open(Listing("", "campaign", sheet))

    def _open(self, listing: Listing) -> None:
        panel = FoePanel(self._handle, listing)
        panel.another_wanted.connect(self._open_blank)
        panel.add_wanted.connect(self._add_by_key)
        self.destination_named.connect(panel.show_destination)
        self._name_destination()
        self.panel_wanted.emit(panel)

    def _name_destination(self) -> None:
        self.destination_named.emit(
            tr("Add to the wave") if self._to.key in self._waves else tr("Add to the table")
        )

    def _refresh(self) -> None:
        table = self._handle.table
        labels, self._waves = {"": tr("the table")}, {}
        if is_watched := not self._handle.state.remote.isdisjoint(m.id for m in table.members):
            labels[_HIDDEN] = tr("the table, hidden")
        for each in table.encounters:
            for place, wave in enumerate(each.waves, 1):
                name, key = shortened(each.called, 30), f"{each.id}/{wave.id}"
                numbered = tr("Wave {n} of {encounter}", n=place, encounter=name)
                labels[key] = numbered if len(each.waves) > 1 else name
                self._waves[key] = (each.id, wave.id)
        self._to.set_choices(labels)
        for part in (self._to, self._to_label):
            part.setVisible(bool(self._waves) or is_watched)
        if self._listed_for != (self._library.rules_in_use(), self._to.currentText()):
            self._list()

    def _list_afresh(self) -> None:
        self._copied_from = {}
        self._list()

    def _destination_chosen(self) -> None:
        self._list_afresh()
        self.wave_chosen.emit(*self._waves.get(self._to.key, ("", "")))

    def _found(self) -> list[Listing]:
        listings = self._library.listings
        if stay := self._copied_from:
            listings = in_order(replace(e, shelf=stay.get(e.key, e.shelf)) for e in listings)
        return matching(listings, self.search.text(), self._library.rules_in_use())

    def _list(self) -> None:
        rules, to = self._listed_for = self._library.rules_in_use(), self._to.currentText()
        self._rows.set_rows(bestiary_lines(self._found(), rules, to))
        self._name_destination()
        self._rows.setVisible(bool(self._rows.rows))
        self._nothing.setVisible(bool(self.search.text()) and not self._rows.rows)

    def _clicked(self, line: RecordLine) -> None:
        self.open_foe(line.key)

    def _plus_clicked(self, command: Command) -> None:
        assert isinstance(command.run, OpenPanel)
        self._add_by_key(str(command.run.arguments[0]))

    def _add_by_key(self, key: str) -> None:
        if listing := self._library.find(key):
            self._add(listing)

    def _add_first(self) -> None:
        if self.search.text().strip() and (found := self._found()):
            self._add_by_key(found[0].key)
            self.search.selectAll()

    def _add(self, listing: Listing) -> None:
        runner, sheet = self._handle.runner, plain(listing.sheet)
        if (wave := self._waves.get(self._to.key)) is None:
            runner.perform(AddExtras((sheet,), 1, hidden=self._to.key == _HIDDEN))
        elif listing.shelf == "campaign":
            runner.perform(ChangeGroup(*wave, listing.key, 1))
        else:
            self._copied_from[key := fresh_id()] = listing.shelf
            runner.perform(ChangeGroup(*wave, key, 1, sheet))

    def _offer_menu(self, line: RecordLine, point: QPoint) -> None:
        if listing := self._library.find(line.key):
            pop_up(self, self._menu_rows(listing), point)

    def _menu_rows(self, listing: Listing) -> Iterator[MenuRow]:
        handle, sheet = self._handle, listing.sheet
        yield MenuCommand("edit", tr("Edit…"), partial(self._open, listing))
        several = OpenPanel("extras", (listing.key,))
        yield row_for(handle, Command("several", tr("Add several to the table…"), several))
        yield MenuCommand("duplicate", tr("Duplicate"), partial(self._duplicate, sheet))
        if listing.shelf == "campaign":
            ask = Ask(
                title=f"{shortened(sheet.called)}.",
                text=tr("What is its new name?"),
                button=tr("Rename"),
                action=RenameFoe(listing.key, ""),
                field="name",
                reads="text",
                initial=sheet.name,
            )
            yield row_for(handle, Command("rename", tr("Rename…"), ask))
            card = OpenPanel("print_foe", (listing.key,))
            yield row_for(handle, Command("print_foe", tr("Print a card…"), card))
            keep = partial(self._change_own, partial(self._keep_as_own, sheet))
            yield MenuCommand("keep_own", tr("Keep for all my campaigns"), keep)
            yield MenuCommand("delete", tr("Delete"), partial(self._delete, listing))
            return
        yield row_for(
            handle, Command("copy", tr("Copy to this campaign"), AddFoes((plain(sheet),)))
        )
        if listing.shelf == "own":
            yield MenuCommand("rename", tr("Rename…"), partial(self._ask_own_name, listing))
            delete = partial(self._change_own, partial(self._delete_own, listing))
            yield MenuCommand("delete", tr("Delete"), delete)

    def _duplicate(self, sheet: Sheet) -> None:
        key, name = fresh_id(), tr("{name} (copy)", name=sheet.called)[:NAME_LENGTH]
        put = PutFoe(key, plain(replace(sheet, name=name)))
        self._handle.runner.perform(put, then=lambda *_: self.open_foe(key))

    def _delete(self, listing: Listing) -> None:
        """Ask first if an encounter would lose it."""
        handle, name = self._handle, shortened(listing.sheet.called)
        delete = partial(handle.run, RemoveFoe(listing.key))
        users = [
            shortened(each.called)
            for each in handle.table.encounters
            if any(group.id == listing.key for wave in each.waves for group in wave.groups)
        ]
        if users:
            title = tr("Delete {name}?", name=name)
            text = tr("It is taken out of {encounters} too.", encounters=listed(users))
            replies = (Reply(tr("Delete"), delete),)
            handle.runner.show(Notice(title, text, "serious", replies, None, tr("Cancel"), True))
        else:
            delete()
            handle.runner.said.emit(tr("{name} is deleted. Undo brings it back.", name=name))

    def _change_own(self, change: Callable[[], Notice | None]) -> None:
        """Templates are files, so the banner, not Undo, offers a way back."""
        try:
            self._handle.runner.show(change())
        except Refusal as refusal:
            self._handle.runner.refuse(refusal)
        self._library.reload()

    def _keep_as_own(self, sheet: Sheet) -> Notice:
        save_template(self._library.files.home, sheet)
        title = tr("{name} is now in every table’s bestiary.", name=shortened(sheet.called))
        return Notice(title, "", "good", cancel=tr("OK"))

    def _delete_own(self, listing: Listing) -> Notice:
        retire_template(Path(listing.key))
        back = partial(self._change_own, partial(self._keep_as_own, listing.sheet))
        title = tr("{name} is deleted.", name=shortened(listing.sheet.called))
        return Notice(title, "", "accent", (Reply(tr("Put it back"), back),), cancel=tr("OK"))

    def _ask_own_name(self, listing: Listing) -> None:
        def rename(name: str) -> None:
            sheet, library = renamed(listing.sheet, name), self._library
            others = (e for e in library.listings if e.shelf == "own" and e.key != listing.key)
            if any(kind_of(each.sheet) == kind_of(sheet) for each in others):
                raise Refusal(tr("You have a foe of that name already."))
            save_template(library.files.home, sheet, Path(listing.key))
            self._handle.runner.dismiss()
            library.reload()

        question = Question(tr("Name"), rename, tr("Rename"), listing.sheet.name)
        title = f"{shortened(listing.sheet.called)}."
        self._handle.runner.ask(title, question, tr("What is its new name?"))
