"""The Host dialog: a code and a link for each seat, who is online, and where the table listens."""

import sys
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from woundbox.core.actions.edits import Edit
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.live.tokens import WATCHER
from woundbox.core.presentation.spans import Span
from woundbox.core.table import Table
from woundbox.core.text import name_order, shortened, tr
from woundbox.gui.live import addresses
from woundbox.gui.live.addresses import Address
from woundbox.gui.live.hosting import Hosting, PortTaken
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.style import theme
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.controls import Button, CheckBox, explain
from woundbox.gui.widgets.dialogs import Dialog, Message
from woundbox.gui.widgets.inputs import ComboBox, LineEdit, SpinBox
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import GAP, Flow, Scroller, column, holding, labelled, row
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.windows.table.host.qr_code import QrCode

HELP_AFTER_MS = 40_000
_FOR_LAPTOPS = tr("A player with Woundbox can enter it under File → Join a table.")
_FOR_NEWCOMERS = tr("A new player joins by this link in Woundbox, and offers you their sheet.")
_SEAT = Qt.ItemDataRole.UserRole


class HostDialog(Dialog):
    """One code shows at a time, so that no camera catches another. Closing it stops nothing."""

    def __init__(self, parent: QWidget, hosting: Hosting, handle: TableHandle) -> None:
        super().__init__(parent, tr("Host this table"), 42, 34)
        self.setObjectName("host_dialog")
        self._hosting, self._handle = hosting, handle
        self._trouble: Refusal | None = None
        self._wants_help = False
        self._help_later = QTimer(self, singleShot=True, interval=HELP_AFTER_MS)
        self._help_later.timeout.connect(self._help_if_alone)
        self.banner = Banner("host_banner")
        self._seats = QListWidget()
        self._seats.setObjectName("seats")
        self._seats.setAccessibleName(tr("Seats"))
        self._seats.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._seats.setSpacing(2)
        self._seats.currentRowChanged.connect(self._show_seat)
        self._whose = ElidedLabel("whose", "")
        self._whose.setFont(theme.font(1.3, bold=True, serif=True))
        self._code = QrCode()
        self._link = LineEdit(tr("Link"), name="link")
        self._link.setReadOnly(True)
        self._copy = Button(tr("Copy"), self._copy_link, name="copy")
        revoke_tip = tr("This link stops working, and the seat gets a new one.")
        revoke = Button(tr("Revoke…"), self._ask_to_revoke, name="revoke", tip=revoke_tip)
        link = row(self._link, self._copy, revoke, stretch=self._link)
        self._hint = Label(role="muted", name="hint", wrap=True)
        seat = column(self._whose, self._code, link, self._hint, stretch=self._code)
        body = row(self._seats, seat, spacing=GAP)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self._body = holding(body)
        self._address = ComboBox(tr("Address"), name="address")
        self._address.activated.connect(self._address_chosen)
        self._port = SpinBox(tr("Port"), 1, 65535, hosting.port, name="port")
        explain(self._port, tr("Press Enter to host at this port. Every link changes with it."))
        self._port.entered.connect(self._port_chosen)
        self._approves = CheckBox(fields_of(Table)["gm_approves"].title, name="gm_approves")
        explain(self._approves, tr("They wait over the log until you allow them."))
        self._approves.clicked.connect(self._set_approval)
        address = labelled(tr("Address"), self._address)
        self._help = Button(tr("Nobody gets through?"), self._toggle_help, "quiet", name="help")
        self._stop = Button(tr("Stop hosting"), self._stop_hosting, name="stop")
        close = Button(tr("Close"), self.close, "primary", name="close", tip=tr("Hosting goes on."))
        self._checks = SpanLabel("checks", focusable=True)
        self._checks.set_spans([Span(_things_to_check())])
        warning = tr(
            "Traffic is not encrypted: anyone on this network could read it, and copy a link."
            " Host only on a network that you trust."
        )
        place = row(address, labelled(tr("Port"), self._port), stretch=address)
        parts = (
            self._checks,
            self._body,
            place,
            self._approves,
            Label(warning, "muted", wrap=True),
        )
        middle = Scroller(column(*parts, stretch=self._body, spacing=GAP))
        buttons = row(self._help, None, Flow(self._stop, close, right=True))
        self.lay_out(self.banner, middle, buttons, stretch=middle)
        for button in self.findChildren(Button):
            button.setAutoDefault(False)  # Enter in the port's field must press none of them.
        hosting.changed.connect(self._refresh)
        handle.changed_late.connect(self._follow_table)
        if hosting.is_on:
            self._refresh()
        else:
            self._start(*hosting.usual_place())
        self._seats.setFocus()

    def _start(self, address: str, port: int, is_chosen: bool = False) -> None:
        try:
            self._hosting.start(address, port)
            self._hosting.remember_place(is_chosen)
            self._trouble = None
        except Refusal as refusal:
            self._trouble = refusal
        self._port.setValue(self._hosting.port or port)
        self._help_later.start()
        self._refresh()

    def _address_chosen(self) -> None:
        if not self._hosting.is_on or self._address.key != self._hosting.address:
            self._start(self._address.key, self._hosting.port, is_chosen=True)

    def _port_chosen(self) -> None:
        if not (
            self._port.complaint
            or (self._hosting.is_on and self._port.value() == self._hosting.port)
        ):
            self._start(self._hosting.address, self._port.value())

    def _stop_hosting(self) -> None:
        self.close()
        self._hosting.stop()

    def _refresh(self) -> None:
        if self._handle.who not in self._handle.state.tables:
            return
        hosting, own = self._hosting, addresses.own_addresses()
        choices = {each.ip: _address_label(each) for each in own}
        self._address.set_choices(
            {**choices, hosting.address: choices.get(hosting.address, hosting.address)}
        )
        self._address.choose(hosting.address)
        self._checks.setVisible(self._wants_help)
        self._stop.setVisible(hosting.is_on)
        self._body.setEnabled(hosting.is_on)
        self._follow_table()
        self.banner.show_notice(
            self._notice(next((a for a in own if a.ip == hosting.address), None))
        )

    def _follow_table(self) -> None:
        self._approves.setChecked(self._handle.table.gm_approves)
        self._list_seats()

    def _notice(self, address: Address | None) -> Notice:
        hosting = self._hosting
        if self._trouble or not hosting.is_on:
            again = Reply(tr("Try again"), partial(self._start, hosting.address, hosting.port))
            other = Reply(tr("Use a free port"), partial(self._start, hosting.address, 0), True)
            replies = (other, again) if isinstance(self._trouble, PortTaken) else (again,)
            title = tr("Not done.") if hosting.is_on else tr("Not hosting.")
            return Notice(
                title, str(self._trouble or ""), "serious", () if hosting.is_on else replies
            )
        if address is None:
            text = tr("This computer has changed networks. Choose another address.")
            return Notice(tr("Nobody can reach this address."), text, "serious")
        if address.is_loopback:
            text = tr("For phones, join a Wi-Fi network and choose its address below.")
            return Notice(tr("Only this computer can join."), text, "serious")
        text = tr("Each player scans the code of their own seat, on the same Wi-Fi.")
        if not hosting.has_been_reached and sys.platform != "linux":
            text += " " + tr("If the firewall asks, allow Woundbox on private networks.")
        return Notice(tr("Hosting."), text, "good")

    def _list_seats(self) -> None:
        hosting, chosen = self._hosting, self._seat if self._seats.count() else ""
        seats = sorted(hosting.seats(), key=lambda s: (s == WATCHER, name_order(self._name_of(s))))
        self._seats.blockSignals(True)
        if seats != [self._seats.item(at).data(_SEAT) for at in range(self._seats.count())]:
            self._seats.clear()
            for seat in seats:
                QListWidgetItem(self._seats).setData(_SEAT, seat)
            self._seats.setCurrentRow(seats.index(chosen) if chosen in seats else 0)
        for at, seat in enumerate(seats):
            presence = hosting.presence(seat)
            mark = "●" if presence == "online" else "○"
            self._seats.item(at).setText(
                f"{self._name_of(seat)}\n{mark} {presence_text(hosting, seat) or tr('not joined')}"
            )
        self._seats.blockSignals(False)
        self._show_seat()

    @property
    def _seat(self) -> str:
        item = self._seats.currentItem()
        return str(item.data(_SEAT)) if item else WATCHER

    def _name_of(self, seat: str) -> str:
        if seat == WATCHER:
            return tr("A watching screen, or a new player")
        sheet = self._handle.state.sheets[seat]
        return " · ".join(filter(None, (shortened(sheet.called), shortened(sheet.player, 20))))

    def _show_seat(self) -> None:
        try:
            link = self._hosting.link(self._seat) if self._hosting.is_on else ""
        except Refusal as refusal:
            link, self._trouble = "", refusal
        self._whose.setText(self._name_of(self._seat))
        self._code.show_link(link)
        self._hint.setText(_FOR_NEWCOMERS if self._seat == WATCHER else _FOR_LAPTOPS)
        if link != self._link.text():
            self._link.setText(link)
            self._link.setCursorPosition(0)
            self._copy.setText(tr("Copy"))

    def _copy_link(self) -> None:
        QApplication.clipboard().setText(self._link.text())
        self._copy.setText(tr("Copied"))

    def _ask_to_revoke(self) -> None:
        text = tr(
            "The link of {name} will stop working, and any device that uses it is cut off."
            " The seat gets a new link.",
            name=self._name_of(self._seat),
        )
        revoke = Reply(tr("Revoke the link"), partial(self._revoke, self._seat))
        Message(self, tr("Revoke"), text, [revoke]).open()

    def _revoke(self, seat: str) -> None:
        try:
            self._hosting.revoke(seat)
            self._trouble = None
        except Refusal as refusal:
            self._trouble = refusal
        self._refresh()

    def _set_approval(self) -> None:
        self._handle.run(Edit(self._handle.who, ("gm_approves",), self._approves.isChecked()))

    def _toggle_help(self) -> None:
        self._wants_help = not self._wants_help
        self._refresh()

    def _help_if_alone(self) -> None:
        hosting = self._hosting
        if hosting.is_on and not (
            hosting.has_been_reached or any(map(hosting.presence, hosting.seats()))
        ):
            self._wants_help = True
            self._refresh()


