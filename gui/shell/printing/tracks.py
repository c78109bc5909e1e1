"""Tracks of boxes on paper: wounds, points to spend, and the user's own."""

from collections.abc import Sequence

from woundbox.core.presentation.boxes import BoxTrack, CountedBoxes, Shape
from woundbox.core.presentation.spans import text_of
from woundbox.core.sheet import REFILLS, NamedWound, Refill, Track
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.printing.drawn import BoxGroup, Outline
from woundbox.gui.shell.printing.markup import Html, bold, joined, lines, ruled, small, text

_GROUP = 5
_NUMBERED_FROM = 10
_MOST_BOXES = 250
_MOST_ON_A_CARD = 60
_SIDE, _SMALL_SIDE = 14, 11


def boxes(
    shapes: Sequence[Shape], outline: Outline, thresholds: Sequence[int] = (), side: int = _SIDE
) -> Html:
    """Boxes in groups of five, which wrap like words. Those of a long track are numbered."""
    groups = []
    for start in range(0, len(shapes), _GROUP):
        group = tuple(shapes[start : start + _GROUP])
        before = tuple(at - start for at in thresholds if at and 0 <= at - start < len(group))
        number = start + len(group) if len(shapes) >= _NUMBERED_FROM else 0
        groups.append(BoxGroup(group, outline, side, before, number).html)
    return Html(" ".join(groups))


def points(left: int, most: int) -> Html:
    """Points to spend, such as an ability's uses. Those that are spent are struck out."""
    held: list[Shape] = ["pip"]
    return boxes(held * left + ["spent"] * min(most, most - left), "round", side=_SMALL_SIDE)


def wound_tracks(tracks: Sequence[BoxTrack], named: Sequence[NamedWound], blank: bool) -> Html:
    """Each track between rules of its own, with the player's words for the wounds."""
    words = {each.id: each.name for each in named if not each.healed}
    rows: list[tuple[str, str]] = []
    for track in tracks:
        drawn, captions = _drawn(track, blank), []
        for box in track.boxes() if _has_timers(track) else ():
            timer = text_of(box.caption).rpartition("\n")[2]  # Above it, words may be cut short.
            captions.append(joined([bold(words.pop(box.subject, "")), timer], ": "))
        if any(captions):
            drawn = Html(
                f'<table cellspacing="0"><tr><td style="border:none">{drawn}</td>'
                f'<td style="border:none" valign="middle">{lines(*captions)}</td></tr></table>'
            )
        left = track.count if track.full is not None and not blank else ""
        rows.append((bold(f"{track.label} {left}".strip()), drawn))
    others = [
        tr("{wound} (healed)", wound=each.name) if each.healed else each.name
        for each in named
        if each.name and (each.healed or each.id in words)
    ]
    rows += [(bold(tr("Wounds")), "; ".join(others))] if others else []
    return ruled((("", 13), ("", 87)), rows)


def legend(tracks: Sequence[BoxTrack]) -> str:
    """What the marks mean. Only wounds that are kept one by one can be open or stable."""
    if all(isinstance(track.box, CountedBoxes) for track in tracks):
        return tr("/ light harm, or spent · X damage · † deadly")
    return tr("/ light harm, or spent · X open wound, or damage · + stable · † deadly")


def card_tracks(tracks: Sequence[BoxTrack]) -> Html:
    rows = (
        f'<tr><td valign="middle">{small(shortened(track.label, 16))}&nbsp;</td>'
        f'<td valign="middle">{_drawn(track, blank=False, on_card=True)}</td></tr>'
        for track in tracks
        if track.length
    )
    return Html(f'<table cellspacing="0" cellpadding="0">{"".join(rows)}</table>')


def rows_of_tracks(labels: Sequence[str], tracks: Sequence[BoxTrack]) -> Html:
    """The same boxes on a line for each label, as for several foes of one kind."""
    shown = [track for track in tracks if track.length]
    cells = [_drawn(track, blank=False, on_card=True) for track in shown]
    columns = [
        (shortened(each.label, 16), _GROUP + min(each.length, _MOST_ON_A_CARD)) for each in shown
    ]
    return ruled((("", 8), *columns), ((label, *cells) for label in labels))


def own_track(track: Track) -> Html:
    """One of the user's own tracks, which says whether it counts what is left or what is used."""
    used = min(track.marked, track.size)
    if track.counts == "left":
        count = tr("{n} of {most} left", n=track.size - used, most=track.size)
        drawn = points(track.size - used, track.size)
    else:
        count = tr("{n} of {most} used", n=used, most=track.size)
        shapes: list[Shape] = ["slash" if at < used else "empty" for at in range(track.size)]
        drawn = boxes(shapes, "square", side=_SMALL_SIDE)
    title = joined([bold(track.name), small(joined([count, refilling(track.refills)]))], " ")
    return lines(title, drawn if track.size <= _MOST_BOXES else "")


def refilling(refills: Refill) -> str:
    return "" if refills == "by hand" else tr("refills {when}", when=REFILLS[refills])


def _has_timers(track: BoxTrack) -> bool:
    return 0 < track.row_slots <= 2


def _drawn(track: BoxTrack, blank: bool, on_card: bool = False) -> Html:
    if track.length > (_MOST_ON_A_CARD if on_card else _MOST_BOXES):
        of_length = tr("{n} of {most}", n=track.marked, most=track.length)
        return text(of_length if track.full is None else track.count)
    shown = track.boxes()
    shapes = [box.shape for box in shown]
    is_light = bool(shown) and shown[0].ink == "minor" and not _has_timers(track)
    outline: Outline = "round" if track.is_resource else "dashed" if is_light else "square"
    if blank:  # Nobody knows yet how many boxes it will need.
        spare = 2 if _has_timers(track) else 10 if track.is_resource or track.row_slots else 25
        return boxes(["empty"] * spare, outline)
    if not (on_card or track.row_slots or track.is_resource or "last" in shapes):
        shapes += ["empty"] * (-len(shapes) % _GROUP)  # Room for it to grow.
    return boxes(shapes, outline, track.lines, 9 if on_card else _SIDE)
