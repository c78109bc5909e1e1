"""Which of a sheet's tabs shows a change, so that Undo never works out of sight."""

from collections.abc import Collection

from woundbox.core.fields import fields_of
from woundbox.core.sheet import Sheet
from woundbox.gui.windows.sheet.tabs import CHARACTER, GEAR, HOUSE_RULES, NOTES, PLAY

_OWN_ON_PLAY = ("tracks", "named_rolls", "inventory", "coins")
_ALSO_ON_PLAY = {
    "templates",
    "abilities",
    "traits",
    "skills",
    "scars",
    "roll_tables",
    "spells",
    "magic_dice",
    "inventory",
    "coins",
    "tracks",
}


def tab_of_change(
    before: Sheet,
    after: Sheet,
    gear: Collection[str],
    edited_on_play: Collection[str],
    current: int,
) -> int:
    """The current tab, if it will do. `gear` names the rule system's lists, such as weapons."""
    if type(before) is not type(after):
        return current
    fields = fields_of(after)
    changed = {name for name in fields if getattr(before, name) != getattr(after, name)}
    changed.discard("steps")  # They are shown nowhere.
    lists = {*gear, *_OWN_ON_PLAY}
    tabs = {"options": HOUSE_RULES, "notes": NOTES, "journal": NOTES}
    tabs |= {"numbers": CHARACTER} if after.carried_system else {}
    tabs |= dict.fromkeys(("hazards", *edited_on_play), PLAY)
    tabs |= dict.fromkeys((*lists, "slots", "slots_stat", "slots_bonus"), GEAR)
    shown_on = {
        tabs.get(name, CHARACTER if fields[name].meta.title else PLAY) for name in changed - {"log"}
    }
    if shown_on == {current} or changed == {"name"}:  # The name is above every tab.
        return current
    if current == PLAY and changed <= _ALSO_ON_PLAY:
        return PLAY
    if "log" in changed and HOUSE_RULES not in shown_on:
        return PLAY
    resized = (len(getattr(before, name)) != len(getattr(after, name)) for name in changed & lists)
    if current == PLAY and any(resized):
        return PLAY
    # The later tab holds the cause: a house rule or armour may also change the AP held.
    return max(shown_on, default=current)
