"""How the rules in hit_points.py are shown, with no widget of their own."""

from support.hit_points import Heal, Hit, PlainSheet
from woundbox.core.presentation.boxes import Scaled, counted_track
from woundbox.core.presentation.presenter import Headline, Presenter
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr


class HitPointsPresenter(Presenter[PlainSheet]):
    blurb = tr("Plain hit points. At none, you are dead.")
    headline_name = tr("HP")

    def headline(self, sheet):
        why = tr("{n} of {most}", n=sheet.hp, most=sheet.max_hp)
        return Headline(sheet.hp, (Span(tr("Hit points"), bold=True),), why)

    def hit(self, sheet):
        return Scaled(Hit(sheet.id, 1), "amount")

    def tracks(self, sheet):
        lost, heal = sheet.max_hp - sheet.hp, Scaled(Heal(sheet.id, 1), "amount")
        return [counted_track("damage", tr("Damage"), sheet.max_hp, lost, self.hit(sheet), heal)]
