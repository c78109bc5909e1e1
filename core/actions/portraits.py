"""Changing a character's portrait."""

from woundbox.core.actions.edits import Edit
from woundbox.core.play import Action, Play
from woundbox.core.records import plain
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr

USUAL_FRAME = Sheet(id="new").portrait_frame


class SetPortrait(Action, frozen=True):
    """Give a character a new picture in the usual frame, or with no bytes, none."""

    who: str
    picture: bytes

    def run(self, play: Play) -> str:
        Edit(self.who, ("portrait",), plain(self.picture)).run(play)
        play.update(play.sheet(self.who), portrait_frame=USUAL_FRAME)
        return tr("Change the portrait") if self.picture else tr("Remove the portrait")
