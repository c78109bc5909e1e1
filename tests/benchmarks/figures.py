"""Reporting a figure beside its target."""

import sys

_missed = []


def report(what, value, unit="", at_most=None, at_least=None):
    target = ""
    if at_most is not None or at_least is not None:
        met = value <= at_most if at_least is None else value >= at_least
        bound = f"at most {at_most}" if at_least is None else f"at least {at_least}"
        target = f"({bound}: {'met' if met else 'MISSED'})"
        _missed.extend([] if met else [what])
    print(f"{what:62} {value:9.2f} {unit:4} {target}", flush=True)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def finish():
    sys.exit(1 if _missed else 0)
