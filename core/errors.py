"""The one way in which the engine says no."""


class Refusal(Exception):
    """Nothing has changed, and the message says why in one sentence."""
