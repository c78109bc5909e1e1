"""First aid, received or given."""

from woundbox.core.clock import span_text
from woundbox.core.iapheia import care
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.panel_fields import OtherPicker


class AidPanel(Panel[IapheiaSheet]):
    """Chooses the medic or the patient, shows the chance, and starts first aid."""

    def __init__(self, handle: SheetHandle[IapheiaSheet]) -> None:
        super().__init__(handle, tr("First aid"), "aid_panel")
        self._wait = False
        name = shortened(handle.sheet.called, 20)
        ways = {"from": tr("{name} is treated by", name=name), "to": tr("{name} treats", name=name)}
        self._way = ComboBox(tr("Receive or give"), ways, name="way")
        if not any(wound.open for wound in handle.sheet.wounds):
            self._way.choose("to")
        self._other = self.first_field = OtherPicker(
            handle, tr("The other one"), "other", tr("Someone")
        )
        start = Button(tr("Start"), self._start, name="start")
        self._start_and_wait = Button("", self.go, "primary", name="start_and_wait")
        self.add(
            self._way,
            self._other,
            self.forecast,
            Flow(self.cancel_button, start, self._start_and_wait, right=True),
            None,
        )
        self._way.currentIndexChanged.connect(self.refresh)
        self._other.editTextChanged.connect(self.refresh)
        self._other.entered.connect(self.go)
        self.refresh()

    def action(self) -> care.FirstAid:
        me, other = self.handle.sheet.as_other, self._other.other
        patient, medic = (me, other) if self._way.key == "from" else (other, me)
        return care.FirstAid(patient, medic, self._wait)

    def refresh(self) -> None:
        self._wait = False
        self._other.refill(they_act=self._way.key == "from")
        self.foretell()
        patient = self.handle.state.sheets.get(self.action().patient.id)
        time = span_text(care.aid_takes(patient, self.handle.sheet))
        self._start_and_wait.setText(tr("Start and pass {time}", time=time))

    def _start(self) -> None:
        self._wait = False
        self.confirm()

    def go(self) -> None:
        self._wait = True
        self.confirm()
