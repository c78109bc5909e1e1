"""What a printed sheet says, and how it is laid out."""

import io
import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from support.hit_points_presenter import HitPointsPresenter
from support.lone import iapheia, mettle
from support.whole_characters import BOOK, NAMESAKE, Namesakes, brawler, wizard
from woundbox.core.iapheia.sheet import Armour, Weapon
from woundbox.core.registry import PRESENTERS, SYSTEMS
from woundbox.core.sheet import Ability, Item, Spell, Track
from woundbox.gui.shell.printing import renderer
from woundbox.gui.shell.printing.drawn import group_of

pytestmark = pytest.mark.usefixtures("qapp")
LONG = "Donaudampfschifffahrtskapitän"


def pdf(kind, *sheets, paper="a4"):
    return PdfReader(io.BytesIO(renderer.pdf_of([renderer.Job(kind, sheets)], paper))).pages


def pages(kind, *sheets, paper="a4"):
    return [" ".join(page.extract_text().split()) for page in pdf(kind, *sheets, paper=paper)]


@pytest.fixture
def drawn(monkeypatch):
    """Each document, as it was laid out when it was drawn."""
    documents, draw = [], renderer.PageRenderer._draw

    def watched(self, document, part):
        documents.append(document)
        draw(self, document, part)

    monkeypatch.setattr(renderer.PageRenderer, "_draw", watched)
    return documents


def blocks(document):
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def groups_after(document, label):
    """The groups of boxes that follow a label."""
    block = next(each for each in blocks(document) if each.text().startswith(label))
    block = block if "\ufffc" in block.text() else block.next()
    pictures = (each for each in block.textFormats() if each.format.isImageFormat())
    return [group_of(each.format) for each in pictures for _ in range(each.length)]


def test_the_whole_character_is_on_paper():
    text = " ".join(pages("sheet", wizard()))
    wanted = [
        "Level 3 XP 4,200",
        "STR 7 DEX 12 CON 10 INT 16 WIS 10 CHA 10",
        "Not counted above: target +2 on INT rolls (",
        "Pain Threshold now 6",
        "ball in the left thigh: Stable",
        " ".join(BOOK.split()),
        "Roll 1d6+@level",
        "target +2 on INT rolls",
        "refills each day",
        "Astronomy",
        "One foe takes [sum] + [dice] damage.",
        "3d6. A die of 2 or less returns.",
        "1,250 silver",
        "7 of 6 slots · Encumbered",
        "Chalk small",
        "Rifle 3d6 bullet 3 Ammunition",
        "Ammunition 7 of 12 left",
        "Stress 2 of 8 used",
        "Burnt palm, left · Day 4",
        "The mill Day 1, 08:00 Leads • a red door • <i>rats</i>",
        "Owes Oren **two** crowns.",
    ]
    assert [each for each in wanted if each.replace(" ", "") not in text.replace(" ", "")] == []
    assert (text.count("left thigh"), re.search(r"\bPT\b", text)) == (1, None)


@pytest.mark.parametrize(
    ("make", "paper"), [(iapheia, "a4"), (iapheia, "letter"), (mettle, "letter")]
)
def test_a_new_character_and_a_blank_fit_a_page_at_full_size(make, paper, drawn):
    (new,), (blank,) = (pages(kind, make(), paper=paper) for kind in ("sheet", "blank"))
    for title in ("ABILITIES", "SPELLS", "MONEY", "SKILLS"):
        assert (title in new, title in blank) == (False, True)
    assert not any(title in new for title in ("JOURNAL", "SCARS", "TRACKS"))
    assert len({document.textWidth() for document in drawn}) == 1  # Shrinking widens it.


def test_long_tracks_are_numbered_in_fives_and_stun_looks_unlike_damage(drawn):
    assert "cracked rib" in pages("sheet", brawler())[0]
    damage, stun = (groups_after(drawn[-1], label) for label in ("Damage", "Stun"))
    assert [(len(each.shapes), each.number) for each in damage][-3:] == [(5, 20), (5, 25), (3, 28)]
    assert sum(each.shapes.count("cross") for each in damage) == 7
    assert (damage[-1].lines, damage[-1].shapes[-1]) == ((0,), "last")
    assert {each.outline for each in damage}.isdisjoint(each.outline for each in stun)


