"""Planning first aid: who should treat whom, and who cannot be saved."""

from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import Struct

from woundbox.core.clock import MINUTE
from woundbox.core.iapheia import care, status
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.sheet import Sheet

MOST_PATIENTS = 100
"""A plan covers only this many of the most urgent patients; the rest wait for the next plan."""


class Patient(Struct, frozen=True):
    """A character whose open wound worsens in `left` seconds, fatally if `dies`."""

    sheet: IapheiaSheet
    left: int
    dies: bool

    @property
    def takes(self) -> int:
        return self.sheet.options.aid_minutes * MINUTE


class Treatment(Struct, frozen=True):
    """One step of a plan: `medic` starts to treat `patient` in `start` seconds."""

    patient: Patient
    medic: IapheiaSheet
    start: int


class Failure(Struct, frozen=True):
    """A treatment that would not help, and so is not begun."""

    treatment: Treatment
    medic_dies: bool
    """Whether it would be in time, but for the medic's death."""


class Plan(Struct, frozen=True):
    """A schedule of first aid, and the patients that it cannot help."""

    treatments: Sequence[Treatment]
    """The treatments, most urgent first."""
    lost: Sequence[Patient]
    """The patients whom no first aid can reach before a wound worsens or kills."""

    @property
    def takes(self) -> int:
        return max((each.start + each.patient.takes for each in self.treatments), default=0)


def plan(sheets: Iterable[Sheet], party: Container[str] = ()) -> Plan:
    """Plan first aid. A wound that would only worsen is left if treating it would cost a life.

    The badly wounded treat others only where those who are well would come too late.
    Where it makes no other difference, those in `party` treat each other.
    """
    living = [sheet for sheet in sheets if isinstance(sheet, IapheiaSheet) and not sheet.dead]
    patients = [patient for sheet in living if (patient := as_patient(sheet))]
    patients.sort(key=lambda patient: (not patient.dies, patient.left))
    lost = [patient for patient in patients if is_beyond_help(patient)]
    hopeful = [patient for patient in patients if not is_beyond_help(patient)][:MOST_PATIENTS]

    treatments = _schedule(hopeful, living, lost)
    if treatments is None:
        treatments, accepted = [], list[Patient]()
        for index, patient in enumerate(hopeful):
            trial = _schedule([*accepted, patient], living, [*lost, *hopeful[index + 1 :]])
            if trial is None:
                lost.append(patient)
            else:
                treatments = trial
                accepted.append(patient)
    frailties = {sheet.id: _frailty(sheet) for sheet in living}
    treated = [each.patient for each in treatments]
    treatments = _schedule(treated, living, lost, frailties, party) or treatments
    return Plan(treatments, sorted(lost, key=lambda patient: patient.left))


def timed(pairs: Sequence[tuple[Patient, IapheiaSheet]]) -> list[Treatment | Failure]:
    """Time a plan of the GM's own, in which each medic takes their patients in the order given."""
    planned = {patient.sheet.id for patient, _ in pairs}
    dying = {medic.id: own.left for _, medic in pairs if (own := as_patient(medic)) and own.dies}
    doomed = dying.keys() - planned
    while True:
        steps = _timed(pairs, {who: dying[who] for who in doomed})
        failed = {each.treatment.patient.sheet.id for each in steps if isinstance(each, Failure)}
        if failed & dying.keys() <= doomed:
            return steps
        doomed |= failed & dying.keys()


def _timed(
    pairs: Sequence[tuple[Patient, IapheiaSheet]], dies_in: Mapping[str, int]
) -> list[Treatment | Failure]:
    free_in = {medic.id: _busy_for(medic) for _, medic in pairs}
    steps: list[Treatment | Failure] = []
    for patient, medic in pairs:
        treatment = Treatment(patient, medic, free_in[medic.id])
        done = treatment.start + patient.takes
        if done > min(patient.left, dies_in.get(medic.id, done)):
            steps.append(Failure(treatment, medic_dies=done <= patient.left))
        else:
            steps.append(treatment)
            free_in[medic.id] = done
    return steps


def _busy_for(medic: IapheiaSheet) -> int:
    return medic.task.due - medic.clock if medic.task and medic.task.patient else 0


def _frailty(medic: IapheiaSheet) -> int:
    """0 for someone well enough; then a stable Mortal Wound, an open wound, and dying."""
    if patient := as_patient(medic):
        return 3 if patient.dies else 2
    return int(medic.has("mortal"))


def as_patient(sheet: IapheiaSheet) -> Patient | None:
    if not (untreated := status.untreated_wounds(sheet)):
        return None
    due, wound = untreated[0]
    return Patient(sheet, due - sheet.clock, care.worsening_kills(sheet, wound))


def is_beyond_help(patient: Patient) -> bool:
    # If the aid under way will finish too late, so would any that started now.
    return patient.sheet.aid is not None or patient.left < patient.takes


def _schedule(
    patients: Sequence[Patient],
    medics: Sequence[IapheiaSheet],
    untreated: Sequence[Patient],
    frailties: Mapping[str, int] | None = None,
    party: Container[str] = (),
) -> list[Treatment] | None:
    """Give each patient, soonest deadline first, the first free medic. None if any is too late.

    With `frailties`, a patient waits for the least frail medic who is still in time.
    """
    queue = sorted(patients, key=lambda patient: patient.left)
    place = {patient.sheet.id: index for index, patient in enumerate(queue)}
    dies_in = {patient.sheet.id: patient.left for patient in untreated if patient.dies}
    free_in = {medic.id: _busy_for(medic) for medic in medics}
    treatments = []
    for index, patient in enumerate(queue):
        # Prefer medics who are not patients. Otherwise a patient treats the one before them in the
        # queue, so that the last patient is not left as their own only medic.
        able = [
            (
                frailties[medic.id] if frailties else 0,
                free_in[medic.id],
                (place.get(medic.id, index) - index) % len(queue),
                bool(medic.task),
                (medic.id in party) != (patient.sheet.id in party),
                len(medic.wounds),
                n,
            )
            for n, medic in enumerate(medics)
            if medic is not patient.sheet
            if free_in[medic.id] + patient.takes
            <= min(patient.left, dies_in.get(medic.id, patient.left))
        ]
        if not able:
            return None
        _, start, *_, chosen = min(able)
        free_in[medics[chosen].id] = start + patient.takes
        treatments.append(Treatment(patient, medics[chosen], start))
    return treatments
