"""Where a long sheet's pages end: not just after a heading, nor through a short pair of columns."""

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat, QTextFrame

_BREAK = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
_LEAST_ROOM = 70
"""For a heading, the titles of its columns, and a first row."""


def keep_together(document: QTextDocument) -> None:
    """Move to the next page what would start too near the end of one."""
    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel() == 2 and _moved_on(document, block):
            # Qt would lay out only the changed part again, and count too few pages.
            document.setPageSize(document.pageSize())
        block = block.next()


def _moved_on(document: QTextDocument, heading: QTextBlock) -> bool:
    """Put a page break before a heading, or before the columns that hold it, if it needs one."""
    layout, page = document.documentLayout(), document.pageSize().height()
    frame = _outer_frame(document, heading)
    place = layout.frameBoundingRect(frame) if frame else layout.blockBoundingRect(heading)
    wanted = place.height() if frame and place.height() < page / 3 else _LEAST_ROOM
    if page - place.top() % page >= wanted:
        return False
    if frame:
        style = frame.frameFormat()
        style.setPageBreakPolicy(_BREAK)
        frame.setFrameFormat(style)
    else:
        own = heading.blockFormat()
        own.setPageBreakPolicy(_BREAK)
        QTextCursor(heading).setBlockFormat(own)
    return True


def _outer_frame(document: QTextDocument, block: QTextBlock) -> QTextFrame | None:
    frames, at = document.rootFrame().childFrames(), block.position()
    return next(
        (each for each in frames if each.firstPosition() <= at <= each.lastPosition()), None
    )
