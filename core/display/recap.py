"""The recap of an evening as Markdown: what a GM would post to the group."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from woundbox.core import status
from woundbox.core.clock import date_text, span_text
from woundbox.core.display.evening import Evening
from woundbox.core.events import Entry
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.sight import standing_of
from woundbox.core.steps import KeptStep
from woundbox.core.table import Table
from woundbox.core.table_report import escaped
from woundbox.core.text import listed, name_order, number, shortened, signed, tr, trn

_HARMFUL = ("minor", "serious", "grave", "fatal")
_MOST_NAMED = 12
_MOST_TOLD = 4


def recap(table: Table, sheets: Mapping[str, Sheet], evening: Evening, for_gm: bool = False) -> str:
    """Unless it is `for_gm`, it holds only what players may see."""
    story = _Story(table, sheets, evening, for_gm)
    name = escaped(table.called)
    title = tr("{name}: the GM’s recap", name=name) if for_gm else tr("{name}: recap", name=name)
    lines = [f"# {title}", "", _time_covered(table, evening)]
    for heading, items in (
        (tr("Fights"), story.fights()),
        (tr("Wounds and deaths"), story.harm()),
        (tr("Downtime"), story.downtime()),
        (tr("Gains and costs"), story.gains()),
        (tr("The party now"), story.party_now()),
    ):
        if bullets := list(items):
            lines += ["", f"## {heading}", "", *bullets]
    return "\n".join(lines) + "\n"


def _time_covered(table: Table, evening: Evening) -> str:
    start, end = date_text(evening.start), date_text(table.clock)
    if (passed := table.clock - evening.start) <= 0:
        return f"{end}."
    return tr("{start} to {end} ({time}).", start=start, end=end, time=span_text(passed))


class _Story:
    """Reads one evening for one audience."""

    def __init__(
        self, table: Table, sheets: Mapping[str, Sheet], evening: Evening, for_gm: bool
    ) -> None:
        self._sheets, self._for_gm = sheets, for_gm
        self._entries = [entry for entry in evening.entries if for_gm or not entry.secret]
        # Someone who has left is seen as they last were.
        self._standing = {e.who[0]: e.standing for e in table.log if e.who and e.standing}
        self._standing |= {member.id: standing_of(member) for member in table.members}
        party = (m for m in table.members if m.side == "party" and (for_gm or not m.hidden))
        found = (sheets[member.id] for member in party if member.id in sheets)
        self._party = sorted(found, key=lambda sheet: name_order(sheet.called))
        self._away = {member.id for member in table.members if member.away}
        self._is_fighting = bool(table.round)

    def _sees(self, who: str, *standings: str) -> bool:
        return self._for_gm or self._standing.get(who) in ("party", "all", *standings)

    def fights(self) -> Iterator[str]:
        is_wave, is_round = _reader(tr("Wave {n}", n="\0")), _reader(tr("Round {n}", n="\0"))
        waves: list[str] = []
        start, rounds = None, 0
        for entry in (each for each in self._entries if not each.who):
            if is_wave.fullmatch(entry.outcome):
                waves.append(entry.text if self._for_gm else "")  # A title may give a plot away.
            elif found := is_round.fullmatch(entry.text):
                rounds = int(found[1])
            else:
                if start is not None and entry.text == tr("The fight ends"):
                    yield _fight(waves, start, rounds, is_over=True)
                    waves, start, rounds = [], None, 0
                continue
            start = entry.at if start is None else start
        if start is not None:
            yield _fight(waves, start, rounds, is_over=not self._is_fighting)

    def harm(self) -> Iterator[str]:
        """Each hit on the party, and of the others only how it ended."""
        party_ids = {sheet.id for sheet in self._party}
        hits: dict[str, list[tuple[Entry, Entry | None]]] = {}
        for entry, attack in _harm_with_attacks(self._entries):
            hits.setdefault(entry.who[0], []).append((entry, attack))
        others: dict[str, list[str]] = {}
        for who, own in hits.items():
            sheet = self._sheets.get(who)
            name = sheet.called if sheet else own[-1][0].name
            if who in party_ids or self._standing.get(who) == "party":
                yield f"- **{escaped(name)}**"
                yield from (f"  - {line}" for line in self._hits_on(sheet, own))
            elif self._sees(who, "words"):
                fate = _fate(sheet, (entry for entry, _ in own))
                others.setdefault(fate, []).append(escaped(shortened(name)))
        for fate, names in sorted(others.items(), key=lambda pair: pair[0] != tr("dead")):
            names_text = listed(names, _MOST_NAMED)
            yield "- " + tr("Outside the party, {state}: {names}.", state=fate, names=names_text)

    def _hits_on(
        self, sheet: Sheet | None, hits: list[tuple[Entry, Entry | None]]
    ) -> Iterator[str]:
        """Light hits are counted, and the others told."""
        light = [entry for entry, _ in hits if entry.tone == "minor"]
        # A player's own log has been through the filter. The table's has not.
        own_words = {entry.id: entry.text for entry in sheet.log} if sheet else {}
        for entry, attack in (each for each in hits if each[0].tone != "minor"):
            cause = escaped(entry.text if self._for_gm else own_words.get(entry.id, ""))
            if attack and self._sees(attack.who[0], "words", "name"):
                by = tr("by {name}", name=escaped(shortened(attack.actor)))
                cause = ", ".join(filter(None, (cause, by)))
            result = tr("Died") if entry.tone == "fatal" else entry.outcome or tr("Badly hurt")
            result = f"**{escaped(result)}**" if entry.tone == "fatal" else escaped(result)
            yield f"{date_text(entry.at)}: {result}" + (f" ({cause})" if cause else "")
        if light:
            count = trn("{n} lesser hit", "{n} lesser hits", len(light))
            texts = (e.text if self._for_gm else own_words.get(e.id, "") for e in light)
            told = [escaped(text) for text in texts if text]
            yield f"{count} ({'; '.join(told)})" if 0 < len(told) <= _MOST_TOLD else count
        if sheet and not sheet.dead and any(entry.tone == "fatal" for entry, _ in hits):
            yield tr("Alive again")

    def downtime(self) -> Iterator[str]:
        names = {sheet.id: sheet.called for sheet in self._party}
        for entry in self._entries:
            if entry.text == tr("After downtime") and entry.who and entry.who[0] in names:
                yield f"- **{escaped(names[entry.who[0]])}**: {escaped(entry.outcome)}"

    def gains(self) -> Iterator[str]:
        names = {name for entry in self._entries for name in (entry.step, entry.part)}
        for sheet in self._party:
            steps = [step for step in sheet.steps if step.id in names and not step.taken_back_by]
            if gained := ", ".join(_gained(shared_part(sheet), steps)):
                yield f"- **{escaped(sheet.called)}**: {escaped(gained)}"

    def party_now(self) -> Iterator[str]:
        for sheet in self._party:
            presenter, sentences = presenter_of(sheet), []
            state = [presenter.wounds_in_words(sheet).text]
            if not sheet.dead:
                state += [each.name for each in status.conditions(sheet)]
                state += [tr("Away")] * (sheet.id in self._away)
                due = status.outlook(sheet)
                if due and due.short and due.tone in ("serious", "grave"):
                    sentences.append(f"{due.short}.")
                sentences.append(presenter.healed_in(sheet))
            text = " ".join((f"{', '.join(state)}.", *sentences))
            yield f"- **{escaped(sheet.called)}**: {escaped(text)}"


def _reader(template: str) -> re.Pattern[str]:
    """Finds the number in a line of the table's own. The template has a null in its place."""
    return re.compile(re.escape(template).replace("\0", "([0-9]{1,9})"))


