"""What any character can do, beside what their rule system offers."""

from msgspec.structs import replace

from woundbox.core import refills
from woundbox.core.actions.rest import TakeRest, rest_gives, rest_takes
from woundbox.core.actions.second_thoughts import MarkDead, Revive
from woundbox.core.actions.story import AddScar, GainXP, SettleScar, ask_for_words
from woundbox.core.clock import span_text
from woundbox.core.presentation.commands import NEXT_CHARACTER, REST, Ask, Command, OpenPanel
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import NamedWound, Sheet, redeclared
from woundbox.core.text import listed, shortened, tr

_HAZARD = Command("add_hazard", tr("Add a hazard…"), OpenPanel("hazard"), keys="Ctrl+Shift+H")
_NEXT_CHARACTER = Command("next_character", tr("Next character…"), NEXT_CHARACTER)


def character_commands(sheet: Sheet) -> tuple[Command, ...]:
    own = presenter_of(sheet).commands(sheet)
    has_short_rest = any(command.group == REST for command in own)
    return (
        *own,
        *(() if has_short_rest else (_rest(sheet, night=False),)),
        _rest(sheet, night=True),
        Command("describe_wound", tr("Describe a wound…"), _describing(sheet)),
        *(() if "xp" in redeclared(sheet) else (gain_xp(sheet),)),
        _HAZARD,
        *life_or_death(sheet),
    )


def life_or_death(sheet: Sheet) -> tuple[Command, ...]:
    if sheet.dead:
        revive = Command("revive", tr("Revive"), Revive(sheet.id))
        return replace(_NEXT_CHARACTER, primary=True), revive
    return (Command("mark_dead", tr("Mark as dead"), MarkDead(sheet.id)),)


def gain_xp(sheet: Sheet) -> Command:
    ask = Ask(
        title=tr("Gain XP."),
        text=tr("How much, and what for?"),
        button=tr("Add"),
        action=GainXP(sheet.id, ""),
        field="text",
        reads="text",
        example=tr("300 for the crypt"),
    )
    return Command("gain_xp", tr("Gain XP…"), ask, short=tr("+ XP"))


def scar_commands(sheet: Sheet, wound: NamedWound) -> tuple[Command, ...]:
    return (
        Command("keep_scar", tr("Keep as a scar"), SettleScar(sheet.id, wound.id, True)),
        Command("let_fade", tr("Let it fade"), SettleScar(sheet.id, wound.id, False)),
    )


def _describing(sheet: Sheet) -> Ask:
    system, ask = system_of(sheet), ask_for_words(sheet)
    is_healed = system.has_healed(sheet, NamedWound(id=system.wound_to_name(sheet)))
    if not is_healed or "scars" in redeclared(sheet):
        return ask
    text = tr("There is no wound now, so it is kept as a scar.")
    return replace(ask, text=text, action=AddScar(sheet.id, ""))


def has_refills(sheet: Sheet) -> bool:
    return any(refills.refillable(sheet, refills.BY_NIGHT))


def _rest(sheet: Sheet, night: bool) -> Command:
    time = span_text(rest_takes(sheet, night))
    key, label = "rest_and_wait", tr("Rest {time}", time=time)
    if night:
        key, label = "night", tr("Sleep the night, {time}", time=time)
    tip = tr("Pass {time}. Nothing needs that rest just now.", time=time)
    if gains := [shortened(name) for name in rest_gives(system_of(sheet), sheet, night)]:
        tip = tr("Pass {time}, and recover: {gains}.", time=time, gains=listed(gains))
    if night and system_of(sheet).at_night(sheet):
        tip = tr("Pass {time}, and recover as these rules say.", time=time)
    section = presenter_of(sheet).rest_section or "wounds"
    return Command(key, label, TakeRest(sheet.id, night), tip, section, group=REST)
