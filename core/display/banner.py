"""What a sheet's banner says while no question is open."""

from msgspec.structs import replace

from woundbox.core import status
from woundbox.core.actions.rest import rest_gives, rest_on_offer
from woundbox.core.display.commands import life_or_death, scar_commands
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.commands import Command, OpenTab
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr


def remedies(sheet: Sheet) -> tuple[Command, ...]:
    """What to offer beside a warning about this character."""
    if sheet.dead:
        return life_or_death(sheet)
    found = presenter_of(sheet).remedy(sheet)
    return (replace(found, primary=True),) if found else ()


def sheet_banner(sheet: Sheet, *, brief: bool = False, is_new: bool = False) -> BannerContent:
    """The most pressing thing about a character. A `brief` banner has no buttons or hints."""
    banner = _state_of(sheet, brief, is_new)
    if brief or sheet.dead:
        return banner
    rest, scar = _rest_offer(sheet), _scar_offer(sheet)
    if not (offer := rest or scar):
        return banner
    if banner.ink in ("plain", "good"):
        return _both(rest, scar) if rest and scar else offer
    # A danger keeps its place.
    text = f"{banner.text} {offer.title}"
    return replace(banner, text=text, commands=(*banner.commands, *offer.commands))


def _state_of(sheet: Sheet, brief: bool, is_new: bool) -> BannerContent:
    if outlook := status.outlook(sheet):
        ink = "grave" if outlook.tone == "serious" else outlook.tone
        return BannerContent(outlook.title, outlook.text, ink, () if brief else remedies(sheet))
    if system_of(sheet).is_hurt(sheet):
        return BannerContent(tr("Hurt."), tr("Nothing is due."))
    if sheet.log or brief:
        return BannerContent(tr("No danger ahead."), tr("Nothing is due."))
    if question := presenter_of(sheet).first_question(sheet):
        return question
    panel = presenter_of(sheet).hit_title
    text = tr("Click a box to take a wound, or type the damage under {panel}.", panel=panel)
    fill_in = Command("fill_in", tr("Fill in the character"), OpenTab("character"))
    return BannerContent(tr("Ready."), text, commands=(fill_in,) if is_new else ())


def _both(rest: BannerContent, scar: BannerContent) -> BannerContent:
    """A long wait often brings both. The scar's buttons come last, and so stay where they are."""
    resting = (replace(each, label=tr("Count the wait as rest")) for each in rest.commands)
    return replace(scar, commands=(*resting, *scar.commands))


def _rest_offer(sheet: Sheet) -> BannerContent | None:
    system = system_of(sheet)
    if not (rest := rest_on_offer(system, sheet)):
        return None
    gains = listed([shortened(name) for name in rest_gives(system, sheet, rest.night)])
    title = (
        tr("There has been time to sleep.") if rest.night else tr("There has been time to rest.")
    )
    text = tr("To recover: {gains}.", gains=gains)
    return BannerContent(
        title, text, "accent", (Command("rested", tr("Count it as rest"), rest, text),)
    )


def _scar_offer(sheet: Sheet) -> BannerContent | None:
    wound = next((each for each in sheet.named_wounds if each.healed), None)
    if wound is None:
        return None
    title = tr("“{wound}” has healed.", wound=shortened(wound.name, 60))
    return BannerContent(title, tr("Does it leave a scar?"), "good", scar_commands(sheet, wound))
