"""The page's own words. They are translated on the host, like all that it sends."""

from woundbox.core.dice.source import MARK_WORDS
from woundbox.core.text import tr


def page_words() -> dict[str, str]:
    """The page fills in what is in braces."""
    return {
        "live": tr("Live"),
        "connecting": tr("Connecting…"),
        "reconnecting": tr("Reconnecting…"),
        "closed": tr("Not connected"),
        "notLive": tr("Not connected, so nothing was done."),
        "noHost": tr("Is the GM hosting, and is this device on the same Wi-Fi?"),
        "tryAgain": tr("Try again"),
        "table": tr("Table"),
        "tabs": tr("Tabs"),
        "turnOrder": tr("Turn order"),
        "atTheTable": tr("At the table"),
        "log": tr("Log"),
        "emptyLog": tr("What happens at the table is written here."),
        "watching": tr(
            "This link only watches. To play, scan the code with your character’s name."
        ),
        "you": tr("(you)"),
        "hasTurn": tr("has the turn"),
        "yourTurn": tr("Your turn"),
        "undo": tr("Undo"),
        "undoStep": tr("Undo {step}", step="{step}"),
        "redo": tr("Redo"),
        "undone": tr("Undone"),
        "redone": tr("Redone"),
        "notDone": tr("Not done."),
        "cancel": tr("Cancel"),
        "close": tr("Close"),
        "later": tr("Later"),
        "ok": tr("OK"),
        "less": tr("{field}: less", field="{field}"),
        "more": tr("{field}: more", field="{field}"),
        "count": tr("{n} of {most}", n="{n}", most="{most}"),
        "takeOff": tr("Take off"),
        "faces": tr("Faces"),
        "realDice": tr("Real dice, if you rolled them"),
        "rollForMe": tr("Roll for me"),
        "rollTheRest": tr("Roll the rest"),
        "passed": tr("Passed"),
        "failed": tr("Failed"),
        "answer": tr("Answer"),
        "allOf": tr("All boxes of {track}", track="{label}"),
        "kills": tr("This box kills."),
        "markIt": tr("Mark it"),
        "ownLog": tr("Your last steps"),
        "undoneByGm": tr("The GM has undone this:"),
        "change": tr("Change…"),
        "latest": tr("What just happened"),
        "suchAs": tr("Such as {example}.", example="{example}"),
        **{f"mark:{mark}": text for mark, text in MARK_WORDS.items()},
    }