def presence_text(hosting: Hosting, seat: str) -> str:
    """A second device is counted, since it may be a stranger's."""
    if (devices := hosting.devices_at(seat)) > 1:
        return f"{tr('online')} ×{devices}"
    return {"online": tr("online"), "asleep": tr("asleep"), "": ""}[hosting.presence(seat)]


def _address_label(address: Address) -> str:
    if address.is_loopback:
        return tr("{address} (this computer only)", address=address.ip)
    if address.is_unlikely:
        return tr(
            "{address} ({adapter}, probably a VPN or virtual)",
            address=address.ip,
            adapter=address.adapter,
        )
    return f"{address.ip} ({address.adapter})"


def _things_to_check() -> str:
    firewall = {
        "win32": tr(
            "Let Woundbox through in Windows Security → Firewall → Allow an app."
            " A prompt that was cancelled once goes on blocking it."
        ),
        "darwin": tr(
            "Allow Woundbox in System Settings → Network → Firewall, and under"
            " Privacy & Security → Local Network."
        ),
    }.get(sys.platform, tr("If a firewall is on, open the port below for TCP."))
    checks = (
        tr("The phone is on this computer’s Wi-Fi, with no VPN, and not on mobile data."),
        firewall,
        tr("If this computer has several addresses, try another one below."),
        tr("A guest or café network often keeps devices apart. Use one phone’s hotspot instead."),
    )
    return "\n".join((tr("If nobody gets through:"), *(f"• {each}" for each in checks)))
