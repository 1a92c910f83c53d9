"""Shares a dungeon's danger out among its sentries, so that no one of them is the whole of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sim.generate.draft import Entry
from sim.generate.stocking import LONGEST_ROUND, Stocker, free_rooms, round_from

FAIR_SHARE = 0.42  # of the first detections, for one sentry
CLOSE_ENOUGH = 0.05
FAR_OFF = 0.2
OUT_OF_SIGHT = 0.4
DULLEST, SHARPEST, RETRAINING = 25, 70, 10  # Vigilance
MOST_SIXTHS_ASLEEP = 4
MOST_AT_A_POST = 4


def top_share(finders: Counter[str]) -> float:
    """Gives the share of the first detections that the busiest sentry makes."""
    return max(finders.values(), default=0) / max(finders.total(), 1)


class Balancer(NamedTuple):
    """Changes a draft a step at a time, by how its last runs went."""

    stocker: Stocker
    has_sharpness: bool  # whether the party's game gives sentries a number to notice with
    numbers_count: bool  # whether the party's aim outlasts being Found, and so may need a fight

    def step(self, finders: Counter[str], walked: list[str], too_easy_by: float) -> None:
        """Slackens the busiest sentry, or stiffens the watch elsewhere, or both."""
        if self.numbers_count and self._recount(finders, too_easy_by):
            return
        is_lopsided = not self.numbers_count and top_share(finders) > FAIR_SHARE
        if too_easy_by < -CLOSE_ENOUGH or (is_lopsided and too_easy_by < FAR_OFF):
            for name, _ in finders.most_common(1 + int(max(-too_easy_by, 0) / FAR_OFF)):
                self._slacken(name, walked)
        if too_easy_by > (-CLOSE_ENOUGH if is_lopsided else CLOSE_ENOUGH):
            for _ in range(1 + (too_easy_by > FAR_OFF)):
                self._stiffen(finders, walked)

    def _slacken(self, name: str, walked: list[str]) -> None:
        """Makes a sentry slacker. A guard who can be no slacker is moved off the party's way."""
        stocker = self.stocker
        if any(self._slacker(name)):
            self._change(name, self._slacker(name))
        elif name in stocker.guards and name not in stocker.draft.kept:
            rooms = [room for room in free_rooms(stocker.draft) if room not in walked]
            if rooms:
                stocker.remove_post(name)
                stocker.add_post(stocker.rng.pick(rooms))

    def _stiffen(self, finders: Counter[str], walked: list[str]) -> None:
        """Rouses a sentry who meets the party now and then, or else puts a new one on its way."""
        stocker, rng = self.stocker, self.stocker.rng
        minor = [it for it in finders if finders[it] < FAIR_SHARE / 2 * finders.total()]
        minor = [name for name in minor if any(self._keener(name))]
        rooms = [room for room in free_rooms(stocker.draft) if room in walked]
        if minor and not (rooms and rng.one_in(len(finders))):
            name = rng.pick(minor)
            self._change(name, self._keener(name))
        elif rooms and not rng.one_in(3):
            stocker.add_post(rng.pick(rooms))
        else:
            stocker.add_patrol(walked)

    def _change(self, name: str, changes: Iterable[Entry]) -> None:
        sentries = self.stocker.draft.sentries
        if offers := list(changes):
            changed = sentries[name] | self.stocker.rng.pick(offers)
            sentries[name] = {key: value for key, value in changed.items() if value}

    def _slacker(self, name: str) -> Iterator[Entry]:
        draft = self.stocker.draft
        sheet = draft.sentries[name]
        if self.has_sharpness and sheet.get("vigilance", 0) - RETRAINING >= DULLEST:
            yield {"vigilance": sheet["vigilance"] - RETRAINING}
        if "alertness" not in sheet and not self.stocker.garrison.is_mindless:
            yield {"alertness": "tired" if "patrol" in sheet else "bored"}
        if "light" in sheet:
            yield {"light": None}
        if name == draft.mark or sheet.get("alertness") == "asleep":
            return
        if "patrol" in sheet and name not in draft.kept:
            rng, floor = self.stocker.rng, draft.floor
            start = rng.pick(room for room in floor.lesser_rooms if floor.beside(room))
            yield {"patrol": round_from(start, floor, LONGEST_ROUND, rng)}
        is_posted = "at" in sheet and "wanders" not in sheet
        if is_posted and (sixths := _sixths_asleep(sheet)) < MOST_SIXTHS_ASLEEP:
            mood = {"alertness": "drowsy"} if sheet.get("alertness") == "busy" else {}
            yield _dozing(min(sixths + 2, MOST_SIXTHS_ASLEEP)) | mood

    def _keener(self, name: str) -> Iterator[Entry]:
        draft = self.stocker.draft
        sheet = draft.sentries[name]
        if self.has_sharpness and sheet.get("vigilance", SHARPEST) + RETRAINING <= SHARPEST:
            yield {"vigilance": sheet["vigilance"] + RETRAINING}
        if name == draft.mark or sheet.get("alertness") == "asleep":
            return
        for key in ("alertness", "facing"):
            if key in sheet:
                yield {key: None}
        if sixths := _sixths_asleep(sheet):
            yield _dozing(max(sixths - 2, 0))

    def _recount(self, finders: Counter[str], too_easy_by: float) -> bool:
        """Adds a guard to a post, or takes one away, if the gap is wide. Says whether it did."""
        if abs(too_easy_by) < FAR_OFF:
            return False
        sentries, more = self.stocker.draft.sentries, 1 if too_easy_by > 0 else -1
        counts = {name: sentries[name].get("count", 1) + more for name in self.stocker.guards}
        names = [name for name, count in counts.items() if 1 <= count <= MOST_AT_A_POST]
        names.sort(key=lambda name: -finders[name])
        for name in names if too_easy_by > OUT_OF_SIGHT else names[:1]:
            self._change(name, [{"count": counts[name] > 1 and counts[name]}])
        return any(finders[name] for name in names)


def _sixths_asleep(sheet: Entry) -> int:
    return int(sheet.get("asleep", "0").split()[0])


def _dozing(sixths: int) -> Entry:
    return {"asleep": sixths and f"{sixths} in 6"}
