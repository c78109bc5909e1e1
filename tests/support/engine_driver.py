"""Plays a rule case by calling the engine."""

from pathlib import Path

from support.cases import REFUSED, damage_text, sheets_of, typed_rolls
from woundbox.core.actions.edits import Wear
from woundbox.core.actions.hazards import EndScene, PutHazard
from woundbox.core.actions.seating import Unseat
from woundbox.core.actions.time import PassTime
from woundbox.core.actions.turns import NextTurn, SetInitiative
from woundbox.core.dice.source import Dice, DiceNeeded
from woundbox.core.errors import Refusal
from woundbox.core.files.sheets import SheetFile, decode_sheet, encode_sheet
from woundbox.core.files.tables import TableFile, decode_table, encode_table
from woundbox.core.game import Game
from woundbox.core.iapheia import care, hits, rolls
from woundbox.core.mettle import contests, effort, harm, pools
from woundbox.core.registry import system_of
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Other, TurnMark
from woundbox.core.table import Member, Table


def iapheia_action(step):
    who, kind, grit = step.get("who"), step.get("type") or "", step.get("grit", 0)
    match step["do"]:
        case "hit":
            return hits.Hit(who, damage_text(step), kind, grit)
        case "attack":
            target = step.get("target") and Other(id=step["target"])
            return rolls.Attack(who, damage_text(step), kind, target=target, grit=grit)
        case "rest":
            return care.Rest(who)
        case "aid":
            medic = Other(id=step["by"]) if step.get("by") else Other.named("")
            return care.FirstAid(Other(id=who), medic)
        case "wait":
            return PassTime(None, round(step["minutes"] * 60))
        case "check":
            return rolls.Check(who, step["stat"])


def mettle_action(step):
    who = step.get("who")
    pair = (Other(id=who), Other(id=step["target"])) if "target" in step else ()
    match step["do"]:
        case "hit":
            return harm.Hit(who, str(step["damage"]), step.get("stun", False))
        case "attack":
            overrides = {key: step[key] for key in ("pool", "defence", "damage")}
            return contests.Attack(*pair, stun=step.get("unarmed", False), **overrides)
        case "grapple":
            return contests.Grapple(*pair)
        case "escape":
            return contests.Escape(*pair)
        case "release":
            return contests.Release(*pair)
        case "roll":
            return pools.Roll(who, "Pool", step["pool"], step["need"])
        case "heal":
            return harm.Heal(who, step["amount"])
        case "mend":
            return effort.Lift(who, "maimed")
        case "spend":
            return effort.Spend(who, step["ap"])
        case "recover":
            return effort.Recover(who)
        case "end_scene":
            return EndScene(None)


def shared_action(step):
    who = step.get("who")
    match step["do"]:
        case "wear":
            return Wear(who, f"piece{step['piece']}", step["worn"])
        case "order":
            return SetInitiative(who, step["value"])
        case "next_turn":
            return NextTurn(None)
        case "remove":
            return Unseat((who,))
        case "hazard":
            mark = TurnMark(Other(id=step["of"], name=step["of"]), step["edge"])
            return PutHazard(who, step["name"], lasts="turn", turn=mark)
        case "take_back":
            return TakeBack(who, step["line"])


class EngineDriver:
    def __init__(self, case):
        sheets = sheets_of(case)
        members = tuple(Member(id=sheet.id, path=f"{sheet.id}.wbsheet") for sheet in sheets)
        self.rules = case["rules"]
        self.game = Game()
        self.game.add([*sheets, Table(id="the table", members=members)])

    def state(self, who):
        sheet = self.game.sheets[who]
        own = sorted(hazard.name for hazard in sheet.hazards)
        return {**system_of(sheet).state(sheet), "own_hazards": own}

    def log(self, who):
        return [entry.id for entry in self.game.sheets[who].log]

    def do(self, step):
        try:
            return self._do(step)
        except (Refusal, DiceNeeded):
            return REFUSED

    def _do(self, step):
        match step["do"]:
            case "undo" | "redo":
                getattr(self.game, step["do"])("the table")
                return {}
            case "reopen":
                self._reopen()
                return {}
        action = shared_action(step) or self.action_for(step)
        result = self.game.perform("the table", action, self.dice_for(step)).result
        table = self.game.tables["the table"]
        return {**result, "turn": table.turn, "round": table.round}

    def action_for(self, step):
        return {"iapheia": iapheia_action, "mettle": mettle_action}[self.rules](step)

    def dice_for(self, step):
        if step["do"] == "wait":
            return Dice([], lambda need: (step.get("healing", 3),))
        return Dice(typed_rolls(step))

    def _reopen(self):
        saved = [encode_sheet(SheetFile(sheet)) for sheet in self.game.sheets.values()]
        saved_table = encode_table(TableFile(self.game.tables["the table"], {}), Path.cwd())
        table = decode_table(saved_table, Path.cwd()).table
        self.game = Game()
        self.game.add([*(decode_sheet(data).sheet for data in saved), table])
