"""What Gather and Pack both do first, and how they name files in the banner."""

from collections.abc import Iterable
from pathlib import Path

from woundbox.core.text import listed, shortened
from woundbox.gui.session.files.naming import name_after_document
from woundbox.gui.shell.document_window import DocumentWindow


def save_and_name(window: DocumentWindow) -> None:
    """So that nobody is told of files and a folder that are still called Unnamed."""
    window.finish_typing()
    window.context.files.saver.flush()
    name_after_document(window.context.files, window.runner.state, window.document_id)
    window.context.files.saver.file_changed.emit(window.document_id)


def file_names(paths: Iterable[Path]) -> str:
    return listed([shortened(path.name, 30) for path in paths], 6)
