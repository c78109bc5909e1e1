"""Rest, first aid, healing and worsening: everything in Iapheia that takes time."""

from collections.abc import Container, Iterator
from typing import ClassVar

from msgspec.structs import replace

from woundbox.core import refills
from woundbox.core.actions.refilling import refill
from woundbox.core.actions.time import pass_time
from woundbox.core.clock import DAY, MINUTE, span_text
from woundbox.core.dice.source import Need
from woundbox.core.errors import Refusal
from woundbox.core.iapheia.derived import result_of
from woundbox.core.iapheia.harm import HARM_NAMES
from woundbox.core.iapheia.sheet import Aid, IapheiaSheet, Task, Wound, WoundKind
from woundbox.core.play import Action, Play, Timer
from woundbox.core.records import by_id, swapped, without
from woundbox.core.sheet import Other, Sheet
from woundbox.core.text import tr, trn

FINISH, HEAL, WORSEN = range(3)


class Rest(Action, frozen=True, tag="iapheia.Rest"):
    """Start a rest, which removes all Grazes. With `wait`, also pass the time that it takes."""

    reversible: ClassVar[bool] = False
    who: str
    wait: bool = False

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, IapheiaSheet)
        if reason := why_no_rest(sheet):
            raise Refusal(reason)
        seconds = start_rest(play, sheet)
        if self.wait:
            pass_time(play, self.who, seconds)
        return tr("Rest")

    def sharing_time(self) -> tuple[Action | None, Action | None]:
        return Rest(self.who), None

    @property
    def passes_time(self) -> bool:
        return self.wait


class FirstAid(Action, frozen=True, tag="iapheia.FirstAid"):
    """Start first aid. Either the patient or the medic may be just a name, with no sheet."""

    reversible: ClassVar[bool] = False
    patient: Other
    medic: Other
    wait: bool = False

    def run(self, play: Play) -> str:
        present, seconds = start_aid(play, self.patient, self.medic)
        if self.wait:
            pass_time(play, present, seconds)
        return tr("First aid")

    def by_player(self, who: str, sheets: Container[str]) -> Action | None:
        is_treated_by_a_name = self.patient.id == who and self.medic.id not in sheets
        return self if self.medic.id == who or is_treated_by_a_name else None

    @property
    def passes_time(self) -> bool:
        return self.wait


class StopCare(Action, frozen=True, tag="iapheia.StopCare"):
    """Stop a character resting or giving first aid; with `received`, stop the aid they get."""

    reversible: ClassVar[bool] = False
    who: str
    received: bool = False

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, IapheiaSheet)
        if not (sheet.aid if self.received else sheet.task):
            raise Refusal(tr("There is nothing to stop."))
        (drop_aid if self.received else drop_task)(play, sheet)
        resting = not self.received and is_resting(sheet)
        return tr("Stop resting") if resting else tr("Stop first aid")


def is_resting(sheet: IapheiaSheet) -> bool:
    return sheet.task is not None and sheet.task.patient is None


def why_no_rest(sheet: IapheiaSheet) -> str:
    if is_resting(sheet):
        return tr("{name} is resting already.", name=sheet.called)
    if needs_rest(sheet):
        return ""
    return tr("{name} has no Graze to rest off.", name=sheet.called)


def start_rest(play: Play, sheet: IapheiaSheet) -> int:
    """Start a rest, and return the seconds on the table's clock until it ends."""
    seconds = sheet.options.rest_minutes * MINUTE
    with play.part(sheet.id, Rest(sheet.id)):
        drop_task(play, sheet)
        play.update(sheet, task=Task(play.now(sheet) + seconds))
        play.tell(sheet, tr("Rest begins"), why=tr("It takes {time}.", time=span_text(seconds)))
    return play.lead(sheet) + seconds


def needs_rest(sheet: IapheiaSheet) -> bool:
    return bool(sheet.grazes or refills.spent(sheet, refills.BY_REST))


def aid_takes(patient: Sheet | None, otherwise: IapheiaSheet) -> int:
    """Return the seconds of first aid, by the patient's house rules if they have a sheet."""
    judged = patient if isinstance(patient, IapheiaSheet) else otherwise
    return judged.options.aid_minutes * MINUTE


