"""Buttons for a character's commands. One that would be refused is disabled, and says why."""

from collections.abc import Iterable, Sequence

from woundbox.core.presentation.commands import Command
from woundbox.core.text import shortened
from woundbox.gui import spans
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.widgets.controls import Button, ButtonRole, explain
from woundbox.gui.widgets.menus import pop_up_under, rows_for

_LONGEST_LABEL = 28


class CommandButton(Button):
    """A button that runs a `Command` through a handle."""

    def __init__(self, handle: DocumentHandle, command: Command) -> None:
        role: ButtonRole = "primary" if command.primary else ""
        super().__init__(command.label, self._run, role, name=command.key)
        self._handle, self._command = handle, command

    def set_command(self, command: Command) -> None:
        self._command = command
        refusal = self._handle.refusal_of(command)
        self.setText(spans.no_mnemonic(shortened(command.label, _LONGEST_LABEL)))
        self.setEnabled(not refusal)
        explain(self, refusal or command.tip)

    def _run(self) -> None:
        self._handle.run(self._command)


class GroupButton(Button):
    """A button whose menu has the commands of one group."""

    def __init__(self, handle: DocumentHandle, group: Sequence[Command], role: ButtonRole) -> None:
        label = group[0].group
        super().__init__(
            f"{shortened(label, _LONGEST_LABEL)} ▾", self._offer, role, name=f"group:{group[0].key}"
        )
        self.setAccessibleName(label)
        self._handle, self.commands = handle, group

    def _offer(self) -> None:
        pop_up_under(self, rows_for(self._handle, self.commands))


class CommandButtons:
    """The buttons of one card, for the commands whose section is on that card."""

    def __init__(self, handle: DocumentHandle) -> None:
        self._handle = handle
        self._buttons: dict[str, CommandButton] = {}
        self._groups: dict[str, GroupButton] = {}

    def make(
        self, commands: Iterable[Command], section: str, role: ButtonRole = ""
    ) -> list[Button]:
        """`role` is for the buttons of groups."""
        here = [each for each in commands if each.section == section]
        made = {each.key: CommandButton(self._handle, each) for each in here if not each.group}
        groups = {
            name: GroupButton(self._handle, [each for each in here if each.group == name], role)
            for name in dict.fromkeys(each.group for each in here if each.group)
        }
        self._buttons |= made
        self._groups |= groups
        return [*made.values(), *groups.values()]

    def update(self, commands: Sequence[Command]) -> None:
        for command in commands:
            if button := self._buttons.get(command.key):
                button.set_command(command)
        for name, group in self._groups.items():
            group.commands = [each for each in commands if each.group == name]
