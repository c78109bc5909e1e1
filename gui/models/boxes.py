"""The box types, where released rule systems import them from. New code takes them from `core`."""

from woundbox.core.presentation.boxes import Box, BoxTrack, box_name

__all__ = ["Box", "BoxTrack", "box_name"]