def _fight(waves: list[str], start: int, rounds: int, is_over: bool) -> str:
    name = listed([escaped(each) for each in dict.fromkeys(waves) if each]) or tr("A fight")
    facts = [trn("{n} wave", "{n} waves", len(waves))] * (len(waves) > 1)
    facts += [trn("{n} round", "{n} rounds", rounds)] * bool(rounds)
    facts += [tr("not over yet")] * (not is_over)
    return f"- **{name}** ({date_text(start)})" + (f": {', '.join(facts)}" if facts else "")


def _harm_with_attacks(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Entry | None]]:
    """Each line of harm, with the attack that caused it if there was one."""
    for _, step in groupby(entries, lambda entry: entry.step):
        attack = None
        for at, entry in enumerate(step):
            # A blast begins its step. First aid that a hit breaks off names two people as well.
            if entry.actor and (entry.dice or (entry.reversible and not at)):
                attack = entry
            elif _is_harm(entry):
                yield entry, attack if attack and entry.who[0] in attack.who[1:] else None


def _is_harm(entry: Entry) -> bool:
    """A failed roll has such a tone too, but changes nothing and is no timer's doing."""
    if not (entry.who and entry.name and entry.tone in _HARMFUL):
        return False
    by_timer = not entry.dice and (entry.part != entry.step or entry.id.startswith("timer"))
    return entry.reversible or by_timer or entry.tone == "fatal"


def _fate(sheet: Sheet | None, hits: Iterable[Entry]) -> str:
    if sheet:
        words = presenter_of(sheet).wounds_in_words(sheet)
        return tr("hurt, and since healed") if words.tone == "plain" else words.text
    by_tone = (tr("lightly hurt"), tr("wounded"), tr("badly wounded"), tr("dead"))
    return by_tone[max(_HARMFUL.index(hit.tone) for hit in hits)]


def _gained(sheet: Sheet, steps: Iterable[KeptStep]) -> Iterator[str]:
    amounts: Counter[tuple[str, ...]] = Counter()
    added = set()
    for change in (change for step in steps for change in step.changes):
        if isinstance(change.before, int) and isinstance(change.after, int):
            amounts[change.path] += change.after - change.before
        elif change.before is None:
            added.add(change.path)
    if xp := amounts["xp",]:
        yield tr("{n} XP", n=signed(xp))
    if amounts["level",]:
        yield tr("now level {n}", n=number(sheet.level))
    for coin in sheet.coins:
        if amount := amounts["coins", coin.id, "amount"]:
            yield f"{signed(amount)} {coin.name}"
    for scar in sheet.scars:
        if ("scars", scar.id) in added:
            yield tr("a scar ({words})", words=scar.name)
