"""The import dialog's controls for how a roster is read, from its worksheet to its columns."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from woundbox.core.files.games import all_systems
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster.headings import IN_NOTES, Heading, is_repeatable, moves, targets
from woundbox.core.roster.layout import Layout
from woundbox.core.roster.reading import Arranged, Choices
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.import_faults import FaultList
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import GAP, column, holding, labelled, row

_MOST_MAPPED = 300
_MOST_HEADING_ROWS = 10


def _encodings() -> dict[str, str]:
    regions = {
        "utf-8": tr("Unicode"),
        "utf-16": tr("Unicode"),
        "cp1252": tr("Western European"),
        "mac-roman": tr("Western European"),
        "cp850": tr("Western European"),
        "cp1250": tr("Central European"),
        "iso-8859-2": tr("Central European"),
        "cp1257": tr("Baltic"),
        "cp1251": tr("Cyrillic"),
        "koi8-r": tr("Cyrillic"),
        "cp1253": tr("Greek"),
        "cp1254": tr("Turkish"),
        "cp1255": tr("Hebrew"),
        "cp1256": tr("Arabic"),
        "cp1258": tr("Vietnamese"),
        "cp874": tr("Thai"),
        "cp932": tr("Japanese"),
        "cp949": tr("Korean"),
        "gb18030": tr("Simplified Chinese"),
        "cp950": tr("Traditional Chinese"),
    }
    return {"": tr("Automatic"), **{key: f"{name} ({key})" for key, name in regions.items()}}


def _layouts() -> dict[str, Layout | None]:
    """By label."""
    rows = {tr("In row {n}", n=n + 1): Layout(n) for n in range(_MOST_HEADING_ROWS)}
    return {
        tr("Automatic"): None,
        tr("No headings"): Layout(depth=0),
        tr("Down column A"): Layout(is_turned=True),
        tr("In rows 1 and 2"): Layout(depth=2),
        **rows,
    }


class ImportChoices(QWidget):
    """Holds the user's `Choices`. Its `columns` and `faults` are laid out apart."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        systems = {"": tr("Automatic"), **{key: each.title for key, each in all_systems().items()}}
        self._layouts = _layouts()
        self._rules = ComboBox(tr("Rules"), systems, name="rules")
        self._headings = ComboBox(tr("Headings"), {k: k for k in self._layouts}, name="headings")
        self._encoding = ComboBox(tr("Encoding"), _encodings(), name="encoding")
        self._encoding_field = holding(labelled(tr("Encoding"), self._encoding))
        self._worksheets = ComboBox(tr("Worksheet"), name="worksheet")
        self._worksheets.activated.connect(self._worksheet_chosen)
        self._worksheet_field = holding(labelled(tr("Worksheet"), self._worksheets))
        self._worksheet = self._shown_worksheet = ""
        self.faults = FaultList()
        self.faults.changed.connect(self.changed)
        self.columns = ColumnList()
        self.columns.changed.connect(self.changed)
        self._headings.activated.connect(self.columns.forget)
        for box in (self._rules, self._headings, self._encoding):
            box.activated.connect(self.changed)
        layout = row(
            self._worksheet_field,
            holding(labelled(tr("Rules"), self._rules)),
            holding(labelled(tr("Headings"), self._headings)),
            self._encoding_field,
            spacing=GAP,
        )
        self.setLayout(layout)

    @property
    def choices(self) -> Choices:
        layout = self._layouts[self._headings.key]
        return Choices(
            self._rules.key,
            self._encoding.key,
            layout,
            self.columns.mapped,
            self._worksheet,
            self.faults.remedy,
        )

    def start_again(self) -> None:
        """Forget what was chosen for another file."""
        for box in (self._rules, self._headings, self._encoding):
            box.setCurrentIndex(0)
        self.columns.forget()
        self.faults.start_again()
        self._worksheet = ""
        self._worksheet_field.hide()

    def show_table(self, table: Arranged | None, has_encoding: bool) -> None:
        self._encoding_field.setVisible(has_encoding)
        if table:  # Otherwise the list stays, as the way back from an empty worksheet.
            grid = table.grid
            self._worksheets.set_choices({name: shortened(name) for name in grid.worksheets})
            self._worksheets.choose(grid.worksheet)
            self._worksheet_field.setVisible(len(grid.worksheets) > 1)
            self._shown_worksheet = grid.worksheet
            self._worksheet = self._worksheet and grid.worksheet
        self.columns.show_columns(table, [self._rules.key] if self._rules.key else list(SYSTEMS))

    def _worksheet_chosen(self) -> None:
        if self._worksheets.key != self._shown_worksheet:  # Another table, with its own columns.
            self._headings.setCurrentIndex(0)
            self.columns.forget()
            self.faults.start_again()
        self._worksheet = self._shown_worksheet = self._worksheets.key
        self.changed.emit()


