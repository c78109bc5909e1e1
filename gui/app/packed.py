"""Opening campaigns from their zips. Each is unpacked into a new folder among the user's own."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from woundbox.core.errors import Refusal
from woundbox.core.files.unpacking import Unpacked, unpack
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.notice import Notice
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.task_dialog import TaskDialog
from woundbox.gui.widgets import dialogs


def unpack_and_open(
    context: WindowContext,
    packed: Sequence[Path],
    window: QWidget,
    open_tables: Callable[[Sequence[Path], Callable[[], object]], object],
) -> None:
    """Unpack them in turn. `open_tables` is given their tables, and what to do once they show."""
    made: dict[Path, Unpacked] = {}
    refusals: list[str] = []
    waiting = list(dict.fromkeys(packed))

    def unpack_next() -> None:
        if not waiting:
            finish()
            return
        source = waiting.pop(0)
        job = partial(unpack, source, context.files.home.sheets)
        dialog = TaskDialog(window, tr("Open a campaign"), finish)
        dialog.run(tr("Unpacking…"), job, partial(unpacked, source), refused)

    def unpacked(source: Path, result: Unpacked) -> None:
        made[source] = result
        unpack_next()

    def refused(refusal: Refusal) -> None:
        refusals.append(str(refusal))
        unpack_next()

    def finish() -> None:
        open_tables([each.table for each in made.values()], report)

    def report() -> None:
        for source, result in made.items():
            if table := context.files.id_of(result.table):
                context.navigator.show(table).runner.show(_notice(source, result))
        if refusals:
            text = "\n\n".join([*refusals, tr("Nothing of it was unpacked.")])
            dialogs.tell(tr("Cannot open"), text, asker=window)

    unpack_next()


def _notice(source: Path, result: Unpacked) -> Notice:
    text = tr(
        "The campaign is now in {folder}. Play is saved there, and {file} stays as it is.",
        folder=result.folder,
        file=shortened(source.name, 60),
    )
    if result.missing:
        names = listed([shortened(name) for name in result.missing])
        text += " " + tr("The zip has no sheet for {names}.", names=names)
    return Notice(tr("Unpacked."), text, "serious" if result.missing else "accent", cancel=tr("OK"))
