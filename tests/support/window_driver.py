"""Plays a rule case with clicks and keys, and reads the results off the widgets."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from support import ui
from support.cases import REFUSED, damage_text, needs_table, sheets_of, typed_rolls
from woundbox.gui.windows.table.model import Column

HAZARDS = ("stunned", "maimed", "helpless", "unconscious", "dying", "grabbed")
AT_THE_TABLE = ("order", "next_turn", "remove")
SUCCESSES = ("success", "hit", "Grabbed", "free")


class Refused(Exception):
    pass


def faces_text(step):
    """A lone face has a comma after it, or the windows could take it for a called total."""
    rolls = typed_rolls(step)
    return " / ".join(" ".join(map(str, faces)) + "," * (len(faces) == 1) for faces in rolls)


def typed_damage(step):
    """With its type always named, since the windows remember the last one."""
    return f"{step.get('type') or 'no type'} {damage_text(step)}"


class WindowDriver:
    def __init__(self, program, case):
        self.program = program
        self.rules = case["rules"]
        self.paths = {sheet.id: program.write(sheet) for sheet in sheets_of(case)}
        for who in self.paths:
            ui.click(program.open(self.paths[who]), "own_dice")
        self.table = None
        if needs_table(case):
            self.table = program.table().document_id
            self.clock_window.members.seats.seat(list(self.paths.values()))
        ui.settle()
        program.forget_history()

    def window(self, who):
        return self.program.manager.windows[who]

    @property
    def clock_window(self):
        """Where time is passed, and where Undo is the table's."""
        return self.window(self.table or next(iter(self.paths)))

    def do(self, step):
        on_sheet = "who" in step and step["do"] not in AT_THE_TABLE
        window = self.window(step["who"]) if on_sheet else self.clock_window
        seen = {line.key for line in self._log(window)}
        play = self.player_of(step)
        try:
            play(window, step) if step["do"] != "reopen" else self.reopen()
            if step["do"] in ("reopen", "undo", "redo"):
                self._check(self.clock_window)
                return {}
            self._check(window)
        except (Refused, ui.Disabled):
            self._back_out(window)
            return REFUSED
        if step["do"] in AT_THE_TABLE:
            return self._turn(window)
        told = [line.text for line in reversed(self._log(window)) if line.key not in seen]
        if step["do"] == "attack":
            told += [
                line.text
                for line in self._log(self.window(step["target"]))[::-1]
                if line.key not in self._seen_by_target
            ]
        return self._result(told)

    def player_of(self, step):
        return getattr(self, f"{self.rules}_{step['do']}", None) or getattr(self, step["do"])

    def _log(self, window):
        return window.findChild(QWidget, "log").rows

    def log(self, who):
        return [line.key for line in reversed(self._log(self.window(who)))]

    def _turn(self, window):
        model, spoken = ui.find(window, "members").model(), Qt.ItemDataRole.AccessibleTextRole
        cells = (model.index(row, Column.NAME) for row in range(model.rowCount()))
        acting = next((c.data() for c in cells if c.data(spoken).endswith("their turn")), None)
        number = re.search(r"Round (\d+)", window.header.clock.text())
        return {"turn": acting, "round": int(number[1]) if number else 0}

    def _result(self, told):
        result = {}
        if told:
            result["success"] = told[0].rpartition(": ")[2] in SUCCESSES
        for text in told:
            if damage := re.search(r"(\d+) (damage|Stun)\b", text):
                result["damage"] = int(damage[1])
        return result

    def _check(self, window):
        """A refusal, or a request for faces that the step does not have."""
        if ui.banner(window).startswith("Not done.") or ui.is_asking(window):
            raise Refused

    def _back_out(self, window):
        if window.banner.notice.cancel:
            ui.click_text(window.banner, window.banner.notice.cancel)
        while ui.visible(window, "cancel"):
            ui.click(window, "cancel")

    def _confirm(self, window, panel):
        ui.click(panel, "confirm")
        self._check(window)

    def reopen(self):
        self.program.restart()

    def undo(self, window, step):
        ui.press(window, "Ctrl+Z")

    def redo(self, window, step):
        ui.press(window, "Ctrl+Shift+Z")

    def wear(self, window, step):
        if ui.find(window, "armour").rows[step["piece"]].checked != step["worn"]:
            ui.click_row(window, "armour", step["piece"])

    def order(self, window, step):
        ui.select_row(window, step["who"])
        ui.press(window, "0")  # Any digit opens the editor, and the number replaces it.
        ui.type_in(QApplication.focusWidget(), None, step["value"], enter=True)

    def next_turn(self, window, step):
        ui.click(window, "next_turn")
        self._pass_anyway(window)

    def remove(self, window, step):
        ui.select_row(window, step["who"])
        ui.row_menu(window, step["who"], "unseat")
        self._pass_anyway(window)

    def hazard(self, window, step):
        ui.menu(window, "Play", "add_hazard")
        panel = ui.find(window, "hazard_panel")
        ui.type_in(panel, "name", step["name"])
        ui.choose(panel, "lasts", f"Until the {step['edge']} of {step['of']}’s turn")
        self._confirm(window, panel)

    def take_back(self, window, step):
        view = ui.find(window, "log")
        while view.model().canFetchMore():
            view.model().fetchMore()
        row = [line.key for line in view.rows].index(step["line"])
        view.scrollTo(view.model().index(row, 0))
        if view.rows[row].button:
            ui.click_row(window, "log", row)
        else:
            ui.context_menu(window, "log", row, "take_back")

    def _pass_anyway(self, window):
        if "Nothing has changed yet" in ui.banner(window):
            ui.click_text(window.banner, "Pass anyway")

    def iapheia_hit(self, window, step):
        panel, grit = ui.find(window, "hit_panel"), step.get("grit", 0)
        # After a bare number, faces must not run on from it and become more damage.
        between = " " if "dice" in step else "; "
        text = between.join(filter(None, (typed_damage(step), faces_text(step))))
        ui.type_in(panel, "damage", text)
        tiles = [row.key for view in ui.visible(panel, "grit_choices") for row in view.rows]
        if grit and str(grit) in tiles:
            ui.click_row(panel, "grit_choices", str(grit))
        elif grit:  # It is not on offer, so ask for it in words.
            ui.type_in(panel, "damage", f"grit {grit} {text}")
        self._confirm(window, panel)
        if ui.visible(panel, "cancel"):
            ui.click(panel, "cancel")

    def iapheia_attack(self, window, step):
        self._seen_by_target = {line.key for line in self._log(self.window(step["target"]))}
        ui.click(window, "attack")
        panel = ui.find(window, "attack_panel")
        ui.type_in(panel, "target", step["target"])
        ui.type_in(panel, "damage", typed_damage(step))
        ui.type_in(panel, "faces", faces_text(step))
        ui.type_in(panel, "grit", step.get("grit", 0))
        self._confirm(window, panel)
        if ui.visible(window, "attack_panel"):
            self._confirm(window, panel)

    def iapheia_rest(self, window, step):
        ui.menu(window, "Play", "rest")

    def iapheia_aid(self, window, step):
        ui.click(window, "first_aid")
        ui.choose(window, "way", f"{step['who']} is treated by")
        ui.type_in(window, "other", step.get("by") or "")
        ui.click(window, "start")

    def iapheia_wait(self, window, step):
        ui.click(window, "any_time")
        ui.answer(window, step["minutes"])
        self._pass_anyway(window)
        for _ in range(100):
            if "Days of healing" in ui.banner(window):
                ui.answer(window, step.get("healing", 3))

    def iapheia_check(self, window, step):
        ui.click_row(window, "rolls", step["stat"])
        if ui.is_asking(window):
            ui.answer(window, faces_text(step))

    def mettle_hit(self, window, step):
        panel = ui.find(window, "hit_panel")
        ui.type_in(
            panel, "damage", " / ".join(filter(None, (str(step["damage"]), faces_text(step))))
        )
        if step.get("stun"):
            ui.click(panel, "stun")
        self._confirm(window, panel)

    def _contest(self, window, step):
        ui.menu(window, "Play", step["do"])
        panel = ui.find(window, "contest_panel")
        ui.type_in(panel, "target", step["target"])
        if step["do"] == "attack":
            self._seen_by_target = {line.key for line in self._log(self.window(step["target"]))}
            for name in ("damage", "pool", "defence"):
                ui.type_in(panel, name, step[name])
            if step.get("unarmed"):
                ui.click(panel, "stun")
        if step["do"] != "release":
            ui.type_in(panel, "faces", faces_text(step))
        self._confirm(window, panel)

    mettle_attack = mettle_grapple = mettle_escape = mettle_release = _contest

    def mettle_roll(self, window, step):
        ui.menu(window, "Play", "other_roll")
        panel = ui.find(window, "roll_panel")
        ui.type_in(panel, "pool", step["pool"])
        ui.type_in(panel, "need", step["need"])
        ui.type_in(panel, "faces", faces_text(step))
        self._confirm(window, panel)

    def mettle_heal(self, window, step):
        ui.click(window, "heal")
        ui.answer(window, step["amount"])

    def mettle_mend(self, window, step):
        ui.click_row(window, "hazards", "maimed")

    def mettle_spend(self, window, step):
        ui.click(window, "spend")
        ui.answer(window, step["ap"])

    def mettle_recover(self, window, step):
        ui.click(window, "recover")

    def mettle_end_scene(self, window, step):
        ui.menu(window, "Play", "end_scene")

    def state(self, who):
        window = self.window(who)
        headline = int(ui.find(window, "headline").text().replace("−", "-"))
        lines = window.findChild(QWidget, "hazards").rows
        own = (line for line in lines if any(command.key == "edit" for command in line.menu))
        return {
            "dead": ui.banner(window).startswith("Dead."),
            "own_hazards": sorted(line.spans[0].text for line in own),
            **self._system_state(window, headline),
        }

    def _system_state(self, window, headline):
        return getattr(self, f"_{self.rules}_state")(window, headline)

    def _marked(self, window, track):
        bars = ui.visible(window, f"bar:{track}")
        boxes = window.findChild(QWidget, f"boxes:{track}").rows
        return bars[0].track.marked if bars else sum(box.marked for box in boxes)

    def _iapheia_state(self, window, pt):
        states = {"cross": "open", "plus": "stable"}
        flesh, mortal = (
            sorted(states[shape] for shape in ui.shapes(window, track) if shape in states)
            for track in ("flesh", "mortal")
        )
        penalty = re.match(r"\+(\d+)d", window.findChild(QWidget, "rolls_note").words)
        return {
            "pt": pt,
            "grazes": self._marked(window, "grazes"),
            "flesh": flesh,
            "mortal": mortal[0] if mortal else None,
            "grit": self._marked(window, "grit"),
            "penalty_dice": int(penalty[1]) if penalty else 0,
        }

    def _mettle_state(self, window, health):
        names = {text.split()[0].lower() for text in ui.row_texts(window, "hazards")}
        return {
            "health": health,
            "stun": self._marked(window, "stun"),
            "ap": self._marked(window, "ap"),
            "max_ap": len(ui.shapes(window, "ap")),
            "hazards": sorted(names.intersection(HAZARDS)),
        }
