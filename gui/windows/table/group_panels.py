"""Making the panels for several rows at once, and for downtime. Each is imported when opened."""

from woundbox.core.display.table import DOWNTIME, GROUP_ATTACK, GROUP_COMMANDS
from woundbox.core.errors import Refusal
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.panel import BasePanel

GROUP_PANELS = (GROUP_ATTACK, DOWNTIME.run, *(command.run for command in GROUP_COMMANDS))


def group_panel(table: TableHandle, wanted: OpenPanel) -> BasePanel:
    """One of `GROUP_PANELS`. Raises `Refusal`."""
    from woundbox.gui.windows.table.attempt_panels import GroupAttackPanel, GroupRollPanel
    from woundbox.gui.windows.table.downtime_panel import DowntimePanel
    from woundbox.gui.windows.table.group_hazard_panel import GroupHazardPanel

    if wanted == DOWNTIME.run:
        return DowntimePanel(table)
    if not table.selection():
        raise Refusal(tr("Select a character first."))
    if wanted == GROUP_ATTACK:
        return GroupAttackPanel(table)
    return GroupRollPanel(table) if wanted.name == "group_roll" else GroupHazardPanel(table)
