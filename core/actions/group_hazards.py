"""Putting a hazard on several characters at a table, or taking it off them, as one step."""

from msgspec.structs import replace

from woundbox.core.actions.attempts import passed_over_text
from woundbox.core.actions.hazards import PutHazard, RemoveHazard
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, Rules, S
from woundbox.core.sheet import Sheet
from woundbox.core.system import RuleSystem
from woundbox.core.text import folded, listed, shortened, tr


class PutHazardOnAll(Action, frozen=True):
    """Give each of these the hazard. One of the same name is replaced, and so counts once.

    Its numbers have their meaning by the rules of `hazard.who`; others are passed over.
    """

    who: tuple[str, ...]
    hazard: PutHazard

    def run(self, play: Play) -> str:
        play.the_table()
        hazard, model = self.hazard, play.sheet(self.hazard.who)
        name = hazard.name.strip() or play.system(model).hazard_kinds.get(hazard.kind, "")
        has_effect = hazard.kind or hazard.dice or hazard.target
        done, passed_over = [], []
        with play.apart():
            for sheet in map(play.sheet, dict.fromkeys(self.who)):
                if has_effect and sheet.rules != model.rules:
                    passed_over.append(tr("{name} plays by other rules.", name=sheet.called))
                    continue
                same = (each.id for each in sheet.hazards if folded(each.name) == folded(name))
                own = replace(hazard, who=sheet.id, replaces=next(same, None))
                with play.part(sheet.id, own):
                    own.run(play)
                done.append(sheet)
            if not done:
                raise Refusal(passed_over_text(passed_over) or tr("Select a character first."))
            if len(done) > 1 or passed_over:
                outcome = tr("put on {names}", names=_names(done))
                play.tell([], name, outcome, why=passed_over_text(passed_over))
        return tr("Add {hazard}", hazard=shortened(name))


class TakeHazardOffAll(Action, frozen=True):
    """Take every hazard of that name off each of these, whether a hand or the rules put it on."""

    who: tuple[str, ...]
    name: str

    def run(self, play: Play) -> str:
        play.the_table()
        done = []
        with play.apart():
            for sheet in map(play.sheet, dict.fromkeys(self.who)):
                found = removals(play.system(sheet), sheet)
                if own := [action for name, action in found if folded(name) == folded(self.name)]:
                    done.append(sheet)
                for action in own:
                    with play.part(sheet.id, action):
                        action.run(play)
            if not done:
                raise Refusal(tr("None of them has “{hazard}”.", hazard=shortened(self.name)))
            if len(done) > 1:
                play.tell([], self.name, tr("taken off {names}", names=_names(done)), "good")
        return tr("Take off {hazard}", hazard=shortened(self.name))


def removals(system: Rules[S], sheet: S) -> list[tuple[str, Action]]:
    """The name of each hazard that can be taken off by hand, and the action that does so."""
    given = system.conditions(sheet) if isinstance(system, RuleSystem) else ()
    return [
        *(
            (each.name, each.remove)
            for each in given
            if each.remove and each.key in system.hazard_kinds
        ),
        *((each.name, RemoveHazard(sheet.id, each.id)) for each in sheet.hazards),
    ]


def _names(sheets: list[Sheet]) -> str:
    return listed([shortened(sheet.called) for sheet in sheets])
