"""The settings, templates, versions and recovery copies that each release wrote still open."""

import shutil
from pathlib import Path

import pytest

from woundbox.core.files.templates import templates
from woundbox.gui.style.settings import Settings

HOMES = sorted((Path(__file__).parents[2] / "formats").glob("*/home"))


@pytest.mark.parametrize("released", HOMES, ids=lambda home: home.parent.name)
def test_a_start_finds_all_that_a_release_kept(program, released, monkeypatch, tmp_path):
    shutil.copytree(released, program.home.data, dirs_exist_ok=True)
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)  # The fixture's paths are relative. Ada is only a recovery copy.
    program.start_again()

    window, settings = program.only_window(), program.manager.settings.current
    assert (window.handle.sheet.name, window.handle.sheet.grazes) == ("Ada", 3)
    (placement,) = Settings.read(released / "settings.json").recent
    assert (placement.name, placement.compact, placement.on_top) == ("Ada", True, True)
    assert (settings.theme, settings.zoom, settings.animations) == ("dark", 125, False)

    ogre = templates(program.home)[program.home.templates / "Ogre.wbsheet"]
    assert (ogre.rules, ogre.max_health) == ("mettle", 30)

    versions, path = program.manager.files.saver.versions, Path("Ada.wbsheet")
    found = [
        (versions.read(each, path).main.grazes, each.kept) for each in versions.of("ada", path)
    ]
    assert found == [(2, False), (1, True)]
