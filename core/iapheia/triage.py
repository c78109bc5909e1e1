"""Planning first aid: who should treat whom, and who cannot be saved."""

from collections.abc import Iterable, Sequence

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


class Plan(Struct, frozen=True):
    """A schedule of first aid, and the patients that it cannot help."""

    treatments: Sequence[Treatment]
    """The treatments, most urgent first."""
    lost: Sequence[Patient]
    """The patients whom no first aid can reach before a wound worsens or kills."""

    @property
    def takes(self) -> int:
        return max((each.start + each.patient.takes for each in self.treatments), default=0)


def plan(sheets: Iterable[Sheet]) -> Plan:
    """Plan first aid. A wound that would only worsen is left if treating it would cost a life."""
    living = [sheet for sheet in sheets if isinstance(sheet, IapheiaSheet) and not sheet.dead]
    patients = [patient for sheet in living if (patient := _patient(sheet))]
    patients.sort(key=lambda patient: (not patient.dies, patient.left))
    lost = [patient for patient in patients if _beyond_help(patient)]
    hopeful = [patient for patient in patients if not _beyond_help(patient)][:MOST_PATIENTS]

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
    return Plan(treatments, sorted(lost, key=lambda patient: patient.left))


def _patient(sheet: IapheiaSheet) -> Patient | None:
    if not (untreated := status.untreated_wounds(sheet)):
        return None
    due, wound = untreated[0]
    return Patient(sheet, due - sheet.clock, care.worsening_kills(sheet, wound))


def _beyond_help(patient: Patient) -> bool:
    # If the aid under way will finish too late, so would any that started now.
    return patient.sheet.aid is not None or patient.left < patient.takes


def _schedule(
    patients: Sequence[Patient], medics: Sequence[IapheiaSheet], untreated: Sequence[Patient]
) -> list[Treatment] | None:
    """Give each patient, soonest deadline first, the first free medic. None if any is too late."""
    queue = sorted(patients, key=lambda patient: patient.left)
    place = {patient.sheet.id: index for index, patient in enumerate(queue)}
    dies_in = {patient.sheet.id: patient.left for patient in untreated if patient.dies}
    free_in = {
        medic.id: medic.task.due - medic.clock if medic.task and medic.task.patient else 0
        for medic in medics
    }
    treatments = []
    for index, patient in enumerate(queue):
        # Prefer medics who are not patients. Otherwise a patient treats the one before them in the
        # queue, so that the last patient is not left as their own only medic.
        able = [
            (
                free_in[medic.id],
                (place.get(medic.id, index) - index) % len(queue),
                bool(medic.task),
                n,
            )
            for n, medic in enumerate(medics)
            if medic is not patient.sheet
            if free_in[medic.id] + patient.takes
            <= min(patient.left, dies_in.get(medic.id, patient.left))
        ]
        if not able:
            return None
        start, _, _, chosen = min(able)
        free_in[medics[chosen].id] = start + patient.takes
        treatments.append(Treatment(patient, medics[chosen], start))
    return treatments
