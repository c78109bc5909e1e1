"""Refusing formulas that depend on themselves, and procedures that run themselves."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from woundbox.core.rulefile.formulas import Formula
from woundbox.core.rulefile.mistakes import Mistake
from woundbox.core.rulefile.rulebook import Hazard, Number, Procedure, Slots, Step, Table, key_of
from woundbox.core.text import tr

MOST_LINKS = 12
"""In a chain of formulas that use each other, or of procedures that run each other."""


def steps_in(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for branch in step.branches:
            yield from steps_in(branch.steps)


def formulas_in(steps: Iterable[Step]) -> Iterator[Formula]:
    for step in steps_in(steps):
        tests = (branch.test for branch in step.branches)
        found = (step.formula, step.duration and step.duration.amount, *step.arguments.values())
        yield from (each for each in (*found, *tests) if isinstance(each, Formula))


def check_formulas(
    numbers: Mapping[str, Number],
    slots: Mapping[str, Slots],
    hazards: Mapping[str, Hazard],
    lines: Mapping[str, int],
) -> None:
    needs: dict[str, set[str]] = {name: _uses(each.when) for name, each in hazards.items()}
    for name, number in numbers.items():
        needs[f"most {name}"] = _uses(number.most, number.least)
        needs[name] = _uses(number.formula)
        for hazard in (each for each in hazards.values() if name in each.changes):
            needs[name] |= {hazard.name, *(hazard.changes[name].uses - {name})}
        if needs[name] or number.formula:  # Otherwise it is read as it is stored.
            needs[name].add(f"most {name}")
    for name, group in slots.items():
        for question, part in (("free", "holds"), ("worth", "worth")):
            of_rows = {f"{question} {row.key}": _uses(getattr(row, part)) for row in group.rows}
            needs |= of_rows | {f"{question} {name}": set(of_rows)}
    # A key is a name, or a function and a name: "most hp", "free harm 2".
    places = {key: lines[key.split()[:2][-1]] for key in needs}
    _in_order(needs, places)


def check_procedures(
    procedures: Mapping[str, Procedure],
    tables: Mapping[str, Table],
    lines: Mapping[str, int],
) -> frozenset[str]:
    """Returns the keys of those that can kill."""
    runs = {key: set(_run_by(each, tables)) & set(procedures) for key, each in procedures.items()}
    places = {key: lines[f"run {key}"] for key in procedures}
    deadly: set[str] = set()
    for key in _in_order(runs, places):
        if runs[key] & deadly or any(s.verb == "die" for s in steps_in(procedures[key].steps)):
            deadly.add(key)
    return frozenset(deadly)


def _uses(*formulas: Formula | None) -> set[str]:
    return {name for each in formulas if each for name in each.uses}


def _run_by(procedure: Procedure, tables: Mapping[str, Table]) -> Iterator[str]:
    for step in steps_in(procedure.steps):
        if step.verb == "run":
            yield step.target
        elif step.verb == "table":
            yield from (row.procedure for row in tables[step.target].rows)
        elif step.verb in ("clear", "set", "add", "take"):
            yield from (key_of("on_clear", name) for name in step.candidates)


def _in_order(needs: Mapping[str, Collection[str]], lines: Mapping[str, int]) -> list[str]:
    """Each after all that it needs."""
    try:
        order = list(TopologicalSorter({k: sorted(v) for k, v in needs.items()}).static_order())
    except CycleError as error:
        circle: list[str] = error.args[1][::-1]
        cause = tr("These lead to each other in a circle: {names}.", names=" → ".join(circle[:8]))
        raise Mistake(min(lines[key] for key in circle), cause) from None
    links: dict[str, int] = {}
    for key in order:
        links[key] = max((links[each] + 1 for each in needs.get(key, ())), default=0)
        if links[key] > MOST_LINKS:
            cause = tr(
                "“{name}” is at the end of a chain of more than {n}.", name=key, n=MOST_LINKS
            )
            raise Mistake(lines[key], cause)
    return [key for key in order if key in needs]
