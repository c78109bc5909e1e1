"""Buttons for a character's commands. One that would be refused is disabled, and says why."""

from collections.abc import Iterable

from woundbox.core.presentation.commands import Command
from woundbox.gui import spans
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.widgets.controls import Button, ButtonRole, explain


class CommandButton(Button):
    """A button that runs a `Command` through a handle."""

    def __init__(self, handle: DocumentHandle, command: Command) -> None:
        role: ButtonRole = "primary" if command.primary else ""
        super().__init__(command.label, self._run, role, name=command.key)
        self._handle, self._command = handle, command

    def set_command(self, command: Command) -> None:
        self._command = command
        refusal = self._handle.refusal_of(command)
        self.setText(spans.no_mnemonic(command.label))
        self.setEnabled(not refusal)
        explain(self, refusal or command.tip)

    def _run(self) -> None:
        self._handle.run(self._command)


class CommandButtons:
    """The buttons of one card, for the commands whose section is on that card."""

    def __init__(self, handle: DocumentHandle) -> None:
        self._handle = handle
        self._buttons: dict[str, CommandButton] = {}

    def make(self, commands: Iterable[Command], section: str) -> list[CommandButton]:
        made = {c.key: CommandButton(self._handle, c) for c in commands if c.section == section}
        self._buttons |= made
        return list(made.values())

    def update(self, commands: Iterable[Command]) -> None:
        for command in commands:
            if button := self._buttons.get(command.key):
                button.set_command(command)
