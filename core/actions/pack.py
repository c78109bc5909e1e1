"""Spending and gaining what a character carries: money and ammunition."""

import re

from woundbox.core.actions.edits import AddRecord, AdjustCounter
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of, whole_number
from woundbox.core.pack import amount_left, supply_called
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id, with_value
from woundbox.core.sheet import Coin, Sheet, Track
from woundbox.core.text import folded, shortened, signed, tr

_AMOUNT = r"(?s)([-+−–]?)\s*([0-9]+(?:,[0-9]{3})*)(?![0-9]|[.,][0-9]|d[0-9])[\s,:]*(.*)"


class ChangeMoney(Action, frozen=True):
    """Gain or spend money. `text` is such as "+30" or "−12 for rope", and may name another coin."""

    who: str
    coin: str
    text: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        amount, reason = signed_amount(self.text, needs_sign=True)
        named = (each for each in sheet.coins if _starts_with(reason, each.name))
        coin = max(named, key=lambda each: len(each.name), default=None)
        if coin:
            reason = " ".join(reason.split()[len(coin.name.split()) :])
        coin = coin or by_id(sheet.coins, self.coin)
        name = shortened(coin.name)
        if coin.amount + amount < 0:
            raise Refusal(
                tr("{name} has only {n:,} {coin}.", name=sheet.called, n=coin.amount, coin=name)
            )
        total = fields_of(Coin)["amount"].accept(coin.amount + amount)
        play.put(with_value(sheet, ("coins", coin.id, "amount"), total))
        change = f"{signed(amount)} {name}"
        play.tell(
            sheet,
            f"{change} {reason}".strip(),
            why=tr("That leaves {n:,}.", n=total)
            if amount < 0
            else tr("That makes {n:,}.", n=total),
        )
        return change


class Restock(Action, frozen=True):
    """Add to the item or track of that name. If there is none, it becomes an item."""

    who: str
    supply: str
    text: str
    """The amount. Any words after it, as in "6 shells", are passed over."""

    def run(self, play: Play) -> str:
        sheet, (amount, _) = play.sheet(self.who), signed_amount(self.text, needs_sign=False)
        if amount < 1:
            raise Refusal(tr("Add at least one."))
        supply = supply_called(sheet, self.supply)
        if isinstance(supply, Track):
            AdjustCounter(self.who, ("tracks", supply.id, "marked"), -amount).run(play)
        elif supply:
            AdjustCounter(self.who, ("inventory", supply.id, "count"), amount).run(play)
        else:
            AddRecord(self.who, "inventory", {"name": self.supply, "count": amount}).run(play)
        return tr("Restock {supply}", supply=shortened(self.supply))


def signed_amount(text: str, needs_sign: bool) -> tuple[int, str]:
    """The number that starts the text, and the words after it."""
    found = re.fullmatch(_AMOUNT, text.strip())
    if not found:
        raise Refusal(tr("Start with a whole number, such as +30 or −12."))
    sign, amount = found[1], whole_number(found[2])
    if needs_sign and not sign:
        raise Refusal(tr("Type +{n} to gain it, or −{n} to spend it.", n=amount))
    return amount if sign in ("", "+") else -amount, shortened(found[3], 120)


def _starts_with(text: str, name: str) -> bool:
    words = folded(name).split()
    return bool(words) and re.sub("[,:]", "", folded(text)).split()[: len(words)] == words


def spend_ammunition(play: Play, sheet: Sheet, weapon: str) -> str:
    """Spend one of what the character's weapon of that name shoots. Returns what is left."""
    sheet = play.sheet(sheet.id)
    own = (each for each in getattr(sheet, "weapons", ()) if each.name == weapon)
    if not (name := next((each.ammunition for each in own), "")):
        return ""
    supply = supply_called(sheet, name)
    if not (supply and amount_left(supply)):
        raise Refusal(tr("{name} has no {supply} left.", name=sheet.called, supply=shortened(name)))
    if isinstance(supply, Track):
        play.put(with_value(sheet, ("tracks", supply.id, "marked"), supply.marked + 1))
    else:
        play.put(with_value(sheet, ("inventory", supply.id, "count"), supply.count - 1))
    return tr("{supply}: {n} left.", supply=shortened(name), n=amount_left(supply) - 1)
