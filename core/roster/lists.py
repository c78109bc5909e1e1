"""The lists with cells of their own kind, such as money, spells, traits and the journal."""

from functools import lru_cache

from woundbox.core.files.presets import presets
from woundbox.core.roster import money, prose, trait_text
from woundbox.core.roster.columns import (
    JOURNAL,
    MONEY,
    NAME,
    PROSE,
    TRAITS,
    Column,
    Rules,
    columns_of,
    squeezed,
)
from woundbox.core.roster.items import ItemList, Texts
from woundbox.core.roster.values import EMPTY, means_no_item, means_nothing

_ANY_MONEY = ("money", "coin", "coins", "cash", "purse", "currency")


class MoneyList(ItemList):
    """Coins. Without a cell for the amount, the cell of names holds sums: "125 silver, 3 gold"."""

    def itemised(self, cells: Texts, heading: str = "") -> list[Texts]:
        if self._is_full(cells):
            return [cells]
        if means_no_item(cell := cells.get(NAME, EMPTY)) or cell == EMPTY:
            return []
        # A lone number under Gold is gold. Under Money, the coins keep their usual name.
        word = squeezed(heading).rstrip("0123456789")
        is_any = word in (*_ANY_MONEY, squeezed(self.columns[NAME].title))
        unnamed = "" if is_any else heading.lower()
        found = ({NAME: name or unnamed, "amount": amount} for name, amount in money.sums(cell))
        return [{key: text for key, text in each.items() if text} for each in found]

    def _is_basic(self, column: Column) -> bool:
        return True


class ProseList(ItemList):
    """Abilities, spells or scars. One cell may list several, each with its text."""

    def __init__(self, rules: Rules, of: str) -> None:
        super().__init__(rules, of)
        self._stated, self.main = self._stated[:1], None

    def needed(self, name: str) -> list[Column]:
        is_plain = name and self.itemised({NAME: name}) == [{NAME: name}]
        return [] if is_plain else self._stated

    def itemised(self, cells: Texts, heading: str = "") -> list[Texts]:
        found = super().itemised(cells)
        if self._is_full(cells) or not found or NAME not in found[0]:
            return found
        if cells[NAME] == EMPTY:
            return []
        items = [self._item(*each) for each in prose.named_texts(cells[NAME])]
        items = [item for item in items if not means_no_item(item[NAME])]
        return [found[0] | item for item in items[:1]] + items[1:]

    def _item(self, name: str, text: str) -> Texts:
        if not text:
            return {NAME: name}
        if self._note:
            return {NAME: name, self._note: text}
        return {NAME: text if name.endswith("…") else f"{name}: {text}"}

    def _is_basic(self, column: Column) -> bool:
        return column.is_item_note or column.field.name == "day"


class TraitList(ItemList):
    """Traits. Without a cell for the effect, the cell of names says it: "Swarm: at most 1"."""

    def __init__(self, rules: Rules, of: str) -> None:
        super().__init__(rules, of)
        self._stated, self.main = [self.columns["effect"]], None
        self._types = {each.get("type", "") for each in presets(self._rules).get("weapons", ())}

    def needed(self, name: str) -> list[Column]:
        return self._stated

    def itemised(self, cells: Texts, heading: str = "") -> list[Texts]:
        if self._is_full(cells):
            return [cells]
        if (cell := cells.get(NAME, EMPTY)) == EMPTY or means_no_item(cell):
            return []
        items = trait_text.traits_in(cell, self._types)
        given = {key: text for key, text in cells.items() if not means_nothing(text)}
        return [given | item for item in items[:1]] + items[1:]

    def _is_full(self, cells: Texts) -> bool:
        """An export writes "none" for a trait that leaves damage as it is."""
        effect = cells.get("effect", "-")
        return effect == "none" or not means_nothing(effect)


class JournalList(ItemList):
    """The journal. Each set of columns is one entry, whatever it says."""

    def __init__(self, rules: Rules, of: str) -> None:
        super().__init__(rules, of)
        self._stated = [self.columns["at"]]

    def needed(self, name: str) -> list[Column]:
        return self._stated

    def itemised(self, cells: Texts, heading: str = "") -> list[Texts]:
        return [] if all(map(means_nothing, cells.values())) else [cells]


@lru_cache(maxsize=256)
def item_list(rules: Rules, of: str) -> ItemList:
    kinds = {MONEY: MoneyList, JOURNAL: JournalList, TRAITS: TraitList}
    kinds |= dict.fromkeys(PROSE, ProseList)
    is_shared = all(column.is_added for column in columns_of(rules) if column.in_list == of)
    return (kinds.get(of, ItemList) if is_shared else ItemList)(rules, of)
