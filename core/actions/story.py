"""What a campaign leaves on a character: words for wounds, scars and experience."""

from typing import ClassVar

from msgspec.structs import replace

from woundbox.core.actions.edits import appended
from woundbox.core.actions.pack import signed_amount
from woundbox.core.clock import DAY
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, Play
from woundbox.core.presentation.commands import Ask
from woundbox.core.records import by_id, swapped, without
from woundbox.core.sheet import NamedWound, Scar, Sheet
from woundbox.core.text import shortened, signed, tr


class NameWound(Action, frozen=True):
    """Give a wound words, or with none take them away. With no `wound`, the system picks one."""

    who: str
    name: str
    wound: str = ""

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        system, name = play.system(sheet), fields_of(NamedWound)["name"].accept(self.name.strip())
        key = self.wound or system.wound_to_name(sheet) or play.new_id()
        old = next((each for each in sheet.named_wounds if each.id == key), None)
        new = replace(old or NamedWound(id=key, day=sheet.clock // DAY + 1), name=name)
        if not old and system.has_healed(sheet, new):
            raise Refusal(tr("{name} has no wound to describe.", name=sheet.called))
        if name:
            put = swapped if old else appended
            play.update(sheet, named_wounds=put(sheet.named_wounds, new))
            play.tell(sheet, tr("Wound described"), shortened(name, 80))
        else:
            play.update(sheet, named_wounds=without(sheet.named_wounds, key))
        return tr("Describe a wound")


class SettleScar(Action, frozen=True):
    """Keep the words for a wound as a scar, or let them fade."""

    who: str
    wound: str
    keep: bool

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        wound = by_id(sheet.named_wounds, self.wound)
        play.update(sheet, named_wounds=without(sheet.named_wounds, wound.id))
        if not self.keep:
            return tr("Let {wound} fade", wound=shortened(wound.name))
        return _keep_scar(play, sheet, wound.name, wound.day)


class AddScar(Action, frozen=True):
    """Give words to a wound that healed before it was described."""

    who: str
    name: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        if not (name := fields_of(Scar)["name"].accept(self.name.strip())):
            raise Refusal(tr("Type a few words for it."))
        return _keep_scar(play, sheet, name, sheet.clock // DAY + 1)


def _keep_scar(play: Play, sheet: Sheet, name: str, day: int) -> str:
    play.update(sheet, scars=appended(sheet.scars, Scar(id=play.new_id(), name=name, day=day)))
    play.tell(sheet, tr("Scar"), shortened(name, 80))
    return tr("Keep a scar")


class GainXP(Action, frozen=True):
    """Add experience. `text` is an amount, and perhaps what it was for."""

    is_edit: ClassVar[bool] = True
    who: str
    text: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        amount, reason = signed_amount(self.text)
        xp = fields_of(Sheet)["xp"].accept(sheet.xp + amount)
        gain = tr("{n} XP", n=signed(amount))
        play.update(sheet, xp=xp)
        play.tell(sheet, f"{gain} {reason}".strip(), why=tr("That makes {n:,}.", n=xp))
        return gain


def ask_for_words(sheet: Sheet, wound: str = "") -> Ask:
    return Ask(
        title=tr("Describe the wound."),
        text=tr("Once it has healed, you can keep it as a scar."),
        button=tr("Set"),
        action=NameWound(sheet.id, "", wound),
        field="name",
        reads="text",
        example=tr("Ball in the left thigh"),
        initial=next((each.name for each in sheet.named_wounds if each.id == wound), ""),
    )