def test_uses_magic_dice_and_own_tracks_show_what_is_spent(drawn):
    pages("sheet", wizard())
    for label, held, spent in (("Second wind", 2, 1), ("Magic Dice", 2, 1), ("Ammunition 7", 7, 5)):
        shapes = [shape for each in groups_after(drawn[-1], label) for shape in each.shapes]
        assert shapes == ["pip"] * held + ["spent"] * spent


def test_no_word_is_broken_or_runs_off_the_page(drawn):
    awkward = wizard(
        name="Hubert Wolfeschlegelsteinhausenbergerdorff of Llanfairpwllgwyngyll",
        weapons=(Weapon(id="w", name=LONG, type=LONG, ammunition=LONG, note=LONG),),
        armour=(Armour(id="a", name=LONG, against=(LONG,), breakable=True, catch=LONG),),
        tracks=(Track(id="t", name=LONG), Track(id="a", name="Ammunition")),
        abilities=(Ability(id="a", name=LONG, uses=20, note="/".join([LONG] * 9)),),
        inventory=(Item(id="i", name=LONG, note=LONG),),
    )
    for kind in ("sheet", "extras", "blank", "rules"):
        pdf(kind, awkward, brawler())
    wrapped = 0
    for document in drawn:
        assert document.size().width() <= document.textWidth() + 1
        for block in blocks(document):
            text, layout = block.text().replace("\u200b", "\0"), block.layout()
            for line in map(layout.lineAt, range(layout.lineCount())):
                assert line.naturalTextWidth() <= line.width() + 1, text
                if start := line.textStart():
                    wrapped += 1
                    before = text[:start].rstrip("\0")[-1]
                    assert not (before.isalpha() and text[start : start + 1].isalpha()), text
    assert wrapped > 20


def test_no_page_ends_with_a_heading():
    spells = (Spell(id="s", name="Sleep", note="One foe dozes."),)
    for lines in (18, 21):  # Left to itself, the first page would end at Notes, and at Spells.
        long = Ability(id="a", name="Lore", note="A line.\n" * lines)
        found = pages("sheet", iapheia(abilities=(long,), spells=spells, notes="More.\n" * 30))
        assert len(found) == 2
        for page in found:
            assert all(
                (title in page) == (first in page)
                for title, first in (("SPELLS", "Sleep"), ("ABILITIES", "Lore"))
            )
            assert "NOTES" not in page or "More." in page


def test_the_portrait_is_printed_as_it_is_framed(drawn):
    picture = QImage(40, 20, QImage.Format.Format_RGB32)
    picture.fill(0)
    for x, y in ((x, y) for x in range(20, 40) for y in range(20)):
        picture.setPixel(x, y, 0xFFFFFF)
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    picture.save(buffer, "PNG")
    sheets = [iapheia(portrait=buffer.data().data(), portrait_frame=(x, 0, 100)) for x in (0, 100)]
    shown = [renderer._portrait(sheet) for sheet in sheets]
    assert [(each.width(), each.pixelColor(10, 10).value()) for each in shown] == [
        (20, 0),
        (20, 255),
    ]
    assert [len(page["/Resources"]["/XObject"]) for page in pdf("sheet", *sheets)] == [1, 1]


def test_the_rules_page_has_the_shared_house_rules_that_matter():
    (plain,), (magic,) = pages("rules", mettle()), pages("rules", wizard(), wizard(magic_dice=0))
    assert ("only a reminder" in plain, "Magic Die" in plain) == (True, False)
    assert "a harder target on attacks and checks" in magic
    assert "returns on 2 or less" in magic


def test_a_rule_system_prints_its_own_fields_of_the_same_names(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "namesake", Namesakes())
    monkeypatch.setitem(PRESENTERS, "namesake", HitPointsPresenter())
    (text,), *_ = (pages(kind, NAMESAKE) for kind in ("sheet", "extras", "blank", "rules"))
    for words in (
        "LEVEL adept",
        "Coins 41",
        "Rowing, Dice",
        "Haggling 4",
        "Only the one",
        "Rope burn",
    ):
        assert words in text


def test_the_legend_has_only_the_marks_that_the_rules_use():
    assert "+ stable" in pages("sheet", iapheia())[0]
    (page,) = pages("sheet", mettle())
    assert "X damage" in page
    assert "stable" not in page
