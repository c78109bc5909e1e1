"""The view of every game that comes from a rule file. Its panels are the presenter's forms."""

from contextlib import suppress
from typing import Any

from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.presentation.page_form import Form
from woundbox.core.rulefile.actions import RunOnAll, RunProcedure
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.system_view import SystemView
from woundbox.gui.widgets.form_panel import FormPanel
from woundbox.gui.widgets.panel import BasePanel, Panel


class RuleFileView(SystemView[RuleSheet]):
    """Makes the panels for one sheet's game."""

    box_size = 1.35

    def __init__(self, sheet: RuleSheet) -> None:
        self._rules, numbers = sheet.rules, sheet.book.numbers.values()
        fixed = (f"numbers.{each.name}" for each in numbers if not (each.in_play or each.formula))
        self.starting_fields = (*fixed, "name")  # With none, the page would ask for them all.

    def hit_panel(self, handle: SheetHandle[RuleSheet]) -> Panel[RuleSheet]:
        return FormPanel(handle, OpenPanel("hit"))

    def panel(self, handle: SheetHandle[RuleSheet], name: str, *arguments: Any) -> BasePanel:
        return FormPanel(handle, OpenPanel(name, arguments))

    def table_panel(self, table: TableHandle, name: str) -> BasePanel:
        """`name` is that of a procedure."""
        return _GroupPanel(table, self._rules, name)


class _GroupPanel(FormPanel):
    """One procedure for all who are selected. Its form is that of the first of this game."""

    def __init__(self, table: TableHandle, rules: str, key: str) -> None:
        self._rules = rules
        first, self._selected = self._targets(table)
        super().__init__(first, OpenPanel("procedure", (key,)))

    def _targets(self, table: TableHandle) -> tuple[SheetHandle[Any], list[Sheet]]:
        selected = table.targets()[1]
        if not (first := next((each for each in selected if each.rules == self._rules), None)):
            raise Refusal(tr("None of those selected plays by these rules."))
        return table.of(first.id), selected

    def follow_selection(self, table: TableHandle) -> None:
        with suppress(Refusal):
            self.handle, self._selected = self._targets(table)
            self.refresh()

    def title_for(self, form: Form[Any]) -> str:
        names = listed([shortened(each.called, 18) for each in self._selected], 3)
        return f"{names} · {form.title}"

    def as_submitted(self, action: Action) -> Action:
        assert isinstance(action, RunProcedure)
        who = tuple(each.id for each in self._selected)
        return RunOnAll(who, action) if len(who) > 1 else action
