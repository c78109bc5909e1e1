"""Pressing Host in a table's window, with nothing listening beyond loopback."""

from contextlib import contextmanager
from unittest import mock

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from support import ui
from woundbox.gui.live import addresses
from woundbox.gui.live.hosting import Hosting


@contextmanager
def on_loopback(port=0):
    """The computer has no other address. With no port, it takes a free one."""
    own = [addresses.Address(addresses.LOOPBACK, "")]
    with (
        mock.patch.object(addresses, "own_addresses", lambda: own),
        mock.patch.object(Hosting, "usual_place", lambda _: (addresses.LOOPBACK, port)),
    ):
        yield


def press_host(window):
    """Returns the dialog."""
    ui.click(window, "host")
    return ui.dialog(QDialog)


def link_in(dialog, name):
    """Click the seat with that name, and read its link."""
    seats = ui.find(dialog, "seats")
    seat = next(each for each in map(seats.item, range(seats.count())) if name in each.text())
    QTest.mouseClick(seats.viewport(), ui.LEFT, ui.NO_MODIFIER, seats.visualItemRect(seat).center())
    return ui.find(dialog, "link").text()


def waiting(window):
    ui.settle()
    return ui.row_texts(window, "waiting") if ui.visible(window, "waiting") else []


def click_waiting(window, row, label):
    view = ui.find(window, "waiting")
    line = view.rows[row]
    chips = view.chip_rects(view.visualRect(view.model().index(row)), line)
    at = [chip.label for chip in line.chips].index(label)
    QTest.mouseClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, chips[at].center().toPoint())
    ui.settle()
