"""A whole rule system, as small as one can be: hit points, and death at none.

It proves that the shell knows no game. docs/adding-a-rule-system.md walks through it.
"""

from typing import Annotated

from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.fields import whole, whole_number
from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.system import RuleSystem
from woundbox.core.text import tr
from woundbox.gui.models.boxes import Box, BoxTrack, box_name
from woundbox.gui.spans import Span
from woundbox.gui.system_view import Headline, SystemView
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.editors import FormCard
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.panel import Panel, hit_title


class PlainSheet(Sheet, frozen=True, kw_only=True, tag="plain"):
    max_hp: Annotated[int, whole(tr("Hit points when full"), 1, 999)] = 8
    hp: Annotated[int, whole(tr("Hit points"), 0, 999, counter=True)] = 8


class Hit(Action, frozen=True, tag="plain.Hit"):
    who: str
    amount: int

    def run(self, play):
        sheet = play.living(self.who, PlainSheet)
        if self.amount < 1:
            raise Refusal(tr("Damage is 1 or more."))
        left = max(0, sheet.hp - self.amount)
        play.update(sheet, hp=left, dead=not left)
        text = tr("{n} damage", n=self.amount)
        play.tell(sheet, text, tr("{n} left", n=left), "minor" if left else "fatal")
        return text


class Heal(Action, frozen=True, tag="plain.Heal"):
    who: str
    amount: int

    def run(self, play):
        sheet = play.living(self.who, PlainSheet)
        play.update(sheet, hp=sheet.hp + self.amount)
        play.tell(sheet, tr("Healed {n}", n=self.amount), tone="good")
        return tr("Heal {n}", n=self.amount)


class HitPoints(RuleSystem[PlainSheet]):
    title = "Hit Points"
    sheet_type = PlainSheet
    actions = (Hit, Heal)
    lasting_fields = ("hp",)

    def state(self, sheet):
        return {"dead": sheet.dead, "hp": sheet.hp}

    def summary(self, sheet):
        return [(tr("Hit points"), tr("{n} of {most}", n=sheet.hp, most=sheet.max_hp))]

    def revive(self, play, sheet):
        play.update(sheet, hp=1)

    def unhurt(self, sheet):
        return replace(sheet, hp=sheet.max_hp)

    def is_hurt(self, sheet):
        return sheet.hp < sheet.max_hp

    def tidied(self, sheet):
        return replace(super().tidied(sheet), hp=min(sheet.hp, sheet.max_hp))


class HitPanel(Panel[PlainSheet]):
    def __init__(self, link):
        super().__init__(link, hit_title(link), "hit_panel")
        self.first_field = LineEdit(tr("Damage"), name="damage")
        self.first_field.textEdited.connect(self.refresh)
        self.first_field.returnPressed.connect(self.confirm)
        take = Button(tr("Take the hit"), self.confirm, "primary", name="confirm")
        self.add(self.first_field, self.forecast, row(None, self.cancel_button, take), None)

    def action(self):
        return Hit(self.link.who, whole_number(self.first_field.text()))

    def refresh(self):
        if self.first_field.text():
            self.foretell()


class HitPointsView(SystemView[PlainSheet]):
    blurb = tr("Plain hit points. At none, you are dead.")
    headline_name = tr("HP")
    hazard_labels = (tr("Dice"), tr("Target"))

    def headline(self, sheet):
        why = tr("{n} of {most}", n=sheet.hp, most=sheet.max_hp)
        return Headline(sheet.hp, (Span(tr("Hit points"), bold=True),), why)

    def tracks(self, sheet):
        lost = sheet.max_hp - sheet.hp

        def box(index):
            marked = index < lost
            return Box(
                key=str(index),
                name=box_name(tr("Damage"), index),
                shape="cross" if marked else "empty",
                ink="serious",
                run=Heal(sheet.id, lost - index) if marked else Hit(sheet.id, index + 1 - lost),
            )

        return [BoxTrack("damage", tr("Damage"), sheet.max_hp, lost, box)]

    def hit_panel(self, link):
        return HitPanel(link)

    def character_cards(self, link):
        return [[FormCard(link, tr("Body"), ("max_hp", "hp"))]]
