"""The journal's simple formatting."""

import pytest

from woundbox.core.formatting import Paragraph, Run, formatted


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a **b** c", [Run("a "), Run("b", bold=True), Run(" c")]),
        ("*a*.", [Run("a", italic=True), Run(".")]),
        ("***a***", [Run("a", True, True)]),
        ("**a *b***", [Run("a ", bold=True), Run("b", True, True)]),
        ("un*believ*able", [Run("un"), Run("believ", italic=True), Run("able")]),
        ("*a **b**", [Run("*a "), Run("b", bold=True)]),
    ],
)
def test_stars_give_bold_and_italic(text, runs):
    assert formatted(text) == [Paragraph(tuple(runs))]


@pytest.mark.parametrize(
    "text",
    [
        *("2 * 3 * 4", "2d6*10 or 3d6*10", "**open", "****", "#1", "-3 Health", "*a " * 50_000),
        *("<b>x</b>", "[a](file:///x)", "![a](x.png)", "_a_ `b` \\"),
    ],
    ids=lambda text: text[:20],
)
def test_everything_else_stays_text(text):
    assert formatted(text) == [Paragraph((Run(text),))]


def test_each_line_is_a_paragraph():
    found = [(each.kind, each.text) for each in formatted("# Day\n\n- *a\n- b*\nc")]
    assert found == [
        *(("heading", "Day"), ("text", "")),
        *(("bullet", "*a"), ("bullet", "b*"), ("text", "c")),
    ]