class ColumnList(QScrollArea):
    """Each column of the file, with an example of its cells and the field that it goes to."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("columns")
        self.setAccessibleName(tr("Columns"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._chosen_targets: dict[int, str] = {}
        self._texts: list[str] = []
        self._listed: list[tuple[int, str, str]] = []
        self._boxes: dict[int, ComboBox] = {}

    @property
    def mapped(self) -> dict[int, str]:
        """The latest column to be given a field has it, until the arrow keys move that one on."""
        latest = {target: index for index, target in self._chosen_targets.items()}
        return {
            index: target if latest[target] == index or is_repeatable(target) else IN_NOTES
            for index, target in self._chosen_targets.items()
        }

    def minimumSizeHint(self) -> QSize:
        """It never scrolls sideways, so it must have room for a whole line."""
        size = super().minimumSizeHint()
        if page := self.widget():
            bar = self.verticalScrollBar().sizeHint().width()
            size.setWidth(page.minimumSizeHint().width() + bar)
        return size

    def forget(self) -> None:
        self._chosen_targets.clear()

    def follow(self, table: Arranged) -> bool:
        """Keep each choice with its heading, if the columns have moved. Return whether any has."""
        before, self._texts = self._texts, [heading.text for heading in table.headings]
        chosen, places = self._chosen_targets, moves(before, self._texts)
        self._chosen_targets = {places[at]: target for at, target in chosen.items() if at in places}
        return self._chosen_targets != chosen

    def show_columns(self, table: Arranged | None, systems: list[str]) -> None:
        examples = {each.index: table.example(each) for each in table.headings} if table else {}
        headings = [h for h in (table.headings if table else ()) if h.text or examples[h.index]]
        del headings[_MOST_MAPPED:]
        listed = [(each.index, each.title, shortened(examples[each.index])) for each in headings]
        if listed != self._listed:  # Otherwise the box that is being used keeps the focus.
            self._listed = listed
            self._build()
        offered = targets(systems)
        for heading in headings:
            self._show_target(heading, systems, offered)

    def _build(self) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        grid.addWidget(Label(tr("In the file"), "heading"), 0, 0)
        grid.addWidget(Label(tr("Goes to"), "heading"), 0, 1)
        self._boxes = {}
        for line, (index, title, example) in enumerate(self._listed, 1):
            name, first = ElidedLabel("", ""), ElidedLabel("")
            name.setText(title)
            first.setText(example)
            box = self._boxes[index] = ComboBox(shortened(title), name=f"column:{index}")
            box.activated.connect(self._chosen)
            grid.addLayout(column(name, first, spacing=0), line, 0)
            grid.addWidget(box, line, 1)
        grid.setRowStretch(len(self._listed) + 1, 1)
        self.setWidget(page := holding(grid))
        page.setAutoFillBackground(False)
        self.updateGeometry()

    def _show_target(
        self, heading: Heading, systems: list[str], offered: Mapping[str, str]
    ) -> None:
        target, title = heading.target(systems)
        box = self._boxes[heading.index]
        chosen = self._chosen_targets.get(heading.index, "")
        if chosen and target.startswith(chosen):
            target = chosen  # A second column for Damage shows as "Damage 2", in the same place.
        box.set_choices({**offered, target: title})
        box.choose(target)

    def _chosen(self) -> None:
        box: Any = self.sender()
        index = next(index for index, each in self._boxes.items() if each is box)
        self._chosen_targets.pop(index, None)
        self._chosen_targets[index] = box.key
        self.changed.emit()
