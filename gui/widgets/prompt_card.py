"""A question that waits at the table, with its answers."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from woundbox.core.display.prompts import PromptDisplay
from woundbox.core.presentation.commands import Intent
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr
from woundbox.gui.widgets.choice_tiles import ChoiceTiles
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.layouts import Flow, column
from woundbox.gui.widgets.span_label import SpanLabel


class PromptCard(QWidget):
    """The advised option is chosen at first. Nothing is answered until it is confirmed."""

    def __init__(self, run: Callable[[Intent], object]) -> None:
        super().__init__()
        self.setObjectName("prompt")
        self._run = run
        self.prompt: PromptDisplay | None = None
        self._choice = 0
        self._words = SpanLabel("prompt_text")
        self._dice = DiceView("prompt_dice", 6)
        self.tiles = ChoiceTiles(tr("Answers"), "prompt_options")
        self.tiles.chosen.connect(self._choose)
        self.tiles.taken.connect(self.confirm)
        self.confirm_button = Button("", self.confirm, "primary", name="confirm")
        self.buttons = Flow(self.confirm_button, right=True)
        self._commands: list[Button] = []
        self.setLayout(column(self._words, self._dice, self.tiles, self.buttons))

    def show_prompt(self, prompt: PromptDisplay) -> None:
        old, self.prompt = self.prompt, prompt
        is_offered = any(each.choice == self._choice for each in prompt.options)
        if old is None or old.key != prompt.key or not is_offered:
            self._choice = prompt.best
        after = (Span("\n"), *prompt.text) if prompt.text else ()
        self._words.set_spans((Span(prompt.title, bold=True), *after))
        if old is None or old.commands != prompt.commands:
            self._offer_commands(prompt)
        self._choose(self._choice)

    def confirm(self) -> None:
        for option in self.prompt.options if self.prompt else ():
            if option.choice == self._choice and option.tile.run:
                self._run(option.tile.run)

    def _offer_commands(self, prompt: PromptDisplay) -> None:
        for button in self._commands:
            self.buttons.discard(button)
        self._commands = [
            Button(c.label, partial(self._run, c.run), "primary" if c.primary else "", name=c.key)
            for c in prompt.commands
        ]
        for button in self._commands:
            self.buttons.append(button)

    def _choose(self, choice: int) -> None:
        self._choice, options = choice, self.prompt.options if self.prompt else ()
        self.tiles.offer([replace(each.tile, chosen=each.choice == choice) for each in options])
        chosen = next((each for each in options if each.choice == choice), None)
        self._dice.set_dice(chosen.dice if chosen else ())
        self.confirm_button.setVisible(chosen is not None)
        self.confirm_button.setText(chosen.button if chosen else "")
