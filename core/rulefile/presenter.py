"""How a character of a rule file is shown, and what their sheet and their table offer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundbox.core.actions.edits import SetCounter
from woundbox.core.actions.hazards import EndScene
from woundbox.core.actions.story import ask_for_words
from woundbox.core.play import Action
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.commands import HIT_KEYS, PROCEDURES, REST, Command, OpenPanel
from woundbox.core.presentation.forms import Figure, FormSection, Section
from woundbox.core.presentation.presenter import DOWN, Headline, Presenter, Words
from woundbox.core.presentation.rows import Tile
from woundbox.core.presentation.spans import Span, on_lines
from woundbox.core.rulefile import status, tracks
from woundbox.core.rulefile.actions import RunProcedure
from woundbox.core.rulefile.body import Body
from woundbox.core.rulefile.rulebook import Number, Procedure, Rulebook, key_of
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.rulefile.tiles import Tiles
from woundbox.core.sheet import Hazard, Sheet
from woundbox.core.text import number, shortened, tr

if TYPE_CHECKING:
    from woundbox.core.presentation.page_form import Form

_MOST_BUTTONS = 5
_MOST_FIGURES = 6


class RuleFilePresenter(Presenter[RuleSheet]):
    """Describes one game's sheets as data."""

    hazard_labels = (tr("Dice"), tr("Bonus"))
    form_names = ("hit", "procedure")
    counts_scenes = True

    def __init__(self, book: Rulebook) -> None:
        self._book, self._tiles = book, Tiles()
        self.blurb = book.declared.blurb
        self.hit_title = book.procedures[book.declared.hit].title
        self.headline_name = shortened(book.numbers[book.headline].title, 10)
        points = (each for each in book.numbers.values() if each.has_boxes and not each.is_harm)
        self.points_name = shortened("/".join(each.title for each in points), 20)
        if "night" in book.starts or any(each.group == "Rest" for each in self._buttons()):
            self.rest_section = PROCEDURES
        if rolls := book.shown_rolls:
            self.rolls_title = tr("Rolls")
            if not all(book.procedures[key_of("roll", each.name)].inputs for each in rolls):
                self.one_off_changes = "dice" if book.declared.next_roll == "dice" else "target"

    def headline(self, sheet: RuleSheet) -> Headline:
        body, main = sheet.body(), self._book.numbers[self._book.headline]
        title = [Span(main.title, bold=True)]
        if main.labels:
            title.append(Span(f" {status.amount_text(main, body)}"))
        elif main.in_play and main.most:
            title.append(Span(" " + tr("of {n}", n=number(body.bounds(main)[1]))))
        if main.help:
            title.append(Span(f"\n{shortened(main.help, 80)}", "muted"))
        others = [
            each
            for each in self._book.numbers.values()
            if each is not main and (each.show == "figure" or (each.own_maximum and each.is_harm))
            if body.is_shown(each)
            and (body.value(each.name) or not each.in_play or each.counts_down)
        ]
        figures = on_lines([_figure(each, body)] for each in others[:_MOST_FIGURES])
        why = "\n".join(_explained(each, body) for each in (main, *others))
        return Headline(body.value(main.name), tuple(title), why, tuple(figures))

    def tracks(self, sheet: RuleSheet) -> Sequence[BoxTrack]:
        return tracks.tracks(sheet)

    def wounds_in_words(self, sheet: RuleSheet) -> Words:
        is_down = not sheet.dead and any(each.declared.unable for each in sheet.body().holding())
        return DOWN if is_down else super().wounds_in_words(sheet)

    def box_commands(self, sheet: RuleSheet, track: str, box: Box) -> Sequence[Command]:
        if each := self._book.numbers.get(track):
            (least, most), upto = sheet.body().bounds(each), int(box.key) + 1
            value = most - upto if each.counts_down and each.show != "points" else least + upto
            by_hand = SetCounter(sheet.id, ("numbers", track), value)
            tip = tr("Exactly that number, with no roll and no death.")
            return [Command("set", tr("Set by hand up to here"), by_hand, tip)]
        if not (box.subject and box.run):
            return []
        # A procedure that only asks which row is meant is offered on that row's slots.
        about_it = (
            Command(
                f"do:{p.key}", p.title, RunProcedure(sheet.id, p.key, {p.inputs[0].name: track})
            )
            for p in self._buttons()
            if len(p.inputs) == 1 and track in p.inputs[0].choices and p.inputs[0].kind == "choice"
        )
        describe = Command("describe", tr("Describe it…"), ask_for_words(sheet, box.subject))
        return [describe, *about_it, Command("clear", tr("Clear"), box.run)]

    def commands(self, sheet: RuleSheet) -> Sequence[Command]:
        commands = [_command(sheet.id, each) for each in self._buttons()]
        for extra in [each for each in commands if not each.group][_MOST_BUTTONS:]:
            commands[commands.index(extra)] = replace(extra, group=tr("More"))
        tables = (self._book.procedures.get(key_of("table", name)) for name in self._book.tables)
        for table in filter(None, tables):
            titled = replace(table, title=tr("Roll on {table}", table=table.title))
            commands.append(replace(_command(sheet.id, titled), section=""))
        return commands

    def remedy(self, sheet: RuleSheet) -> Command | None:
        body = sheet.body()
        pressing = (each for each in body.holding() if each.declared.remedy)
        # Once its timer has been stopped, there is nothing more to do about a hazard.
        hazard = next((each for each in pressing if not each.timer or each.name in body.dues), None)
        return _command(sheet.id, sheet.book.procedures[hazard.declared.remedy]) if hazard else None

    def table_remedy(self, watched: Sequence[Sheet]) -> Command | None:
        key = self._book.declared.key  # The table asks each game that is seated.
        ours = (each for each in watched if isinstance(each, RuleSheet) and each.rules == key)
        for sheet in (each for each in ours if not each.dead):
            if (found := self.remedy(sheet)) and isinstance(found.run, Action):
                return replace(found, label=f"{shortened(sheet.called, 18)}: {found.label}")
        return None

    def table_commands(self) -> Sequence[Command]:
        game = self._book.declared
        hit = OpenPanel(game.hit, rules=game.key)
        others = (
            Command(
                f"all:{game.key}:{each.key}",
                tr("{action}, for the selected…", action=each.title),
                OpenPanel(each.key, rules=game.key),
                each.help,
                group=game.name,
            )
            for each in self._buttons()
        )
        return [
            Command("blast", tr("Hit selected…"), hit, "", "rows", keys=HIT_KEYS, short=tr("Hit…")),
            *others,
            Command("end_scene_all", tr("End Scene"), EndScene(None)),
        ]

    def hazard_helps(self, hazard: Hazard) -> bool:
        is_bonus = min(hazard.dice, hazard.target) >= 0 and max(hazard.dice, hazard.target) > 0
        return is_bonus and not hazard.kind

    def roll_tiles(self, sheet: RuleSheet) -> Sequence[Tile]:
        return self._tiles.of(sheet)

    def fill_form(self, form: "Form[RuleSheet]", panel: OpenPanel) -> Action:
        from woundbox.core.rulefile.forms import fill

        return fill(form, str(panel.arguments[0]) if panel.arguments else self._book.declared.hit)

    def sections(self, sheet: RuleSheet) -> Sequence[Sequence[Section]]:
        body, book = sheet.body(), self._book
        stored = [each for each in book.numbers.values() if not each.formula]
        fixed = tuple(f"numbers.{each.name}" for each in stored if not each.in_play)
        now = tuple(
            f"numbers.{each.name}" for each in stored if each.in_play and each.show != "hidden"
        )
        figures = tuple(
            Figure(name, each.title, body.reckoning(each))
            for name, each in book.numbers.items()
            if (each.formula or book.changers[name]) and each.show != "hidden"
        )
        found = [FormSection(tr("Numbers"), fixed, 3, figures), FormSection(tr("Now"), now)]
        return [[each for each in found if each.paths or each.figures]]

    def _buttons(self) -> list[Procedure]:
        hit, procedures = self._book.declared.hit, self._book.procedures.values()
        return [each for each in procedures if each.has_button and each.key != hit]


def _command(who: str, procedure: Procedure) -> Command:
    key, group = f"do:{procedure.key}", REST if procedure.group == "Rest" else procedure.group
    if procedure.inputs:
        panel = OpenPanel("procedure", (procedure.key,))
        return Command(key, f"{procedure.title}…", panel, procedure.help, PROCEDURES, group=group)
    action = RunProcedure(who, procedure.key)
    return Command(key, procedure.title, action, procedure.help, PROCEDURES, group=group)


def _figure(each: Number, body: Body) -> Span:
    is_harmed = each.is_harm and body.harm_of(each) > 0
    amount = status.amount_text(each, body) if is_harmed else each.in_words(body.value(each.name))
    return Span(f"{shortened(each.title, 20)} {amount}", each.tone if is_harmed else "muted", True)


def _explained(each: Number, body: Body) -> str:
    why = ""
    if not each.in_play:
        why = body.reckoning(each).why
    elif each.own_maximum:
        most = body.reckoning(body.book.numbers[each.own_maximum])
        full = most.why if len(most.parts) > 1 else tr("{n} when full", n=most.value)
        why = tr("{full} − {n} lost", full=full, n=body.harm_of(each))
    return f"{each.title} {status.amount_text(each, body)}" + (f": {why}." if why else ".")