def start_aid(play: Play, on: Other, by: Other) -> tuple[str, int]:
    """Start first aid. Return the id of a participant with a sheet, and the wait until it ends."""
    if on.id == by.id:
        raise Refusal(tr("Nobody can give first aid to themselves."))
    patient, medic = play.partner(on, IapheiaSheet), play.partner(by, IapheiaSheet)
    judged = patient or medic
    if judged is None:
        raise Refusal(tr("The patient or the medic needs a sheet."))
    if patient and patient.aid:
        raise Refusal(tr("{name} is being treated already.", name=patient.called))
    if patient and not any(wound.open for wound in patient.wounds):
        raise Refusal(tr("{name} has no open wound.", name=patient.called))

    on, by = patient.as_other if patient else on, medic.as_other if medic else by
    seconds = aid_takes(patient, judged)
    with play.part(judged.id, FirstAid(on, by)):
        _begin_aid(play, on, by, patient, medic, seconds)
    return judged.id, play.lead(judged) + seconds


def _begin_aid(
    play: Play,
    on: Other,
    by: Other,
    patient: IapheiaSheet | None,
    medic: IapheiaSheet | None,
    seconds: int,
) -> None:
    late = []
    if medic:
        drop_task(play, medic)
        play.update(medic, task=Task(play.now(medic) + seconds, on))
    if patient:
        done = play.now(patient) + seconds
        play.update(patient, aid=Aid(done, by))
        late = [w for w in patient.wounds if w.open and w.due is not None and w.due < done]
    text = tr("{medic} starts first aid on {patient}", medic=by.name, patient=on.name)
    why = tr("It takes {time}.", time=span_text(seconds))
    if late:
        why += " " + tr("The {wound} worsens before then.", wound=HARM_NAMES[late[0].kind])
    outcome = tr("too late") if late else ""
    play.tell([patient, medic], text, outcome, "grave" if late else "plain", why=why)
    play.result["in_time"] = not late


def drop_task(play: Play, sheet: IapheiaSheet) -> None:
    task = play.get(sheet.id, IapheiaSheet).task
    if task is None:
        return
    play.update(sheet, task=None)
    if task.patient is None:
        play.tell(sheet, tr("Rest is broken off"))
        return
    patient = play.find(task.patient.id)
    if isinstance(patient, IapheiaSheet) and patient.aid and patient.aid.medic.id == sheet.id:
        play.update(patient, aid=None)
    else:
        patient = None
    name = patient.called if patient else task.patient.name
    play.tell([sheet, patient], tr("First aid on {name} is broken off", name=name))


def drop_aid(play: Play, sheet: IapheiaSheet) -> None:
    sheet = play.get(sheet.id, IapheiaSheet)
    if sheet.aid is None:
        return
    medic = _release_medic(play, sheet, sheet.aid)
    play.tell([sheet, medic], tr("First aid on {name} is broken off", name=sheet.called))


def interrupt(play: Play, sheet: IapheiaSheet) -> None:
    """A hit, or death, ends what a character is doing and any aid that they are receiving."""
    drop_task(play, sheet)
    drop_aid(play, sheet)


def drop_one_sided_aid(play: Play, sheet: IapheiaSheet) -> None:
    if sheet.aid and (medic := play.find(sheet.aid.medic.id)) and not _treats(medic, sheet):
        drop_aid(play, sheet)
    if sheet.task and sheet.task.patient:
        patient = play.find(sheet.task.patient.id)
        if patient and not _treats(sheet, patient):
            drop_task(play, sheet)


def _treats(medic: Sheet, patient: Sheet) -> bool:
    if not (isinstance(medic, IapheiaSheet) and isinstance(patient, IapheiaSheet)):
        return False
    task, aid = medic.task, patient.aid
    gives = bool(task and task.patient and task.patient.id == patient.id)
    return gives and bool(aid and aid.medic.id == medic.id)


def stabilise(play: Play, sheet: IapheiaSheet) -> None:
    for wound in sheet.wounds:
        if wound.open:
            why = start_healing(play, sheet, wound, wound.kind)
            play.tell(sheet, HARM_NAMES[wound.kind], tr("stable"), "good", why=why)


