"""The panels in which several rows attack, or roll one stat."""

from collections.abc import Iterable, Sequence

from woundbox.core.actions.attempts import GroupAttack, GroupRoll
from woundbox.core.actions.seating import Unseat
from woundbox.core.dice.source import Answer
from woundbox.core.display import group
from woundbox.core.display.table import of_first_side
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.presentation.spans import Span, on_lines, told
from woundbox.core.sheet import Hazard, Sheet
from woundbox.core.table import Table, opponents_of
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button, CheckBox, explain
from woundbox.gui.widgets.inputs import ComboBox, SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import labelled, row
from woundbox.gui.windows.table.reporting_panel import ReportingPanel

_SPREAD, _SELECTED = "spread:", "selected:"
_MOST_LISTED = 200


class _AttemptPanel(ReportingPanel):
    """Has those who roll, one choice, and a modifier."""

    def __init__(
        self, handle: TableHandle, title: str, name: str, label: str, choice: ComboBox
    ) -> None:
        super().__init__(handle, title, name, label)
        self._who: list[str] = []
        self._choice = self.first_field = choice
        limits = fields_of(Hazard)["target"].range
        self._easier_by = SpinBox(tr("Easier by"), *limits, name="easier_by")
        explain(self._easier_by, tr("A modifier for each of these rolls. Under 0, it is harder."))
        chosen = labelled(choice.accessibleName(), choice)
        self._choices = row(chosen, labelled(tr("Easier by"), self._easier_by), stretch=chosen)
        choice.currentIndexChanged.connect(self.refresh)
        self._easier_by.valueChanged.connect(self.refresh)
        self._easier_by.entered.connect(self.go)

    def follow_selection(self, table: TableHandle) -> None:
        if self.has_reported:
            self.finished.emit()
        else:
            self.take_selection(table.selection())
            self.refresh()

    def take_selection(self, selected: Sequence[Sheet]) -> None:
        self._who = [sheet.id for sheet in selected]

    def _seated(self, ids: Iterable[str]) -> list[Sheet]:
        state = self.runner.state
        return [state.sheets[who] for who in ids if who in state.sheets and state.seat_of(who)]

    def report(self, outcome: Outcome) -> Sequence[Span]:
        return group.group_report(outcome)


class GroupRollPanel(_AttemptPanel):
    """Everyone selected rolls one stat, or one named roll."""

    def __init__(self, handle: TableHandle) -> None:
        stat = ComboBox(tr("Stat"), name="stat")
        super().__init__(handle, tr("Ask for a roll"), "group_roll_panel", tr("Roll"), stat)
        self.take_selection(handle.selection())
        self._failed: list[str] = []
        self._asked: dict[str, str] = {}
        """The id of the question left for each player who rolls their own."""
        self._own_report: Sequence[Span] = ()
        self._last_entry = ""
        self._select = Button(tr("Select those who failed"), self._select_failed, name="failed")
        tip = tr("The extras who failed leave the table. Undo brings them back.")
        self._flee = Button(tr("They flee"), self._let_flee, name="flee", tip=tip)
        self.lay_out(self._choices, buttons=[self._flee, self._select])
        for button in (self._flee, self._select):
            button.hide()

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        super().done(outcome, answers)
        self._failed = [who for who in self._who if f"failed:{who}" in outcome.result]
        before, after = outcome.changes[self.handle.who]
        assert isinstance(before, Table) and isinstance(after, Table)
        self._asked = {each.who: each.id for each in after.prompts if each not in before.prompts}
        self._own_report, self._last_entry = self.forecast.spans, after.log[-1].id
        self._select.setVisible(bool(self._failed))
        self._flee.setVisible(self._choice.key == group.MORALE and bool(self._fleeing()))

    def refresh(self) -> None:
        """Until the next turn, the report stays and gains the players' results."""
        table = self.table
        is_same_turn = self._reported_at and self._reported_at.turn == table.turn
        if not (self._asked and is_same_turn and any(e.id == self._last_entry for e in table.log)):
            super().refresh()
            return
        answers = group.answers_since(table, self._last_entry, self._asked)
        self._failed = [who for who in self._failed if who not in self._asked]
        self._failed += [who for who, entry in answers.items() if entry.tone == "grave"]
        self._select.setVisible(bool(self._failed))
        lines = ([Span(f"{shortened(e.name)} · ", bold=True), *told(e)] for e in answers.values())
        self.forecast.set_spans(on_lines([self._own_report, *lines]))

    def _fleeing(self) -> tuple[str, ...]:
        return tuple(filter(self.runner.state.is_extra, self._failed))

    def _let_flee(self) -> None:
        self.handle.run(Unseat(self._fleeing()))

    def _select_failed(self) -> None:
        self.finished.emit()
        self.handle.selection_wanted.emit(self._failed)

    def action(self) -> GroupRoll:
        return group.group_roll(self._seated(self._who), self._choice.key, self._easier_by.value())

    def look_ahead(self) -> Sequence[Span]:
        sheets = self._seated(self._who)
        if sheets:
            self._choice.set_choices(group.roll_choices(sheets))
        return group.roll_forecast(self.action(), self.runner.state)


