"""Whatever a file holds, it is read or refused with a message."""

import contextlib
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.lone import Party, seeded
from support.mutations import mutated_bytes, mutated_json
from woundbox.core import show
from woundbox.core.actions.time import PassTime
from woundbox.core.errors import Refusal
from woundbox.core.files import contents, envelope, jsontext
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.roster.reading import read_roster
from woundbox.core.sheet import Sheet

TESTS = Path(__file__).parents[2]
FIXTURES = sorted((TESTS / "formats").glob("*/*.wb[st]*"))
SHEET = TESTS / "formats" / "1" / "iapheia.wbsheet"


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
@settings(max_examples=150)
@given(data=st.data())
def test_a_mutated_file_is_refused_or_can_be_shown_played_and_saved(path, data):
    original = path.read_bytes()
    try:
        found = contents.decode(data.draw(mutated_json(original) | mutated_bytes(original)), path)
    except Refusal:
        return
    assert contents.decode(contents.encode(found, path), path) == found
    assert show.describe(found.documents)
    if isinstance(found.main, Sheet):
        party = Party(found.main)
        taking_back = [TakeBack(party.first, entry.id) for entry in found.main.log]
        for action in (*taking_back, PassTime(party.first, 10**6)):
            with contextlib.suppress(Refusal):
                party.do(action, roller=seeded(1))
        contents.decode(contents.encode(contents.Contents(party.game.sheets), path), path)


@settings(max_examples=150)
@given(data=st.data(), as_workbook=st.booleans())
def test_a_mutated_roster_is_read_or_refused(tmp_path_factory, data, as_workbook):
    original = (
        TESTS / "cases" / "files" / ("roster.xlsx" if as_workbook else "roster.csv")
    ).read_bytes()
    path = tmp_path_factory.getbasetemp() / "mutated"
    path.write_bytes(data.draw(mutated_bytes(original)))
    try:
        assert all(sheet.name for sheet in read_roster(path).sheets)
    except Refusal as refusal:
        assert str(refusal).startswith("mutated cannot be imported: ")


CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from woundbox.gui.launch import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    ("command", "size", "data", "cause"),
    [
        ("show", 200_000_000, b"", "larger than the limit of 64 MiB"),
        ("import", 200_000_000, b"", "larger than the limit of 16 MiB"),
        ("show", 0, b"[" * 200_000, "nested more than 64"),
        ("show", 0, b'{"a":' * 200_000, "nested more than 64"),
        ("show", 0, b"[" + b"{}," * 20_000_000, "more than 4,000,000 values"),
    ],
    ids=["large sheet", "large roster", "deep lists", "deep objects", "many values"],
)
def test_huge_files_are_refused_under_a_memory_cap(tmp_path, command, size, data, cause):
    with (path := tmp_path / "huge.wbsheet").open("wb") as file:
        file.write(data)
        file.truncate(size or len(data))
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, command, path], capture_output=True, text=True
    )
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr[-300:]


def test_what_could_not_be_opened_again_is_not_written(monkeypatch):
    found = contents.read(SHEET)
    monkeypatch.setattr(jsontext, "MOST_VALUES", 50)
    with pytest.raises(Refusal, match="more than 50 values"):
        contents.encode(found, SHEET)


def test_migrations_run_in_a_chain(monkeypatch):
    monkeypatch.setattr(envelope, "VERSION", 3)
    steps = {n: lambda raw, n=n: raw | {"name": f"{raw['name']} {n}"} for n in (1, 2)}
    monkeypatch.setattr(envelope, "MIGRATIONS", steps)
    assert contents.read(SHEET).main.name == "Ilse Marrow 1 2"


def test_every_earlier_version_has_a_migration():
    assert sorted(envelope.MIGRATIONS) == list(range(1, envelope.VERSION))