def start_healing(play: Play, sheet: IapheiaSheet, wound: Wound, kind: WoundKind) -> str:
    """Make the wound a stable one of `kind`, roll its days to heal, and return them in words."""
    sheet = play.get(sheet.id, IapheiaSheet)
    purpose = tr("Days of healing for the {wound}", wound=HARM_NAMES[kind])
    need = Need(sheet.id, purpose, (sheet.options.healing_die,), key=wound.id)
    faces = play.dice.roll_unless_previewing(need)
    due = play.now(sheet) + faces[0] * DAY if faces else None
    play.update(sheet, wounds=swapped(sheet.wounds, replace(wound, kind=kind, open=False, due=due)))
    if not faces:
        return tr("It heals a step in {dice} days.", dice=need.dice_text)
    return trn(
        "It heals a step in {n} day ({dice}).",
        "It heals a step in {n} days ({dice}).",
        faces[0],
        dice=need.dice_text,
    )


def timers(sheet: IapheiaSheet) -> Iterator[Timer]:
    if sheet.aid:
        yield Timer(sheet.aid.due, FINISH, "aid")
    if sheet.task:
        yield Timer(sheet.task.due, FINISH, "task")
    for wound in sheet.wounds:
        if wound.due is not None:
            yield Timer(wound.due, WORSEN if wound.open else HEAL, wound.id)


def fire(play: Play, sheet: IapheiaSheet, timer: Timer) -> None:
    if timer.order == WORSEN:
        _worsen(play, sheet, by_id(sheet.wounds, timer.key))
    elif timer.order == HEAL:
        _heal(play, sheet, by_id(sheet.wounds, timer.key))
    elif timer.key == "aid" and sheet.aid:
        medic = _release_medic(play, sheet, sheet.aid)
        play.tell(
            [sheet, medic],
            tr(
                "{medic} finishes first aid on {patient}",
                medic=medic.called if medic else sheet.aid.medic.name,
                patient=sheet.called,
            ),
        )
        stabilise(play, sheet)
    elif is_resting(sheet):
        play.update(sheet, task=None, grazes=0)
        play.tell(sheet, tr("Rest is over"), tr("no Grazes"), "good")
        refill(play, sheet.id, refills.BY_REST)
    else:
        play.update(sheet, task=None)


def worsening_kills(sheet: IapheiaSheet, wound: Wound) -> bool:
    return wound.kind == "mortal" or result_of(sheet, "mortal") == "death"


def _release_medic(play: Play, patient: IapheiaSheet, aid: Aid) -> IapheiaSheet | None:
    play.update(patient, aid=None)
    medic = play.find(aid.medic.id)
    if not isinstance(medic, IapheiaSheet):
        return None
    if medic.task and medic.task.patient and medic.task.patient.id == patient.id:
        play.update(medic, task=None)
    return medic


def _heal(play: Play, sheet: IapheiaSheet, wound: Wound) -> None:
    if wound.kind == "flesh":
        play.update(sheet, wounds=without(sheet.wounds, wound.id))
        play.tell(sheet, HARM_NAMES["flesh"], tr("healed"), "good")
    else:
        why = start_healing(play, sheet, wound, "flesh")
        play.tell(sheet, tr("The Mortal Wound mends"), tr("stable Flesh Wound"), "good", why=why)


def _worsen(play: Play, sheet: IapheiaSheet, wound: Wound) -> None:
    text = tr("The {wound} goes untreated", wound=HARM_NAMES[wound.kind])
    if not worsening_kills(sheet, wound):
        why = start_healing(play, sheet, wound, "mortal")
        play.tell(sheet, text, tr("stable Mortal Wound"), "grave", why=why, danger=True)
        return
    why = tr("It turns Mortal, and a second Mortal Wound kills.")
    if wound.kind == "mortal":
        why = tr("An open Mortal Wound kills when its time is up.")
    play.update(sheet, dead=True)
    play.tell(sheet, text, tr("dead"), "fatal", why=why, danger=True)
    interrupt(play, sheet)
