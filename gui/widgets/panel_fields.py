"""Fields that many panels have: real faces, and the other one in an action."""

from collections.abc import Sequence

from woundbox.core.dice.answer_text import read_answers
from woundbox.core.dice.source import Answer
from woundbox.core.fields import NAME_LENGTH
from woundbox.core.play import S
from woundbox.core.sheet import Other
from woundbox.core.text import folded, listed, shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.inputs import LineEdit, TypingBox


class FacesField(LineEdit):
    """The field for the faces of real dice."""

    def __init__(self, example: str = "") -> None:
        super().__init__(tr("Real faces"), example or tr("Real faces, if you rolled"), name="faces")
        tip = tr(
            "The faces of real dice, such as 6 3 2, or their total; for a pool, a count such as"
            " 2 successes. Put / between one roll and the next."
        )
        explain(self, tip + " " + tr("Leave it empty to have the dice rolled."))

    def answers(self) -> list[Answer]:
        return read_answers(self.text())


class OtherPicker(TypingBox):
    """Chooses the other character in an action: someone at the table, or just a name."""

    is_settled = False
    """Dice have been rolled against this one, and a click on another row must not lose them."""

    def __init__(self, handle: SheetHandle[S], label: str, name: str, example: str = "") -> None:
        super().__init__(label, example or tr("Anyone’s name"), name=name)
        self._handle, self.actor = handle, handle.who
        self._others: dict[str, Other] = {}
        self.refill()
        self.setCurrentIndex(-1)
        self.aim_at(handle.suggested)
        handle.suggested = ""

    def refill(self, first: Sequence[Other] = (), they_act: bool = False) -> None:
        """A player's own device cannot act for anyone else who has a sheet."""
        handle = self._handle
        others = [*first, *(sheet.as_other for sheet in handle.tablemates())]
        if they_act and handle.runner.session.by_player:
            others = [each for each in others if each.id not in handle.state.sheets]
        self._others = {other.id: other for other in others}
        self.set_choices({key: shortened(other.name, 60) for key, other in self._others.items()})

    def aim_at(self, who: str) -> None:
        if who in self._others and not self.is_settled:
            self.choose(who)

    def suggest_opponent(self) -> None:
        """Start with the last opponent if they still stand, and remember the next one chosen."""
        if not self.currentText():
            from woundbox.core.display.group import likely_targets

            handle = self._handle
            table = handle.state.table_of(handle.who)
            found = likely_targets(handle.sheet, table, handle.state) if table else []
            ids = [sheet.id for sheet in found if sheet.id in self._others]
            self.aim_at(
                handle.last_opponent if handle.last_opponent in ids else next(iter(ids), "")
            )
        self.currentIndexChanged.connect(self._remember)
        self._remember()

    def _remember(self) -> None:
        self._handle.last_opponent = self.key or self._handle.last_opponent

    @property
    def other(self) -> Other:
        meant = self._meant()
        return meant[0] if len(meant) == 1 else Other.named(self.currentText())

    @property
    def complaint(self) -> str:
        """Why the text cannot be taken as a name; empty if it can."""
        text, meant = self.currentText().strip(), self._meant()
        if len(meant) > 1:
            names = listed([shortened(each.name) for each in meant], 4)
            return tr("“{text}” fits {names}. Choose one.", text=shortened(text), names=names)
        if len(text) > NAME_LENGTH:
            return tr("A name holds {most:,} characters at most.", most=NAME_LENGTH)
        return ""

    def _meant(self) -> list[Other]:
        """Whom the text names, in full or by some of the words of their name."""
        if (key := self.picked) is not None:
            return [self._others[key]]
        me, words = self._handle.sheet.as_other, folded(self.currentText()).split()
        if words == folded(me.name).split():
            return [me]

        def fits(other: Other) -> bool:
            return bool(words) and set(words) <= set(folded(other.name).split())

        # Not oneself: on a lone sheet, “Ilse” may well be another Ilse.
        found = list(filter(fits, self._others.values()))
        return [each for each in found if folded(each.name).split() == words] or found

    @property
    def has_sheet(self) -> bool:
        who, state = self.other.id, self._handle.state
        return who in state.sheets or state.sight(who, self._handle.who) == "nothing"
