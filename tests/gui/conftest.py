import os

import pytest

from support import ui
from woundbox.gui.shell import tasks


class Tasks:
    """The imports and exports that are running, for `ui.settle` to wait for."""

    def wait(self):
        while tasks.running:
            next(iter(tasks.running)).wait()


@pytest.fixture(autouse=True)
def running_tasks():
    ui.workers.append(waited_for := Tasks())
    yield waited_for
    if waited_for in ui.workers:
        ui.workers.remove(waited_for)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut would show the difference. The tests of `core` do wait."""
    monkeypatch.setattr(os, "fsync", os.fstat)  # It too fails on a closed file.
