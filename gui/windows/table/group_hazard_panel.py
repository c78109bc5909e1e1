"""Putting a hazard on the selected rows, or taking one off them."""

from collections.abc import Sequence

from woundbox.core.actions.group_hazards import PutHazardOnAll, TakeHazardOffAll
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.dice.source import Answer
from woundbox.core.display.group import hazards_among
from woundbox.core.engine import Outcome
from woundbox.core.play import Action
from woundbox.core.presentation.spans import Span
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.layouts import holding, labelled, row
from woundbox.gui.windows.hazard_panel import HazardPanel


class GroupHazardPanel(HazardPanel):
    """The hazard panel for all who are selected, with a list of the hazards that they have."""

    _present: ComboBox | None = None

    def __init__(self, table: TableHandle) -> None:
        first, sheets = table.targets()
        self._who = tuple(sheet.id for sheet in sheets)
        super().__init__(first)
        self._present = ComboBox(tr("Hazards that they have"), name="present")
        take_off = Button(tr("Take off"), self._take_off, name="take_off")
        fields = holding(row(self._present, take_off, stretch=self._present))
        self._taking_off = holding(labelled(tr("Hazards that they have"), fields))
        self.body.insertWidget(self.body.count() - 1, self._taking_off)
        self.refresh()

    def follow_selection(self, table: TableHandle) -> None:
        self._who = tuple(sheet.id for sheet in table.victims())
        self.refresh()

    def _sheets(self) -> list[Sheet]:
        state = self.runner.state
        return [state.sheets[who] for who in self._who if who in state.sheets]

    def as_submitted(self, action: Action) -> Action:
        assert isinstance(action, PutHazard)
        return PutHazardOnAll(tuple(sheet.id for sheet in self._sheets()), action)

    def preview(self, action: Action, faces: Sequence[Answer]) -> Outcome:
        return super().preview(self.as_submitted(action), faces)

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        put, last = outcome.events[0], outcome.events[-1]
        names = listed(
            [shortened(sheet.called) for sheet in self._sheets() if sheet.id in outcome.changes]
        )
        return [
            Span(tr("Will put on {names}", names=names) + ": "),
            Span(put.outcome, self._tone(), bold=True),
            Span(f". {put.why}", "muted"),
            Span(f"\n{last.why}" if last.why and not last.who else "", "serious"),
        ]

    def refresh(self) -> None:
        sheets = self._sheets()
        if len(sheets) == 1:
            self.set_title(tr("Hazard for {name}", name=shortened(sheets[0].called, 18)))
        else:
            self.set_title(tr("Hazard for {n}", n=len(sheets)))
        if self._present is not None:
            self._present.set_choices({name: shortened(name) for name in hazards_among(sheets)})
            self._taking_off.setVisible(bool(self._present.count()))
        super().refresh()

    def _take_off(self) -> None:
        assert self._present is not None
        who = tuple(sheet.id for sheet in self._sheets())
        self.runner.perform(TakeHazardOffAll(who, self._present.key), then=self.done)
