"""Playing the cases of the games that come from rule files, through the engine and the windows."""

import re

from PySide6.QtWidgets import QWidget

from support import ui
from support.engine_driver import EngineDriver
from support.window_driver import Refused, WindowDriver
from woundbox.core.actions.hazards import EndScene
from woundbox.core.actions.time import PassTime
from woundbox.core.dice.source import Dice
from woundbox.core.files.games import system_named
from woundbox.core.rulefile.actions import RunProcedure


def game_action(step):
    if step["do"] == "wait":
        return PassTime(None, round(step["minutes"] * 60))
    if step["do"] == "end_scene":
        return EndScene(None)
    given = step.get("with", {}).items()
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in given}
    return RunProcedure(step["who"], step["do"], values)


class GameEngineDriver(EngineDriver):
    def action_for(self, step):
        return game_action(step)

    def dice_for(self, step):
        """A choice is answered with its first option, which is STR for a mouse's long rest."""
        rolls = [tuple(faces) for faces in step.get("rolls", ())]
        return Dice(rolls, lambda need: (1,) if need.options else None)


class GameWindowDriver(WindowDriver):
    def __init__(self, program, case):
        super().__init__(program, case)
        self.book = system_named(case["rules"]).book

    def player_of(self, step):
        shared = ("undo", "redo", "reopen", "order", "next_turn", "remove", "hazard", "take_back")
        return getattr(self, step["do"]) if step["do"] in shared else self._play

    def _play(self, window, step):
        if step["do"] == "wait":
            ui.click(window, "any_time")
            ui.answer(window, step["minutes"])
            self._pass_anyway(window)
        elif step["do"] == "end_scene":
            ui.menu(window, "Play", "end_scene")
        else:
            self._procedure(window, self.book.procedures[step["do"]], step.get("with", {}))
        for faces in step.get("rolls", ()):
            if ui.banner(window).startswith("Not done."):
                raise Refused
            ui.answer(window, " ".join(map(str, faces)) + "," * (len(faces) == 1))
        if window.runner.waiting_rolls() and not ui.is_asking(window):
            ui.click_text(window.banner, window.banner.notice.replies[0].label)

    def _procedure(self, window, procedure, given):
        if procedure.key == self.book.declared.hit:
            panel = ui.find(window, "hit_panel")
        else:
            self._press_button(window, procedure)
            if not procedure.inputs:
                return
            panel = ui.find(window, "form_panel")
        offers = [each for each in procedure.inputs if each.offer]
        for each in procedure.inputs:
            if offers and each is offers[0]:
                is_chosen = any(offer.name in given for offer in offers)
                ui.click(panel, "option:other" if is_chosen else "option:none")
            if each.name in given:
                self._enter(panel, each, given[each.name])
        ui.click(panel, "confirm")

    def _press_button(self, window, procedure):
        if not procedure.group:
            ui.click(window, f"do:{procedure.key}")
            return
        ui.click_text(ui.find(window, "wounds"), f"{procedure.group} ▾")
        ui.pick(f"do:{procedure.key}")

    def _enter(self, panel, declared, value):
        if declared.kind == "choice":
            ui.click(panel, f"option:{value}")
        elif declared.kind == "rows":
            for row in value:
                ui.click(panel, f"{declared.name}:{row}")
        elif declared.kind != "switch":
            ui.type_in(panel, declared.name, value)
        elif value:
            ui.click(panel, declared.name)

    def _system_state(self, window, headline):
        figures = window.findChild(QWidget, "thresholds").words
        state = {}
        for name, number in self.book.numbers.items():
            if number.has_boxes:
                shapes, marked = ui.shapes(window, name), self._marked(window, name)
                bars = ui.visible(window, f"bar:{name}")
                length = bars[0].track.length if bars else len(shapes)
                state[name] = length - marked if number.counts_down else marked
                state |= {number.own_maximum: length} if number.own_maximum else {}
            elif number.show == "figure":
                found = re.search(rf"{re.escape(number.title)} (\d+)", figures)
                state[name] = int(found[1]) if found else 0
        assert state.get(self.book.headline, headline) == headline
        for name, slots in self.book.slots.items():
            filled = (row for row in slots.rows for _ in range(self._marked(window, row.key)))
            state[name] = sorted(row.key if row.is_named else row.number for row in filled)
        lines = window.findChild(QWidget, "hazards").rows
        marked = (line for line in lines if line.key in self.book.hazards and line.button)
        return state | {"hazards": sorted(line.spans[0].text.lower() for line in marked)}
