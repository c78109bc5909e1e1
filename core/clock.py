"""Game time, in seconds since the midnight that starts day 1."""

import re

from woundbox.core.errors import Refusal
from woundbox.core.text import shortened, tr, trc, trn

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MORNING = 8 * HOUR
LONGEST_SPAN = 3650 * DAY
LAST_MOMENT = 999_999 * DAY - 1

_AMOUNT = r"\s*([0-9]{1,9}(?:\.[0-9]{1,3})?)\s*([^\W\d_]*)\s*(?:,\s)?"
_DATE = r"[^0-9-]*([0-9]{1,6})(?:[,\s]+([0-9]{1,2})[:.]([0-9]{2})(?::([0-9]{2}))?)?"
_TIME_OF_DAY = r"([01]?[0-9]|2[0-3])(?::([0-5][0-9]))? ?([ap]m)?"
_UNITS = {"seconds": 1, "secs": 1, "minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR}
_UNITS |= {"days": DAY, "weeks": 7 * DAY, "months": 30 * DAY}


def time_of_day(clock: int, seconds: bool = True) -> str:
    text = f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
    return f"{text}:{clock % MINUTE:02}" if seconds and clock % MINUTE else text


def date_text(clock: int) -> str:
    return tr("Day {day}, {time}", day=clock // DAY + 1, time=time_of_day(clock))


def span_text(seconds: int) -> str:
    """Write a duration in its two largest units, rounded down so a countdown never overstates."""
    days, rest = divmod(max(0, seconds), DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    if days:
        parts = [trn("{n} day", "{n} days", days), hours and tr("{n} h", n=hours)]
    elif hours:
        parts = [tr("{n} h", n=hours), minutes and tr("{n} min", n=minutes)]
    elif minutes:
        parts = [tr("{n} min", n=minutes), rest and tr("{n} s", n=rest)]
    else:
        parts = [tr("{n} s", n=rest)]
    return " ".join(part for part in parts if isinstance(part, str))


def parse_span(text: str, round_seconds: int) -> int:
    """Read "90", "1h 30m", "2 days" or "3 rounds" as seconds. A bare number is minutes."""
    own = {
        trc("unit of time", "minutes"): MINUTE,
        trc("unit of time", "seconds"): 1,
        trc("unit of time", "hours"): HOUR,
        trc("unit of time", "days"): DAY,
        trc("unit of time", "weeks"): 7 * DAY,
        trc("unit of time", "rounds"): round_seconds,
    }
    # A unit may be abbreviated. English is tried first, so "1h 30m" is the same in any language.
    units = [("minutes", MINUTE), *_UNITS.items(), ("rounds", round_seconds)]
    units += [(name.lower(), size) for name, size in own.items()]
    cleaned = re.sub("^an? ", "1 ", text.strip().lower().removeprefix("+"))
    unreadable = Refusal(
        tr(
            "“{text}” is not a time: try 45 min, 1h 30m, 2 days, 3 rounds or until 8:00.",
            text=shortened(text),
        )
    )
    if re.search(r"(?<![^\W\d])d[0-9]+(\s|$)", cleaned):  # Not 1 day and 4 hours.
        raise Refusal(
            tr("“{text}” has dice in it. Roll them, and type the time.", text=shortened(text))
        )
    position, total = 0, 0.0
    while position < len(cleaned) or not position:
        match = re.compile(_AMOUNT).match(cleaned, position)
        size = match and next((size for name, size in units if name.startswith(match[2])), None)
        if not match or not size:
            raise unreadable
        total += float(match[1]) * size
        position = match.end()
    return checked_span(round(total))


def parse_wait(text: str, round_seconds: int, now: int) -> int:
    """Read how long to wait: a span, "until 8:00" or "until morning"."""
    said = " ".join(text.lower().split())
    until = rf"(?:until|till|{re.escape(tr('until'))}) "
    morning = rf"(?:(?:in |the |next |tomorrow )*morning|{re.escape(tr('morning'))})"
    if re.fullmatch(rf"(?:{until})?{morning}", said):
        return (MORNING - now - 1) % DAY + 1
    found = re.fullmatch(rf"({until})?{_TIME_OF_DAY}(?: {morning})?", said)
    if not (found and (found[1] or found[3] or found[4])):
        return parse_span(said, round_seconds)
    hour, minute = int(found[2]), int(found[3] or 0)
    if found[4]:
        hour = hour % 12 + 12 * (found[4] == "pm")
    elif not found[1]:
        raise Refusal(tr("Type {h}h {m}m, or until {time}.", h=hour, m=minute, time=said))
    return (hour * HOUR + minute * MINUTE - now - 1) % DAY + 1


def parse_date(text: str) -> int:
    """Read a date such as "Day 3, 14:20", as `date_text` writes it, into game time."""
    match = re.fullmatch(_DATE, _day_and_time(text.strip()))
    day, hour, minute, second = (int(part or 0) for part in match.groups()) if match else [0] * 4
    if day < 1 or hour > 23 or minute > 59 or second > 59:
        raise Refusal(tr("“{text}” is not a date: try Day 3, 14:20.", text=shortened(text)))
    return (day - 1) * DAY + hour * HOUR + minute * MINUTE + second


def _day_and_time(text: str) -> str:
    """Extract the day and time from a translated date, which may have them in any order."""
    own = re.escape(tr("Day {day}, {time}", day="\0", time="\1"))
    own = own.replace("\0", "(?P<day>[0-9]+)", 1).replace("\1", "(?P<time>[0-9:.]+)", 1)
    found = re.fullmatch(own, text)
    return f"{found['day']} {found['time']}" if found and found.re.groups == 2 else text


def checked_span(seconds: int) -> int:
    if not 1 <= seconds <= LONGEST_SPAN:
        raise Refusal(tr("A span of time is 1 second to {most}.", most=span_text(LONGEST_SPAN)))
    return seconds
