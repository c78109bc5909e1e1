"""The parts of the builds that depend on another system's documented behaviour."""

import importlib
import platform
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from woundbox.gui.shell.help import licences

PROJECT = Path(__file__).parents[1]


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "packaging")
    return importlib.import_module


@pytest.fixture
def hdiutil(load, monkeypatch):
    """Runs it against a list of failures. Returns the number of calls."""
    module = load("macos.hdiutil")
    monkeypatch.setattr(module, "_PAUSE_SECONDS", 0)

    def against(failures):
        calls = []

        def run(*command):
            calls.append(command)
            if len(calls) <= len(failures):
                raise module.Failure(f"hdiutil: create failed - {failures[len(calls) - 1]}")

        monkeypatch.setattr(module, "run", run)
        module.hdiutil("create")
        return len(calls)

    return against


@pytest.fixture
def signing(load, monkeypatch):
    """Signs a file with these settings. Returns the commands that were run."""
    module, commands = load("windows.signing"), []
    monkeypatch.setattr(module, "need", dict)
    monkeypatch.setattr(module, "run", lambda *words: commands.append(" ".join(map(str, words))))

    def under(**settings):
        for name in ("SIGNING_DLIB", "SIGNING_METADATA", "WINDOWS_THUMBPRINT", "TIMESTAMP_URL"):
            monkeypatch.setenv(f"WOUNDBOX_{name}", settings.get(name, ""))
        module.sign(Path("a.exe"))
        return commands

    return under


def test_a_busy_disk_image_is_tried_again(hdiutil):
    assert hdiutil(["Resource busy"] * 3) == 4


@pytest.mark.parametrize("failures", [["No space left on device"], ["Resource busy"] * 10])
def test_any_other_failure_or_a_lasting_one_ends_the_build(load, hdiutil, failures):
    with pytest.raises(load("tools").Failure, match=failures[0]):
        hdiutil(failures)


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"SIGNING_DLIB": "a.dll", "SIGNING_METADATA": "a.json"}, "/dlib a.dll /dmdf a.json"),
        ({"WINDOWS_THUMBPRINT": "ab12"}, "/sha1 ab12"),
    ],
)
def test_windows_is_signed_with_a_key_that_cannot_be_exported(signing, settings, key):
    assert signing(**settings, TIMESTAMP_URL="url") == [
        f"signtool sign {key} /fd SHA256 /tr url /td SHA256 a.exe"
    ]


def test_nothing_is_signed_with_no_key_or_no_timestamp(load, signing):
    assert signing() == []
    with pytest.raises(load("tools").Failure, match="WOUNDBOX_TIMESTAMP_URL"):
        signing(WINDOWS_THUMBPRINT="ab12")


def test_the_plist_and_the_manual_say_which_macs_can_run_it(load, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    plist = load("macos.bundle").info_plist()
    assert (plist["LSMinimumSystemVersion"], plist["LSArchitecturePriority"]) == ("14.4", ["arm64"])
    manual = (PROJECT / "docs" / "installing.md").read_text(encoding="utf-8")
    assert f"macOS {plist['LSMinimumSystemVersion']} or later, on Apple silicon" in manual


@pytest.mark.parametrize("given", ["", "https://example.org/?a&b"])
def test_appstream_names_a_homepage_only_if_the_build_is_given_one(load, monkeypatch, given):
    monkeypatch.setenv("WOUNDBOX_HOMEPAGE", given)
    module = load("linux.desktop_files")
    record = ElementTree.fromstring(module.filled("metainfo.xml", module.homepage()))
    assert record.findtext("url[@type='homepage']", "") == given


def test_macos_is_told_why_the_local_network_is_used(load):
    assert "host a table" in load("macos.bundle").info_plist()["NSLocalNetworkUsageDescription"]


@pytest.fixture
def frozen(tmp_path):
    """A folder with as much of a build as `bundled_files` looks at."""
    shutil.copytree(PROJECT / "resources" / "page", tmp_path / "page")
    (tmp_path / licences.FILE_NAME).write_text(licences.of_packages(), encoding="utf-8")
    return tmp_path


def test_a_build_with_all_that_hosting_needs_passes(load, frozen):
    load("hosting_checks").bundled_files(frozen)


@pytest.mark.parametrize(
    ("name", "fault"),
    [("page/index.html", "page"), ("NOTICES.txt", "notices"), ("libcrypto.so.3", "OpenSSL")],
)
def test_a_build_with_too_little_or_too_much_fails(load, frozen, name, fault):
    (frozen / name).write_bytes(b"")
    with pytest.raises(load("tools").Failure, match=fault):
        load("hosting_checks").bundled_files(frozen)
