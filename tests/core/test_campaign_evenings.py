"""Random evenings of preparing and playing: each can be shown, saved and wholly undone."""

import contextlib
import random

import pytest

from support.lone import Party, iapheia, mettle, seeded
from woundbox.core.actions import attempts, encounters, extras, foes, turns
from woundbox.core.actions.downtime import Downtime
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.group_hazards import PutHazardOnAll
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.revealing import SetPlayersSee
from woundbox.core.actions.rolls import RollAtTable
from woundbox.core.display.evening import evenings
from woundbox.core.display.players_view import players_view
from woundbox.core.display.recap import recap
from woundbox.core.errors import Refusal
from woundbox.core.files.home import Home
from woundbox.core.files.tables import TableFile, decode_table, encode_table
from woundbox.core.files.templates import templates
from woundbox.core.records import plain


def any_action(table, built_in, pick):
    ids = [member.id for member in table.members]
    some = tuple(pick.sample(ids, pick.randint(1, min(4, len(ids)))))
    encounter = pick.choice(table.encounters)
    wave, foe = pick.choice(encounter.waves).id, pick.choice(table.bestiary).id
    pairs = tuple((who, target) for who in some if (target := pick.choice(ids)) != who)
    usual = [
        encounters.ChangeGroup(encounter.id, wave, foe, pick.choice([1, 2, -1])),
        encounters.SendWave(encounter.id, wave),
        attempts.GroupAttack(pairs),
        turns.NextTurn(None),
    ]
    rare = [
        encounters.AddWave(encounter.id),
        encounters.AddEncounter(encounter.id),
        encounters.StartEncounter(encounter.id),
        foes.AddFoes((plain(pick.choice(built_in)),)),
        attempts.GroupRoll(some, "morale", is_named=True),
        PutHazardOnAll(some, PutHazard(some[0], "Smoke")),
        SetPlayersSee(some, pick.choice(["nothing", "name", "all"])),
        Edit(table.id, (pick.choice(["by_side", "skip_unable"]),), True),
        RollAtTable("2d6", secret=True),
        extras.Duplicate(some[:1]),
        extras.RemoveDead(),
        turns.EndFight(remove_extras=True),
        Downtime(None, 2),
    ]
    return pick.choice(usual * 4 + rare)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("make", [iapheia, mettle])
def test_an_evening_is_shown_saved_and_undone(make, seed, tmp_path):
    party, pick, roller = Party(make(), make("bo")), random.Random(seed), seeded(seed)
    opened, sheets = party.table, dict(party.game.sheets)
    built_in = [s for s in templates(Home.under(tmp_path)).values() if s.rules == make().rules]
    party.do(foes.AddFoes((plain(pick.choice(built_in)),)))
    party.do(encounters.AddEncounter())
    for _ in range(60):
        with contextlib.suppress(Refusal):
            party.do(any_action(party.table, built_in, pick), roller=roller)
        view = players_view(party.table, party.game.sheets)
        hidden = {member.id for member in party.table.members if member.hidden}
        assert hidden.isdisjoint(row.key for row in (*view.party, *view.others))

    table = party.table
    assert "Secret" not in recap(table, party.game.sheets, evenings(table, opened)["all"])
    file = TableFile(table, {m.id: party[m.id] for m in table.members if not m.path})
    again = decode_table(encode_table(file, tmp_path), tmp_path).table
    assert (again.encounters, again.bestiary) == (table.encounters, table.bestiary)

    while party.game.to_undo(table.id):
        party.game.undo(table.id)
    assert (party.table, dict(party.game.sheets)) == (opened, sheets)
