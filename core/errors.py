"""The exception by which the engine rejects an action or an input."""


class Refusal(Exception):
    """A rejected action or input. Nothing has changed, and the message tells the user why."""
