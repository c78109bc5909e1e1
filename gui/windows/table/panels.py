"""The panels of a table that belong to no rule system."""

from collections.abc import Sequence
from typing import cast

from woundbox.core import table_report
from woundbox.core.actions.seating import AddExtras, ShareOptions
from woundbox.core.display.bestiary import Listing
from woundbox.core.errors import Refusal
from woundbox.core.records import plain
from woundbox.core.registry import system_of
from woundbox.core.table import MOST_MEMBERS, SIDES, Side
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button, CheckBox
from woundbox.gui.widgets.inputs import ComboBox, SpinBox
from woundbox.gui.widgets.layouts import labelled, row
from woundbox.gui.widgets.panel import TablePanel


class ExtrasPanel(TablePanel):
    """Adds a number of extras from the bestiary."""

    def __init__(self, runner: ActionRunner, listings: Sequence[Listing], first: str = "") -> None:
        """`first` is the key of the one to start with."""
        super().__init__(runner, tr("Add extras"), "extras_panel")
        in_play = {sheet.rules for sheet in self.sheets()}
        ordered = sorted(listings, key=lambda each: each.sheet.rules not in in_play)
        self._templates = {each.key: each.sheet for each in ordered}
        labels = {
            key: f"{shortened(sheet.called)} ({system_of(sheet).title})"
            for key, sheet in self._templates.items()
        }
        self._template = ComboBox(tr("From the bestiary"), labels, name="template")
        self._template.choose(first)
        self._count = self.first_field = SpinBox(tr("How many"), 1, MOST_MEMBERS, 6, name="count")
        self._count.selectAll()
        self._side = ComboBox(tr("Side"), SIDES, name="side")
        self._side.choose("foes")
        self._hidden = CheckBox(tr("Arrives hidden"), name="hidden")
        self._add = Button("", self.confirm, "primary", name="confirm")
        self.add(
            labelled(tr("From the bestiary"), self._template),
            row(labelled(tr("How many"), self._count), labelled(tr("Side"), self._side)),
            self._hidden,
            self.forecast,
            row(None, self.cancel_button, self._add),
            None,
        )
        self._template.currentIndexChanged.connect(self.refresh)
        self._count.valueChanged.connect(self.refresh)
        self._count.entered.connect(self.confirm)
        self.refresh()

    def action(self) -> AddExtras:
        template = self._templates[self._template.key]
        side = cast(Side, self._side.key)
        return AddExtras((plain(template),), self._count.value(), side, self._hidden.isChecked())

    def refresh(self) -> None:
        template = self._templates[self._template.key]
        self._add.setText(tr("Add {n}", n=self._count.value()))
        facts = [f"{label} {text}" for label, text in system_of(template).summary(template)]
        hint = tr("To make a foe of your own: Play → Prepare → New foe.")
        if complaint := self._count.complaint:
            self._add.setText(tr("Add"))
            self.forecast.set_spans([Span(complaint, "grave")])
        else:
            self.forecast.set_spans([Span(" · ".join(facts)), Span(f"\n{hint}", "muted")])


class RulesPanel(TablePanel):
    """Copies one character's house rules to the others at the table."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, tr("House rules"), "rules_panel")
        self._whose = self.first_field = ComboBox(tr("Whose house rules"), name="whose")
        self._apply = Button(tr("Apply to all"), self.confirm, "primary", name="confirm")
        self.add(
            self.forecast,
            labelled(tr("For all who play the same system, use those of"), self._whose),
            row(None, self.cancel_button, self._apply),
            None,
        )
        self.refresh()

    def action(self) -> ShareOptions:
        if not self._whose.key:
            raise Refusal(tr("Nobody is at the table."))
        return ShareOptions(self._whose.key)

    def refresh(self) -> None:
        sheets = self.sheets()
        first_with_each = {sheet.options: sheet for sheet in reversed(sheets)}.values()
        self._whose.set_choices({s.id: shortened(s.called) for s in sheets if s in first_with_each})
        lines = []
        for found in table_report.differences(self.table, sheets):
            lines.append(Span(f"{found.option}\n", bold=True))
            for value, names in found.holders.items():
                who = listed([shortened(name) for name in names], 4)
                lines += [Span(f"{value}: "), Span(f"{who}\n", "muted")]
        self.forecast.set_spans(lines or [Span(tr("Everyone plays by the same house rules."))])
