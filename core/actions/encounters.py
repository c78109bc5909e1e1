"""Actions on a table's encounters: preparing them, and sending their waves in."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from woundbox.core.actions.edits import appended, moved
from woundbox.core.actions.foes import put_foe, read_foe
from woundbox.core.actions.seating import AddExtras, SetHidden, TableAction
from woundbox.core.errors import Refusal
from woundbox.core.fields import NAME_LENGTH, fields_of
from woundbox.core.play import Play
from woundbox.core.records import by_id, plain, swapped, without
from woundbox.core.system import sheet_from
from woundbox.core.table import Encounter, Group, Wave
from woundbox.core.text import shortened, tr


class AddEncounter(TableAction, frozen=True):
    """Add an encounter with one empty wave, or a copy of the one whose id is `like`."""

    like: str = ""

    def run(self, play: Play) -> str:
        encounters = play.the_table().encounters
        if self.like:
            model = by_id(encounters, self.like)
            name = tr("{name} (copy)", name=model.called)[:NAME_LENGTH]
            new = replace(_waiting(model), id=play.new_id(), name=name, was_run=False)
        else:
            new = Encounter(id=play.new_id(), waves=(Wave(id=play.new_id()),))
        play.update_table(encounters=appended(encounters, new))
        return tr("Duplicate an encounter") if self.like else tr("Add an encounter")


class EncounterAction(TableAction, frozen=True):
    """Base class for actions on the encounter with this id."""

    encounter: str

    def found(self, play: Play) -> Encounter:
        return by_id(play.the_table().encounters, self.encounter)


class RemoveEncounter(EncounterAction, frozen=True):
    """Delete an encounter. Those whom it has sent in stay at the table."""

    def run(self, play: Play) -> str:
        name = shortened(self.found(play).called)
        play.update_table(encounters=without(play.the_table().encounters, self.encounter))
        return tr("Delete {name}", name=name)


class MoveEncounter(EncounterAction, frozen=True):
    """Move an encounter within the list."""

    position: int

    def run(self, play: Play) -> str:
        encounters = moved(play.the_table().encounters, self.encounter, self.position)
        play.update_table(encounters=encounters)
        return tr("Reorder {list}", list=tr("Encounters"))


class AddWave(EncounterAction, frozen=True):
    """Add an empty wave after the others."""

    def run(self, play: Play) -> str:
        encounter = self.found(play)
        _put(play, replace(encounter, waves=appended(encounter.waves, Wave(id=play.new_id()))))
        return tr("Add a wave")


class RemoveWave(EncounterAction, frozen=True):
    """Remove a wave, with its foes."""

    wave: str

    def run(self, play: Play) -> str:
        encounter = self.found(play)
        if not (waves := without(encounter.waves, self.wave)):
            raise Refusal(tr("An encounter has at least one wave."))
        _put(play, replace(encounter, waves=waves))
        return tr("Remove a wave")


class ChangeGroup(EncounterAction, frozen=True):
    """Put more or fewer of one foe in a wave. With none left, the group goes."""

    wave: str
    foe: str
    by: int
    sheet: dict[str, Any] | None = None
    """For a foe that is not yet in the campaign's bestiary, which then gets it."""

    def run(self, play: Play) -> str:
        if self.sheet:
            put_foe(play, self.foe, sheet_from(self.sheet, play.systems))
        name = shortened(read_foe(play, by_id(play.the_table().bestiary, self.foe)).called)
        encounter = self.found(play)
        wave = by_id(encounter.waves, self.wave)
        old = next((group for group in wave.groups if group.id == self.foe), None)
        if (count := (old.count if old else 0) + self.by) < 1:
            groups = without(wave.groups, self.foe)
        else:
            new = replace(old or Group(id=self.foe), count=fields_of(Group)["count"].accept(count))
            groups = (swapped if old else appended)(wave.groups, new)
        _put(play, replace(encounter, waves=swapped(encounter.waves, replace(wave, groups=groups))))
        title = shortened(encounter.called)
        if self.by > 0:
            return tr("Add {name} to {encounter}", name=name, encounter=title)
        return tr("Take {name} out of {encounter}", name=name, encounter=title)


class SendWave(EncounterAction, frozen=True):
    """Seat a wave's foes as extras, unhurt and on the table's clock."""

    wave: str

    def run(self, play: Play) -> str:
        table, encounter = play.the_table(), self.found(play)
        wave = by_id(encounter.waves, self.wave)
        foes = {foe.id: foe for foe in table.bestiary}
        if not (groups := [group for group in wave.groups if group.id in foes]):
            raise Refusal(tr("There is nobody to send in yet. Add foes from the bestiary."))
        title = tr("Wave {n}", n=encounter.waves.index(wave) + 1)
        play.tell([], encounter.called, title, secret=wave.hidden)
        in_all: Counter[str] = Counter()
        for each in encounter.waves:
            in_all.update({group.id: group.count for group in each.groups})
        for group in groups:
            sheet = read_foe(play, foes[group.id])
            seated = (play.find(member.id) for member in play.the_table().members)
            is_unique = in_all[group.id] == 1 and all(s.name != sheet.name for s in seated if s)
            before = {member.id for member in play.the_table().members}
            AddExtras((plain(sheet),), None if is_unique else group.count, group.side).run(play)
            if wave.hidden or group.hidden:
                new = (member.id for member in play.the_table().members if member.id not in before)
                SetHidden(tuple(new), True).run(play)
        waves = swapped(encounter.waves, replace(wave, sent=True))
        _put(play, replace(encounter, waves=waves, was_run=True))
        return tr("Send in {encounter}: {wave}", encounter=shortened(encounter.called), wave=title)


class StartEncounter(EncounterAction, frozen=True):
    """Send in the first wave that has anyone in it. The others wait, even if they came before."""

    def run(self, play: Play) -> str:
        encounter = _put(play, _waiting(self.found(play)))
        first = next((wave.id for wave in encounter.waves if wave.groups), None)
        if first is None:
            raise Refusal(tr("There is nobody to send in yet. Add foes from the bestiary."))
        SendWave(self.encounter, first).run(play)
        return tr("Start {encounter}", encounter=shortened(encounter.called))


class FinishEncounter(EncounterAction, frozen=True):
    """Make an encounter that is in play ready to be run again."""

    def run(self, play: Play) -> str:
        encounter = self.found(play)
        if not encounter.is_in_play:
            raise Refusal(tr("That encounter is not in play."))
        _put(play, _waiting(encounter))
        return tr("Finish {encounter}", encounter=shortened(encounter.called))


def finish_encounters(play: Play) -> None:
    for encounter in play.the_table().encounters:
        if encounter.is_in_play:
            _put(play, _waiting(encounter))


def _waiting(encounter: Encounter) -> Encounter:
    return replace(encounter, waves=tuple(replace(wave, sent=False) for wave in encounter.waves))


def _put(play: Play, encounter: Encounter) -> Encounter:
    play.update_table(encounters=swapped(play.the_table().encounters, encounter))
    return encounter
