"""Rosters in, and pages out."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QDialog

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.mettle.sheet import MettleOptions
from woundbox.core.roster.reading import read_roster
from woundbox.core.sheet import Item
from woundbox.gui.shell.context import NEW_TABLE
from woundbox.gui.shell.printing import dialog as print_dialog
from woundbox.gui.shell.printing import markup, renderer

TESTS = Path(__file__).parents[2]


def pages(kind, *sheets, paper="a4"):
    reader = PdfReader(io.BytesIO(renderer.pdf_of([renderer.Job(kind, sheets)], paper)))
    return [" ".join(page.extract_text().split()) for page in reader.pages]


@pytest.mark.parametrize("paper", renderer.PAPERS)
@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
def test_an_ordinary_sheet_a_blank_and_the_rules_take_a_page_each(program, rules, paper):
    sheet = example_sheet(rules)
    (full,), (blank,), (reference,) = (
        pages(kind, sheet, paper=paper) for kind in ("sheet", "blank", "rules")
    )
    for words in (sheet.name, sheet.weapons[0].name, sheet.inventory[0].name, sheet.notes[:20]):
        assert (words in full, words in blank) == (True, False)
    assert "at a glance" in reference
    assert "{" not in reference


def test_long_text_flows_on_and_stays_text(program):
    notes = "\n".join(f"<b>line</b> {n} & more" for n in range(150))
    items = tuple(Item(id=str(n), name=f"Thing {n}.") for n in range(70))
    found = pages("sheet", iapheia(name="<i>Ada</i>", notes=notes, inventory=items))
    text = " ".join(found)
    assert len(found) >= 4
    assert "<i>Ada</i>" in found[0]
    assert all(f"<b>line</b> {n} & more" in text for n in range(150))
    assert all(f"Thing {n}." in text for n in range(70))


def test_the_reference_follows_the_house_rules(program):
    (text,) = pages("rules", iapheia(options=IapheiaOptions(explode_on=5, penalties_stack=False)))
    assert "Each die of 5 or more" in text
    assert "One die at most" in text
    (text,) = pages("rules", mettle(options=MettleOptions(at_zero="dying")))
    assert "At 0 Health or less: Dying and Unconscious." in text


def test_extras_go_ten_to_a_page(program):
    found = pages("extras", *(iapheia(f"g{n}", name=f"Guard {n}") for n in range(11)))
    assert [text.count("Guard") for text in found] == [10, 1]


def test_pages_are_the_same_black_on_white_in_any_theme(program):
    drawn = []
    for theme in ("light", "dark"):
        program.manager.appearance.set_theme(theme)
        data = renderer.pdf_of([renderer.Job("sheet", [example_sheet("iapheia")])], "a4")
        drawn.append(PdfReader(io.BytesIO(data)).pages[0].get_contents().operations)
    colours = {tuple(values) for values, operator in drawn[1] if operator in (b"scn", b"SCN")}
    assert (colours, len(drawn[0])) == ({(0, 0, 0)}, len(drawn[1]))


def test_the_export_command_needs_no_display(tmp_path):
    start = "import sys, woundbox.gui.launch as l; sys.exit(l.main())"
    outputs = ["--pdf", tmp_path / "t.pdf", "--paper", "Letter", "--csv", tmp_path / "t.csv"]
    command = [
        sys.executable,
        "-c",
        start,
        "export",
        TESTS / "formats" / "1" / "table.wbtable",
        *outputs,
    ]
    environment = {key: value for key, value in os.environ.items() if key != "QT_QPA_PLATFORM"}
    assert subprocess.run(command, env=environment).returncode == 0
    last = PdfReader(tmp_path / "t.pdf").pages[-1]
    assert (round(last.mediabox.width), last.extract_text().count("Guard")) == (612, 2)
    assert len(read_roster(tmp_path / "t.csv").sheets) == 4


def test_the_print_dialog_previews_and_saves(program, tmp_path):
    program.manager.new(NEW_TABLE, example=True)
    ui.press(program.only_window(), "Ctrl+P")
    dialog = ui.dialog(QDialog)
    assert dialog.preview.pageCount() >= 4
    ui.choose(dialog, "pages", "Everyone ten to a page")
    assert dialog.preview.pageCount() == 1
    ui.click(dialog, "pdf")
    ui.give_path(tmp_path / "cards")
    assert "Oren Vask" in PdfReader(tmp_path / "cards.pdf").pages[0].extract_text().replace(
        "\t", " "
    )


class NoPrinter(QPrinter):
    """What Qt gives on a machine with no printer, whatever this one has."""

    def __init__(self, *mode):
        super().__init__(*mode)
        self.setOutputFormat(QPrinter.OutputFormat.PdfFormat)


class FilePrinter(NoPrinter):
    def outputFormat(self):
        return QPrinter.OutputFormat.NativeFormat


class PrinterChooser(QDialog):
    """Stands in for the dialog of Windows or macOS, which a test cannot drive."""

    PrintDialogOption = QPrintDialog.PrintDialogOption

    def __init__(self, printer, parent):
        super().__init__(parent)

    def setOption(self, option, on):
        pass


def printing(program, monkeypatch, printer):
    monkeypatch.setattr(print_dialog, "QPrinter", printer)
    ui.press(program.show(iapheia()), "Ctrl+P")
    ui.click(dialog := ui.dialog(print_dialog.PrintDialog), "print")
    return dialog


def test_with_no_printer_print_says_so_and_offers_the_pdf(program, monkeypatch, tmp_path):
    dialog = printing(program, monkeypatch, NoPrinter)
    assert "No printer was found" in ui.dialog().text()
    assert dialog.findChild(QPrintDialog) is None
    ui.click_text(ui.dialog(), "Save as PDF…")
    ui.give_path(tmp_path / "ada")
    assert "Ada" in PdfReader(tmp_path / "ada.pdf").pages[0].extract_text()


def test_an_endless_word_is_printed_whole_with_places_to_break():
    word = "x&" * 300
    assert max(map(len, markup.text("x" * 4000).split("\u200b"))) <= markup.LONGEST_WORD
    data = renderer.pdf_of([renderer.Job("sheet", [iapheia(notes=word)])], "a4")
    printed = "".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    assert (printed.count("&"), "amp" in printed.partition("x&")[2]) == (300, False)


def test_the_pages_go_to_the_chosen_printer(program, monkeypatch, tmp_path):
    chooser = QPrintDialog if sys.platform == "linux" else PrinterChooser
    monkeypatch.setattr(print_dialog, "QPrintDialog", chooser)
    dialog = printing(program, monkeypatch, FilePrinter)
    dialog.printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    ui.dialog(chooser).done(QDialog.DialogCode.Accepted)
    ui.settle()
    assert "Ada" in PdfReader(tmp_path / "printed.pdf").pages[0].extract_text()
    assert ui.find(dialog, "said").text() == "Sent to the printer."


def test_the_preview_stops_early_and_the_pdf_does_not(program, tmp_path):
    notes = "\n".join(f"Line {n}." for n in range(700))
    ui.press(program.show(iapheia(notes=notes)), "Ctrl+P")
    dialog = ui.dialog(QDialog)
    assert dialog.preview.pageCount() == 8
    assert "stops at page 8" in ui.find(dialog, "said").text()
    ui.click(dialog, "pdf")
    ui.give_path(tmp_path / "long")
    found = PdfReader(tmp_path / "long.pdf").pages
    assert (len(found) > 8, "699." in found[-1].extract_text()) == (True, True)


def test_a_roster_file_is_previewed_and_imported_as_sheets(program):
    program.start()
    ui.menu(program.manager.welcome, "File", "import")
    dialog = ui.dialog(QDialog)
    ui.click(dialog, "choose")
    ui.give_path(TESTS / "cases" / "files" / "roster.csv")
    assert ui.row_texts(dialog, "preview") == [
        "Ilse Marrow",
        "Oren Vask",
        "Customs guard",
        "Tomas Krell",
    ]
    assert not program.home.sheets.exists()
    ui.click(dialog, "import")
    assert len(program.manager.windows) == len(list(program.home.sheets.iterdir())) == 4


def test_pasted_cells_become_extras_in_one_step_and_export_again(program, tmp_path):
    table = program.table()
    ui.menu(table, "File", "import")
    dialog = ui.dialog(QDialog)
    QApplication.clipboard().setText("Name\tPT\nAda\tsix")
    ui.press(dialog, "Ctrl+V")
    assert "row 2, column B" in ui.row_texts(dialog, "faults")[0]
    assert not ui.find(dialog, "import").isEnabled()
    QApplication.clipboard().setText("Name\tPT\tHat\nAda\t6\tred\nBo\t7\t")
    ui.click(dialog, "paste")
    assert "Hat" in ui.find(dialog, "said").words
    ui.click(dialog, "import")
    ui.menu(table, "File", "export_csv")
    ui.give_path(tmp_path / "out")
    assert [sheet.base_pt for sheet in read_roster(tmp_path / "out.csv").sheets] == [6, 7]
    ui.press(table, "Ctrl+Z")
    assert ui.column_texts(table, 1) == []
