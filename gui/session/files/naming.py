"""Giving a file that was made with no name, and a new table's folder, their document's name."""

from pathlib import Path

from woundbox.core.files import names
from woundbox.core.files.contents import suffix_of
from woundbox.core.files.paths import from_text
from woundbox.core.state import State
from woundbox.core.table import Table
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.files.unnamed import is_unnamed_folder


def name_after_document(files: OpenFiles, state: State, document_id: str) -> Path | None:
    """Rename the file and, for a table, its sheets and its folder. Returns its own old path."""
    old = {each: _name(files, state, each) for each in files.needed_by(document_id)}
    if any(old.values()):
        files.saver.flush()  # A table must have the new names before it closes.
    table = state.tables.get(document_id)
    if table and document_id in files.files and _name_folder(files, table):
        files.saver.flush()
    return old.get(document_id)


def _name(files: OpenFiles, state: State, document_id: str) -> Path | None:
    file, document = files.files[document_id], state.find(document_id)
    old = file.path
    if not (document and document.name.strip() and file.saved):
        return None
    if not files.unnamed.can_move(old, state.tables.keys()):
        return None
    if names.is_made_from(old, document.name):
        return None
    files.saver.worker.wait()
    try:
        file.path = old.rename(files.free_path(document.name, suffix_of(document), old.parent))
    except OSError:
        return None
    if table := state.table_of(document_id):
        files.saver.touch([table.id])
    files.left_unnamed(old, file)
    return old


def _name_folder(files: OpenFiles, table: Table) -> bool:
    old = files.files[table.id].path.parent
    if not (table.name.strip() and is_unnamed_folder(old, files.home)):
        return False
    inside = {key: file for key, file in files.files.items() if file.path.is_relative_to(old)}
    absent = (m.path for m in table.members if m.path and m.id not in files.files)
    # A recovery copy and a missing sheet's link would both go on naming the old folder.
    if any(from_text(path).is_relative_to(old) for path in absent):
        return False
    if names.is_made_from(old, table.name) or not all(file.saved for file in inside.values()):
        return False
    files.saver.worker.wait()
    new = names.free_path(old.parent, table.name, "")
    places = {key: new / file.path.relative_to(old) for key, file in inside.items()}
    for key, file in inside.items():
        files.saver.versions.note_move(file.stored_id, file.path, places[key])
    try:
        old.rename(new)
    except OSError:
        return False
    files.moved_here(places, {old: new})
    return True
