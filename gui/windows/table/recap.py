"""Opening a table's recap. Its panel is imported on first use."""

from pathlib import Path

from woundbox.core.presentation.commands import Command, OpenPanel
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.panel import BasePanel

RECAP = Command(
    "recap",
    tr("Export a recap…"),
    OpenPanel("recap"),
    tr("The evening’s fights, wounds and gains, to post to the group."),
)


def recap_panel(handle: TableHandle, folder: Path) -> BasePanel:
    from woundbox.gui.windows.table.recap_panel import RecapPanel

    return RecapPanel(handle, folder)
