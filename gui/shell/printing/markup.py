"""The pieces of a printed page, in the HTML that QTextDocument lays out.

A `Html` value is ready to use. Any other text is escaped by the function that is given it.
"""

import html
import re
from collections.abc import Iterable, Sequence

from woundbox.core.formatting import Run, formatted

STYLE = """
body { color: #000; }
h1, h2 { margin-top: 0; margin-bottom: 0; }
h2 { margin-top: 9px; margin-bottom: 1px; font-size: medium; text-transform: uppercase; }
p { margin-top: 2px; margin-bottom: 3px; }
p.line { margin-top: 0; margin-bottom: 1px; white-space: pre-wrap; }
th { text-align: left; font-size: 7.5pt; font-weight: 400; }
.small { font-size: 7.5pt; }
.long { font-size: 11pt; }
.aside { font-size: 7.5pt; font-weight: 400; text-transform: none; }
.large { font-size: 14pt; font-weight: 700; }
.figure { font-size: 22pt; font-weight: 700; }
.threshold { font-size: 12pt; font-weight: 700; }
table.ruled, table.boxed { border-collapse: collapse; }
table.ruled td, table.ruled th { border-bottom: 0.5px solid #000; padding: 2px 6px 2px 0; }
table.ruled td { padding-top: 3px; }
table.boxed td { border: 1px solid #000; padding: 3px; }
"""
LONGEST_WORD = 45
"""Anything longer, such as a web address, may have to continue on the next line."""
_LONG_RUN = re.compile(rf"\S{{{LONGEST_WORD + 1},}}")
_LONG_WORD = re.compile(rf"\w{{{LONGEST_WORD + 1},}}")
_BREAK_AFTER = "\\g<0>\u200b"


class Html(str):
    """Text that is already markup."""


NOTHING = Html("&nbsp;")
Columns = Sequence[tuple[str, float]]
"""Each column's title, and its share of the width."""


def text(value: str) -> Html:
    if isinstance(value, Html):
        return value or NOTHING
    return Html(html.escape(_LONG_RUN.sub(_breakable, value)).replace("\n", "<br>")) or NOTHING


def _breakable(run: re.Match[str]) -> str:
    """Let a run with no space end a line after punctuation, or else anywhere in an endless word."""
    parted = re.sub(r"\W", _BREAK_AFTER, run[0])
    return _LONG_WORD.sub(lambda word: re.sub(".{12}", _BREAK_AFTER, word[0]), parted)


def joined(parts: Iterable[str], between: str = " · ") -> Html:
    """The parts that are not empty."""
    return Html(text(between).join(text(part) for part in parts if part))


def lines(*parts: str) -> Html:
    return joined(parts, "\n")


def bold(words: str) -> Html:
    return Html(f"<b>{text(words)}</b>" if words else "")


def small(words: str) -> Html:
    return Html(f'<span class="small">{text(words)}</span>' if words else "")


def paragraph(words: str) -> Html:
    return Html(f"<p>{text(words)}</p>" if words else "")


def heading(title: str, aside: str = "") -> Html:
    after = f'<span class="aside">&nbsp;&nbsp; {text(aside)}</span>' if aside else ""
    return Html(f"<h2>{text(title)}{after}</h2>")


def as_typed(words: str) -> Html:
    """A long text, with its lines and their indentation."""
    return Html("".join(_line(text(line.expandtabs(4))) for line in words.splitlines()))


def with_formatting(words: str) -> Html:
    """A text in the journal's simple formatting."""
    parts = []
    for each in formatted(words.expandtabs(4)):
        body = "".join(map(_run, each.runs)) or NOTHING
        if each.kind == "heading":
            parts.append(_line(f"<b><u>{body}</u></b>", "margin-top:2px"))
        elif each.kind == "bullet":
            parts.append(_line(f"•&nbsp;{body}", "margin-left:15px;text-indent:-11px"))
        else:
            parts.append(_line(body))
    return Html("".join(parts))


def _run(run: Run) -> str:
    body = bold(run.text) if run.bold else text(run.text)
    return f"<i>{body}</i>" if run.italic else body


def _line(body: str, style: str = "") -> str:
    return f'<p class="line" style="{style}">{body}</p>'


def boxed_values(pairs: Sequence[tuple[str, str]], across: int, above: int = 0) -> Html:
    """A small label over a large value, in each cell."""
    cells = [
        f'<td width="{100 / across:.2f}%" align="center">'
        f'<span class="small">{text(label)}</span><br>'
        f'<span class="large">{text(value)}</span></td>'
        for label, value in pairs
    ]
    spare = f'<td width="{100 / across:.2f}%">{NOTHING}</td>'
    cells += [spare] * (-len(cells) % across)
    rows = (f"<tr>{''.join(cells[at : at + across])}</tr>" for at in range(0, len(cells), across))
    table = f'<table class="boxed" width="100%" style="margin-top:{above}px">'
    return Html(f"{table}{''.join(rows)}</table>" if cells else "")


def ruled(columns: Columns, rows: Iterable[Sequence[str]], spare: int = 0) -> Html:
    """A list with spare lines for a pencil. The columns' titles come again on each page."""
    whole = sum(share for _, share in columns)
    widths = [f'width="{100 * share / whole:.2f}%"' for _, share in columns]

    def row(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(widths, cells, strict=True)
        return "<tr>" + "".join(f"<{tag} {w}>{text(cell)}</{tag}>" for w, cell in pairs) + "</tr>"

    titles = [title for title, _ in columns]
    head = f"<thead>{row('th', titles)}</thead>" if any(titles) else ""
    body = "".join(row("td", cells) for cells in (*rows, *[[""] * len(columns)] * spare))
    return Html(f'<table class="ruled" width="100%">{head}{body}</table>' if body else "")


def side_by_side(*cells: tuple[str, int], above: int = 0) -> Html:
    """Columns in one row. Each is some HTML, and its width in percent."""
    parts = (f'<td width="{width}%" valign="top">{body}</td>' for body, width in cells)
    table = f'<table width="100%" cellspacing="0" cellpadding="0" style="margin-top:{above}px">'
    return Html(f"{table}<tr>{''.join(parts)}</tr></table>")
