import pytest

from woundbox.core.clock import date_text, parse_date, parse_span, parse_wait, span_text
from woundbox.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("45", 2700),
        ("+1h 30m", 5400),
        ("1.5 hours", 5400),
        ("2 Days", 172_800),
        ("3 rounds", 18),
        ("1 min 6 s", 66),
        ("1 week", 604_800),
    ],
)
def test_spans_are_read_as_people_type_them(text, seconds):
    assert parse_span(text, 6) == seconds


@pytest.mark.parametrize("text", ["", "soon", "0", "-5", "3 moons", "99999 days", "1,5 h"])
def test_other_spans_are_refused(text):
    with pytest.raises(Refusal, match="time"):
        parse_span(text, 6)


def test_a_countdown_is_rounded_down():
    assert [span_text(n) for n in (59, 3594, 7199, 172_799)] == [
        "59 s",
        "59 min 54 s",
        "1 h 59 min",
        "1 day 23 h",
    ]


@pytest.mark.parametrize("clock", [0, 66, 224_400])
def test_a_date_reads_back(clock):
    assert parse_date(date_text(clock)) == clock


@pytest.mark.parametrize("text", ["Day 0", "Day 1, 24:00", "noon"])
def test_other_dates_are_refused(text):
    with pytest.raises(Refusal, match="not a date"):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("3 weeks", 21 * 24 * 60),
        ("until 16:30", 30),
        ("Until 16:00", 24 * 60),
        ("a month", 30 * 24 * 60),
        ("12", 12),
        ("until 7 next morning", 15 * 60),
        ("until 7am", 15 * 60),
        ("7 pm", 3 * 60),
        ("until 12am", 8 * 60),
        ("till 6:00", 14 * 60),
        ("until morning", 16 * 60),
    ],
)
def test_a_wait_is_a_span_or_lasts_until_a_time_of_day(text, minutes):
    assert parse_wait(text, 6, parse_date("Day 3, 16:00")) == minutes * 60


def test_a_bare_time_of_day_could_mean_either():
    with pytest.raises(Refusal, match="Type 8h 0m, or until 8:00"):
        parse_wait("8:00", 6, 0)