class GroupAttackPanel(_AttemptPanel):
    """The selected of one side attack. Rows of another side, once selected, are their targets."""

    def __init__(self, handle: TableHandle) -> None:
        target = ComboBox(tr("Target"), name="target")
        super().__init__(
            handle, tr("Attack as a group"), "group_attack_panel", tr("Attack"), target
        )
        explain(target, tr("Or select the rows of those to attack."))
        self._aimed_at: list[str] = []
        self._chance = Label(name="chance")
        self._chance.setFont(theme.font(2.2, bold=True))
        self._to_hit = Label(tr("to hit"), "muted")
        self._spends = CheckBox("", name="spend_points")
        self._spends.setChecked(True)
        explain(self._spends, tr("Each target spends what gains most for each point, or none."))
        self._spends.toggled.connect(self.refresh)
        self.lay_out(self._choices, row(self._chance, self._to_hit, None), self._spends)
        self.follow_selection(handle)

    def take_selection(self, selected: Sequence[Sheet]) -> None:
        leader = (self._seated(self._who) or selected)[:1]
        own = [sheet.id for sheet in of_first_side([*leader, *selected], self.table)[1:]]
        self._who = own or self._who
        if aimed_at := [each.id for each in selected if each.id not in own and not each.dead]:
            self._aimed_at = aimed_at
            self._offer_targets()
            self._choice.choose(aimed_at[0] if len(aimed_at) == 1 else _SELECTED)

    def _offer_targets(self) -> None:
        attackers, aimed_at = self._seated(self._who), self._seated(self._aimed_at)
        if not attackers:
            return
        chosen = set(self._who)
        opponents = opponents_of(attackers[0], self.table, self.runner.state.sheets)
        choices = {_SPREAD: tr("Spread over the opponents")} if len(opponents) > 1 else {}
        if len(aimed_at) > 1:
            choices[_SELECTED] = tr("Spread over these {n}", n=len(aimed_at))
        others = (each for each in self.handle.present() if each.id not in chosen and not each.dead)
        for sheet in (*(opponents or list(others))[:_MOST_LISTED], *aimed_at[:1]):
            choices[sheet.id] = shortened(sheet.called)
        self._choice.set_choices(choices)

    def action(self) -> GroupAttack:
        if not (attackers := self._seated(self._who)):
            raise Refusal(tr("Select a character first."))
        if self._choice.key == _SPREAD:
            targets = group.likely_targets(attackers[0], self.table, self.runner.state)
        else:
            key = self._choice.key
            targets = self._seated(self._aimed_at if key == _SELECTED else [key])
        pairs = group.spread(attackers, targets)
        return GroupAttack(pairs, self._easier_by.value(), self._spends.isChecked())

    def look_ahead(self) -> Sequence[Span]:
        self._offer_targets()
        found = group.AttackForecast("", (), "")
        try:
            found = group.attack_forecast(self.action(), self.runner.state)
        finally:
            self._chance.setText(found.chance)
            self._to_hit.setVisible(bool(found.chance))
            self._spends.setText(tr("{points} goes to the best buy", points=found.points))
            self._spends.setVisible(bool(found.points))
        return found.lines
