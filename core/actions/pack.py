"""Spending and gaining what a character carries: money and ammunition."""

import re
from collections.abc import Iterator, Sequence

from woundbox.core.actions.edits import AddRecord, AdjustCounter
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of, whole_number
from woundbox.core.pack import amount_left, supply_called
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id, with_value
from woundbox.core.sheet import Coin, Sheet, Track
from woundbox.core.text import folded, shortened, signed, tr

_LONGEST = 1000
_AMOUNT = r"(?s)([-+−–]?)\s*([0-9]+(?:,[0-9]{3})*)(?![0-9]|[.,][0-9]|d[0-9])[\s,:]*(.*)"
_NEXT_AMOUNT = r"(?:[,;]|\sand)\s+(?=[-+−–]\s*[0-9])"


class ChangeMoney(Action, frozen=True):
    """Gain or spend money. `text` is such as "+30", "−12 for rope" or "−2 shillings 6 pence"."""

    who: str
    coin: str
    text: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        if len(self.text) > _LONGEST:
            raise Refusal(tr("That is longer than {n:,} characters.", n=_LONGEST))
        payments = [
            payment
            for part in re.split(_NEXT_AMOUNT, self.text)
            for payment in _payments(part, sheet.coins, self.coin)
        ]
        return ", ".join(self._pay(play, *payment) for payment in payments)

    def _pay(self, play: Play, amount: int, coin_id: str, reason: str) -> str:
        sheet = play.sheet(self.who)
        coin = by_id(sheet.coins, coin_id)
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
            f"{change} {shortened(reason, 120)}".strip(),
            why=tr("That leaves {n:,}.", n=total)
            if amount < 0
            else tr("That makes {n:,}.", n=total),
        )
        return change


def _payments(text: str, coins: Sequence[Coin], usual: str) -> Iterator[tuple[int, str, str]]:
    """Each amount of a run such as "−2 shillings 6 pence for ale", with its coin's id and words."""
    sign, amount, rest = _leading_amount(text)
    if not sign:
        raise Refusal(tr("Type +{n} to gain it, or −{n} to spend it.", n=amount))
    coin, rest = _leading_coin(rest, coins)
    while re.match(r"(?:and )?(?:[-+−–]\s*)?[0-9]", rest):
        yield amount * sign, coin or usual, ""
        said = rest.removeprefix("and ")
        own_sign, amount, rest = _leading_amount(said)
        coin, rest = _leading_coin(rest, coins)
        if not (own_sign or coin):
            raise Refusal(
                tr(
                    "“{text}” is none of your coins. If it is what the money was for, put “for”"
                    " before it.",
                    text=shortened(said),
                )
            )
        sign = own_sign or sign
    yield amount * sign, coin or usual, rest


def _leading_coin(text: str, coins: Sequence[Coin]) -> tuple[str, str]:
    """The id of the coin that starts the text, if one does, and the words after it."""
    named = (each for each in coins if _starts_with(text, each.name))
    if coin := max(named, key=lambda each: len(each.name), default=None):
        return coin.id, " ".join(text.split()[len(coin.name.split()) :])
    return "", text


class Restock(Action, frozen=True):
    """Add to the item or track of that name. If there is none, it becomes an item."""

    who: str
    supply: str
    text: str
    """The amount. Any words after it, as in "6 shells", are passed over."""

    def run(self, play: Play) -> str:
        sheet, (amount, _) = play.sheet(self.who), signed_amount(self.text)
        if amount < 1:
            raise Refusal(tr("Add at least one."))
        supply = supply_called(sheet, self.supply)
        if isinstance(supply, Track):
            AdjustCounter(self.who, ("tracks", supply.id, "marked"), -amount).run(play)
        elif supply:
            AdjustCounter(self.who, ("inventory", supply.id, "count"), amount).run(play)
        else:
            # A weapon that is thrown already takes its slot.
            is_thrown = any(each.name == self.supply for each in getattr(sheet, "weapons", ()))
            values = {"name": self.supply, "count": amount, "slots": 0 if is_thrown else 1}
            AddRecord(self.who, "inventory", values).run(play)
        return tr("Restock {supply}", supply=shortened(self.supply))


def signed_amount(text: str) -> tuple[int, str]:
    """The number that starts the text, and the words after it."""
    sign, amount, rest = _leading_amount(text)
    if re.match(r"[-+−–*×/]\s*[0-9]", rest):
        raise Refusal(tr("Type one amount at a time."))
    return amount * (sign or 1), shortened(rest, 120)


def _leading_amount(text: str) -> tuple[int, int, str]:
    """Its sign as 1 or −1, or 0 if it has none; the number; and the words after it."""
    first, _, rest = text.strip().partition(" ")
    signs = dict.fromkeys(folded(tr("pay paid spend spent lose lost")).split(), "-")
    signs |= dict.fromkeys(folded(tr("gain gained get got find found earn earned")).split(), "+")
    if sign := signs.get(folded(first), ""):
        first, _, rest = rest.strip().partition(" ")
    if first.isalpha():
        from woundbox.core.dice.spoken import in_digits

        first = in_digits(first.lower())
    found = re.fullmatch(_AMOUNT, f"{sign}{first} {rest}".strip())
    if not found:
        raise Refusal(tr("Start with a whole number, such as +30 or −12."))
    return {"": 0, "+": 1}.get(found[1], -1), whole_number(found[2]), found[3]


def _starts_with(text: str, name: str) -> bool:
    """A final s is passed over, so that "1 shilling" is of the shillings."""
    said, words = (
        [word.strip(",:").removesuffix("s") for word in folded(each).split()]
        for each in (text, name)
    )
    return bool(words) and said[: len(words)] == words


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
