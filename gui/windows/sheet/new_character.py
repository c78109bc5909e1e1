"""The short page on which a new character is made. Each choice goes on the sheet at once."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.creation import Overwrite, PickGear
from woundbox.core.actions.edits import AddRecord, ChooseRule
from woundbox.core.fields import fields_of
from woundbox.core.files.presets import Preset, presets
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.forms import FormSection
from woundbox.core.presentation.spans import one_line, text_of
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.bindings import Binding
from woundbox.gui.widgets.controls import ENTER_KEYS, Button
from woundbox.gui.widgets.editors import FormCard
from woundbox.gui.widgets.inputs import ComboBox, LineEdit, SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, Card, Columns, Flow, column, holding, labelled, row
from woundbox.gui.windows.sheet.portrait import PortraitButton

_WIDEST = 40
"""In lines of text."""


class NewCharacterPage(QWidget):
    """Asks for a name, the first numbers, a weapon and armour, in place of a sheet's tabs."""

    finished = Signal()

    def __init__(self, handle: SheetHandle[Any], reader: Worker) -> None:
        super().__init__()
        self.setObjectName("new_character")
        self._handle = handle
        self.name_field = LineEdit(tr("Name"), name="title")
        self.name_field.setFont(theme.font(1.15, bold=True, serif=True))
        Binding(handle, ("name",), self.name_field)
        who = Card(tr("Who"))
        name = labelled(tr("Name"), self.name_field)
        who.add(row(PortraitButton(handle, reader, 3), name, stretch=name, spacing=GAP))
        cards: list[QWidget] = [who, *map(self._form, _forms(handle.sheet)), *self._gear()]
        # Asked as of a blank sheet, so that a rule which was handed down is shown too.
        blank = type(handle.sheet)(id=handle.who)
        if question := presenter_of(blank).first_question(blank):
            cards.append(RuleQuestion(handle, question))
        start = Button(tr("Start playing"), self._start, "primary", name="start_playing")
        self._cards = holding(column(*cards, row(None, start), None, spacing=GAP))
        middle = row(None, self._cards, None, spacing=0)
        middle.setStretch(1, 1000)  # As wide as it may be, and the rest at its sides.
        self.setLayout(column(Columns([column(middle)], (20,))))
        for number in self.findChildren(SpinBox):
            number.entered.connect(self._go_on)

    def _form(self, section: FormSection) -> Card:
        count = len(section.paths)
        card = FormCard(self._handle, section.title, section.paths, count if count < 5 else 3)
        if command := section.command:
            if isinstance(command.run, Overwrite):
                command = replace(command, run=replace(command.run, is_new=True))
            run = partial(self._handle.run, command)
            card.heading.addWidget(Button(command.label, run, name=command.key))
        return card

    def _gear(self) -> Iterator[Card]:
        sheet = self._handle.sheet
        if lists := [name for name in self._handle.display.gear if presets(sheet.rules).get(name)]:
            card, pickers = Card(tr("Gear")), [GearPicker(self._handle, name) for name in lists]
            card.add(row(*(labelled(each.accessibleName(), each) for each in pickers), spacing=8))
            yield card

    @property
    def _complaint(self) -> str:
        typed = self.window().focusWidget()
        return typed.complaint if isinstance(typed, SpinBox) else ""

    def _go_on(self) -> None:
        if not self._complaint:
            self.focusNextChild()

    def _start(self) -> None:
        if self._complaint:
            self._handle.runner.refuse(self._complaint)
        else:
            self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._start()
        else:
            self._go_on()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cards.setMaximumWidth(_WIDEST * theme.line(self))


def _forms(sheet: Sheet) -> Iterator[FormSection]:
    """The forms of the Character tab, cut down to the fields that the rule system wants here."""
    wanted = view_of(sheet).starting_fields
    for sections in presenter_of(sheet).sections(sheet):
        for section in sections:
            if isinstance(section, FormSection):
                paths = tuple(
                    path
                    for path in section.paths
                    if (path in wanted if wanted else path not in fields_of(Sheet))
                )
                if paths:
                    yield replace(section, paths=paths)


class GearPicker(ComboBox):
    """Chooses the first weapon, or the first piece of armour, from the presets."""

    def __init__(self, handle: SheetHandle[Any], of: str) -> None:
        titles = {"weapons": tr("Weapon")}
        super().__init__(titles.get(of) or fields_of(handle.sheet)[of].title, name=f"pick:{of}")
        self._handle, self._of = handle, of
        self._presets = {each["name"]: each for each in presets(handle.sheet.rules)[of]}
        self._labels = {name: self._described(each) for name, each in self._presets.items()}
        self.activated.connect(self._pick)
        handle.follow(self._refresh)

    def _described(self, preset: Preset) -> str:
        """As the Play tab would list it."""
        handle = self._handle
        added = handle.runner.preview(AddRecord(handle.who, self._of, preset))
        sheet = added.sheet_after(handle.sheet)
        line = presenter_of(sheet).gear_lines(sheet, self._of)[-1]
        details = f"{text_of(line.spans).removeprefix(preset['name'])} {line.note}"
        return f"{preset['name']} · {one_line(details)}" if details.strip() else preset["name"]

    def _refresh(self) -> None:
        held = [each.name for each in getattr(self._handle.sheet, self._of)[:1]]
        own = {name: name for name in held if name and name not in self._labels}
        self.set_choices({"": tr("None"), **self._labels, **own})
        self.choose(held[0] if held else "")

    def _pick(self) -> None:
        held = getattr(self._handle.sheet, self._of)
        if self.key != (held[0].name if held else ""):
            old, new = held[0].id if held else "", self._presets.get(self.key, {})
            self._handle.run(PickGear(self._handle.who, self._of, old, new))


class RuleQuestion(Card):
    """Asks a rule system's first question about its house rules, with a button for each answer."""

    def __init__(self, handle: SheetHandle[Any], question: BannerContent) -> None:
        super().__init__(tr("House rules"), name="first_question")
        self._handle = handle
        self._buttons: dict[ChooseRule, Button] = {}
        for command in question.commands:
            if isinstance(rule := command.run, ChooseRule):
                button = Button(command.label, partial(self._answer, rule), name=command.key)
                button.setCheckable(True)
                self._buttons[rule] = button
        asked = Label(question.title, wrap=True)
        asked.setFont(theme.font(bold=True))
        fields = fields_of(handle.sheet.options)
        tips = dict.fromkeys(fields[rule.option].tip for rule in self._buttons)
        self.add(asked, Label(" ".join(tips), "muted", wrap=True), Flow(*self._buttons.values()))
        handle.follow(self._refresh)

    def _answer(self, rule: ChooseRule) -> None:
        if not self._is_chosen(rule):
            self._handle.run(rule)
        self._refresh()

    def _is_chosen(self, rule: ChooseRule) -> bool:
        """The usual rule does not count while nobody has been asked."""
        sheet = self._handle.sheet
        is_usual = rule.value == getattr(type(sheet.options)(), rule.option)
        return getattr(sheet.options, rule.option) == rule.value and bool(sheet.log or not is_usual)

    def _refresh(self) -> None:
        for rule, button in self._buttons.items():
            button.setChecked(self._is_chosen(rule))
            button.setProperty("role", "primary" if button.isChecked() else "")
            button.update()
