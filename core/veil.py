"""The filter between an action and a player: their log, their kept steps and their window."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import msgspec
from msgspec.structs import asdict, replace

from woundbox.core.dice.source import Called, Die
from woundbox.core.events import Event
from woundbox.core.masking import (
    SOMEONE,
    forms_of,
    masked,
    others_in,
    renamed,
    stand_ins,
    without_numbers,
)
from woundbox.core.play import Action, Play, Share
from woundbox.core.records import plain
from woundbox.core.sheet import Sheet
from woundbox.core.sight import Sight, is_players, sight_now, standing_of
from woundbox.core.table import Member, Prompt
from woundbox.core.text import shortened, tr

_READ_BY_RULES = ("who", "type", "kind", "stat")
"""The texts in a kept action that must stay as they are, for it to be judged alike again."""


class Veil:
    """What players may learn of one action that has been run. It knows no action by name."""

    def __init__(self, play: Play, action: Action) -> None:
        self._play, self._action = play, action
        self._known_phrases: dict[tuple[str, bool], dict[str, str]] = {}

    @cached_property
    def seats(self) -> dict[str, Member]:
        """Those who have just left are among them."""
        old, new = self._play.world.table, self._play.table
        seats = {member.id: member for member in old.members} if old else {}
        if old and new and new.members is not old.members:
            # Whoever goes Away is seen to go.
            seats |= {
                m.id: replace(m, away=False) if m.away and not seats.get(m.id, m).away else m
                for m in new.members
            }
        return seats

    def covers(self, who: str) -> bool:
        """Whether a player may read that sheet."""
        return who in self.seats and is_players(self.seats[who])

    def sight(self, who: str, viewer: str) -> Sight:
        return sight_now(self.seats[who]) if who != viewer and who in self.seats else "all"

    def standing(self, who: str) -> str:
        return standing_of(self.seats[who]) if who in self.seats else ""

    def sheet(self, who: str) -> Sheet | None:
        return self._play.changed.get(who) or self._play.world.sheets.get(who)

    def event(self, key: str, event: Event, viewer: str) -> Event | None:
        """An event as that player is told it; None if they are not."""
        veiled = self._veiled.intersection(event.who) - {viewer}
        if event.secret or (veiled and not event.has_names):
            return None
        if veiled and (event.dice or event.why):
            text = without_numbers(event.text, self._names(event.who))
            dice = self.open_dice(event.dice, viewer)
            # Beside another's attack, the faces would be taken for the attacker's.
            roller = self._sheets([viewer]) if event.who[0] in veiled else []
            text = with_faces(text, dice, *(shortened(each.called) for each in roller))
            event = replace(event, text=text, why="", dice=dice)
        if phrases := self._phrases_for(key, event, viewer):
            text, outcome, why = (
                masked(t, phrases) for t in (event.text, event.outcome, event.why)
            )
            event = replace(event, text=text, outcome=outcome, why=why)
        return event

    def open_dice(self, dice: Sequence[Die], viewer: str) -> tuple[Die, ...]:
        """Of the two sides of a roll, those that were thrown by someone whose numbers are seen."""
        sides = ([d for d in dice if ("opposing" in d.marks) is each] for each in (False, True))
        for side in filter(None, sides):
            rollers = self._rollers.get(tuple(sorted(die.face for die in side)), ())
            if any(self.sight(who, viewer) == "all" for who in rollers):
                return tuple(side)
        return ()

    def is_mentioned(self, who: str) -> bool:
        return who in self._mentioned

    def names_veiled(self, text: str, viewer: str) -> bool:
        """Whether the text names someone whose numbers the player does not see."""
        veiled = self._sheets(who for who in self._involved if self.sight(who, viewer) != "all")
        return any(form in text for sheet in veiled for form in forms_of(sheet.called))

    def bare_words(self, text: str, viewer: str) -> str:
        """A refusal or a roll's purpose, without hidden names or what may be a foe's numbers."""
        if any(self.sight(who, viewer) != "all" for who in self._mentioned):
            text = without_numbers(text, self._names(self._involved))
        return masked(text, self._phrases(viewer))

    def without_names(self, sheet: Sheet) -> Sheet:
        """The sheet with “Someone” in its holds, first aid and hazards."""
        strangers = self._strangers(sheet.id)
        return renamed(sheet, strangers) if strangers else sheet

    def share(self, share: Share) -> Share:
        """What a player's sheet may keep of its share of the action."""
        viewer = share.after.id
        if not self._unseen - {viewer}:
            return share
        cause = self._kept(share.cause, viewer) if isinstance(share.cause, Action) else share.cause
        before, after = map(self.without_names, (share.before, share.after))
        return share._replace(before=before, after=after, cause=cause)

    def prompt(self, prompt: Prompt, action: Action) -> Prompt:
        """A question as its player is asked it."""
        title = masked(prompt.title, self._phrases(prompt.who))
        return replace(prompt, title=title, action=plain(self._kept(action, prompt.who)))

    def _kept(self, action: Action, viewer: str) -> Action:
        hidden = self._unseen - {viewer}
        # A name that the action only points at is in a reference, and not in its texts.
        phrases = self._phrases(viewer) if hidden & self._play.consulted else {}
        texts = {name: masked(text, phrases) for name, text in _texts_of(action).items()}
        return renamed(replace(action, **texts), dict.fromkeys(hidden, SOMEONE))

    @cached_property
    def _veiled(self) -> set[str]:
        return {who for who, seat in self.seats.items() if sight_now(seat) != "all"}

    @cached_property
    def _unseen(self) -> set[str]:
        """The hidden who have anything to do with the action."""
        hidden = {who for who, seat in self.seats.items() if sight_now(seat) == "nothing"}
        return hidden and hidden & self._involved

    @cached_property
    def _rollers(self) -> dict[tuple[int, ...], set[str]]:
        """Who threw each set of faces."""
        found: dict[tuple[int, ...], set[str]] = {}
        for need, answer in zip(self._play.dice.needs, self._play.dice.answers, strict=True):
            if isinstance(answer, Called | tuple):
                faces = (answer.total,) if isinstance(answer, Called) else tuple(sorted(answer))
                found.setdefault(faces, set()).add(need.who)
        return found

    @cached_property
    def _mentioned(self) -> set[str]:
        """The members whom the action itself points at."""
        return self.seats.keys() & set(msgspec.json.encode(self._action).decode().split('"'))

    @cached_property
    def _involved(self) -> set[str]:
        return self._mentioned | self._play.consulted

    @cached_property
    def _causes(self) -> dict[str, object]:
        return {share.name: share.cause for share in self._play.shares if share.cause}

    def _strangers(self, viewer: str) -> dict[str, str]:
        """A name that the sheet already holds is no secret, and stays."""
        if not (hidden := self._unseen - {viewer}):
            return {}
        before = self._play.world.sheets.get(viewer)
        known = {other.id for other in others_in(before) if other.name != SOMEONE}
        return {who: SOMEONE for who in hidden if who not in known}

    def _phrases(self, viewer: str, only_mentioned: bool = False) -> dict[str, str]:
        if not self._unseen:
            return {}
        if (key := (viewer, only_mentioned)) not in self._known_phrases:
            hidden = self._unseen - {viewer}
            suspects = hidden & self._mentioned if only_mentioned else hidden
            shown = self._sheets(self._involved - hidden)
            self._known_phrases[key] = stand_ins(self._sheets(sorted(suspects)), shown)
        return self._known_phrases[key]

    def _phrases_for(self, key: str, event: Event, viewer: str) -> dict[str, str]:
        """Only names that the event can hold are looked for: a foe may be called Death."""
        if event.has_names:
            return self._phrases(viewer)
        if (cause := self._causes.get(key.rpartition("-")[0])) is None:
            return self._phrases(viewer, only_mentioned=True)
        phrases = self._phrases(viewer)
        if not (phrases and isinstance(cause, Action)):
            return {}
        texts = [*_texts_of(cause).values(), *(other.name for other in others_in(cause))]
        return phrases if any(masked(text, phrases) != text for text in texts) else {}

    def _sheets(self, ids: Iterable[str]) -> list[Sheet]:
        return [sheet for who in ids if (sheet := self.sheet(who))]

    def _names(self, ids: Iterable[str]) -> set[str]:
        """What may hold digits that are no numbers of a foe's: Guard 2, Model 1911."""
        sheets = self._sheets(ids)
        names = {s.called for s in sheets} | {name for s in sheets for _, name in s.gear_slots()}
        return {form for name in names if name for form in forms_of(name)}


def _texts_of(action: Action) -> dict[str, str]:
    fields = asdict(action).items()
    return {k: text for k, text in fields if isinstance(text, str) and k not in _READ_BY_RULES}


def with_faces(text: str, dice: Sequence[Die], roller: str = "") -> str:
    faces = " ".join(str(die.face) for die in dice)
    if dice and roller:
        return tr("{what} ({name} rolled {faces})", what=text, name=roller, faces=faces)
    return tr("{what} (rolled {faces})", what=text, faces=faces) if dice else text
