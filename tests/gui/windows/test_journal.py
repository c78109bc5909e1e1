"""The Journal tab."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from support import accessibility, ui
from support.lone import iapheia
from woundbox.core.clock import DAY, HOUR
from woundbox.core.files.sheets import read_sheet
from woundbox.core.sheet import JournalEntry


def journal(program, *entries, **fields):
    window = program.show(iapheia(journal=entries, **fields))
    ui.activate(window)
    ui.tab(window, "Journal")
    return window


def views(window):
    return sorted(ui.visible(window, "entry"), key=lambda view: view.y())


def write(window, *pieces):
    for piece in pieces:
        if piece.startswith(("Ctrl+", "Shift+", "Return")):
            ui.press(window, piece)
        else:
            QTest.keyClicks(window.focusWidget(), piece)


def test_an_entry_is_written_formatted_and_saved_beside_notes_that_stay_as_typed(program):
    notes = "**not bold**\n- <b>x</b>\u00a0"
    window = journal(program, clock=2 * DAY, notes=notes)
    ui.click(window, "new_entry")
    write(window, "Met ", "Ctrl+B", "Oren", "Ctrl+B", " <b>late", "Ctrl+I", "Return")
    ui.click(window, "bullet")
    write(window, "rope", "Return", "Return", "end")
    program.flush()
    saved = read_sheet(window.own_path).sheet
    assert saved.journal[0].text == "Met **Oren** <b>*late*\n- rope\nend"
    assert (saved.journal[0].at, saved.notes) == (2 * DAY, notes)
    assert (ui.find(window, "notes").text(), accessibility.unnamed(window)) == (notes, [])
    ui.press(window, "Esc")
    shown = views(window)[0].document
    assert shown.toPlainText() == "Day 3, 00:00\nMet Oren <b>late\nrope\nend"
    assert shown.find("Oren").charFormat().font().bold()
    assert shown.find("late").charFormat().fontItalic()
    assert shown.find("rope").currentList()


def test_emphasis_goes_on_and_off_a_selection_and_is_one_step_to_undo(program):
    window = journal(program, JournalEntry(id="e", text="- a b \nc"))
    QTest.mouseClick(views(window)[0], ui.LEFT, ui.NO_MODIFIER, QPoint(20, 20))
    found = []
    for key in ("Ctrl+A", "Ctrl+B", "Ctrl+I", "Ctrl+B", "Ctrl+Z"):
        ui.press(window, key)
        found.append(window.document.journal[0].text)
    both = "- ***a b*** \n***c***"
    assert found[1:] == ["- **a b** \n**c**", both, "- *a b* \n*c*", both]


def test_entries_are_redated_removed_and_brought_back(program):
    old, new = JournalEntry(id="a", at=HOUR, text="x"), JournalEntry(id="b", at=DAY, text="y")
    window = journal(program, old, new)
    assert [view.entry for view in views(window)] == [new, old]
    QTest.keyClick(views(window)[1], Qt.Key.Key_Return)
    ui.type_in(window, "entry_date", "soon", enter=True)
    assert "“soon” is not a date" in ui.banner(window)
    ui.type_in(window, "entry_date", "Day 5, 10:00")
    ui.click(window, "entry_done")
    assert [view.entry.id for view in views(window)] == ["a", "b"]
    ui.press(window, "Return")
    ui.click(window, "entry_remove")
    assert window.document.journal == (new,)
    ui.press(window, "Ctrl+Z")
    assert [view.entry.at for view in views(window)] == [4 * DAY + 10 * HOUR, DAY]

    for leave in ("Esc", "Ctrl+Z"):  # Neither leaves an empty entry behind.
        ui.click(window, "new_entry")
        ui.press(window, leave)
        assert (len(window.document.journal), ui.visible(window, "entry_editor")) == (2, [])

    QTest.keyClick(views(window)[0], Qt.Key.Key_Return)
    ui.type_in(window, "entry_date", "Day 9")
    path = window.own_path
    ui.press(window, "Ctrl+W")
    assert read_sheet(path).sheet.journal[0].at == 8 * DAY


def test_a_long_journal_is_built_a_page_at_a_time_and_can_be_searched(program):
    window = journal(program, *(JournalEntry(id=str(n), at=n, text=f"n{n}.") for n in range(500)))
    assert len(views(window)) == 20
    ui.click(window, "earlier_entries")
    assert len(views(window)) == 40
    ui.type_in(window, "journal_filter", "N7.")
    assert [view.entry.id for view in views(window)] == ["7"]
