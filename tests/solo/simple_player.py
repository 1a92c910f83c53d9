"""A simple player, who goes only by the words on the screen."""

import random
import re

MOST_COMMANDS = 300
# In points of the chance of being Found.
DETOUR = 15  # how much it dislikes going back
WHIM = 8  # the most that it takes against a way for no reason, so that its games differ
PATIENCE = 5  # turns in a row of waiting or backing off


class SimplePlayer:
    """It takes the way that looks safest, and waits or backs off if someone is coming."""

    def __init__(self, session, seed=0):
        self.session, self.waits, self.rng = session, 0, random.Random(seed)

    def play(self):
        """The outcome, as the ending words it."""
        *_, view = self._views()
        ending = re.search(r"Outcome: (\w+)", " ".join(line.text for line in view.lines))
        return ending[1] if ending else "unfinished"

    def _views(self):
        yield (view := self.session.opening())
        for _ in range(MOST_COMMANDS):
            if view.is_over:
                return
            tries = (self.session.apply(command) for command in self._commands(view.turn))
            yield (view := next(it for it in tries if it.turn or it.is_over))

    def _commands(self, turn):
        """In order of liking, since some may be refused."""
        offered = {choice.command: choice.text for choice in turn.choices}
        if "lost" in offered:
            return ["lost"]
        if "surrender" in offered:
            return ["flee", "fight"]
        if turn.is_found:
            return ["leave", "flee", "hide"]
        risks = offered | {str(way.number): way.risk for way in turn.ways}
        best = "goal" if "goal" in offered else self._way_on(turn, offered)
        refuges = {"wait 1": offered.get("wait", "")}
        refuges |= {it: offered[it] for it in ("sneak away", "sneak corner") if it in offered}
        safest = min(refuges, key=lambda it: _danger(refuges[it]))
        is_stirring = re.search("coming|growing|suspicious|searching", " ".join(turn.warnings))
        is_safer = _danger(refuges[safest]) < _danger(risks.get(best, "")) / 2
        if is_stirring and is_safer and self.waits < PATIENCE:
            self.waits += 1
            return [safest, "wait 1"]
        self.waits = 0
        return [best, "explore", "search", "hide"]

    def _way_on(self, turn, offered):
        fresh = [way for way in turn.ways if "unexplored" in way.signs]
        moves = {str(way.number): self._dislike(way) for way in fresh}
        if offered.get("explore", "").startswith("go to"):
            moves["explore"] = _chance_of_found(offered["explore"]) + DETOUR
        return min(moves, key=moves.get, default="explore")

    def _dislike(self, way):
        signs = " ".join(way.signs)
        return (
            _danger(way.risk)
            + 8 * bool(re.search("stirring|searching|footsteps|glow|that way", signs))
            + 6 * bool(re.search("pick|force", way.text))
            + 100 * ("no means" in way.text)
            + 8 * ("hazard" in signs)
            + 4 * ("brightly" in signs)
            - 10 * ("toward your goal" in signs)
            + self.rng.uniform(0, WHIM)
        )


def _danger(risk):
    noticed = re.search(r"noticed [<>]?(\d+)%", risk)
    return _chance_of_found(risk) + (int(noticed[1]) / 4 if noticed else 0)


def _chance_of_found(risk):
    chance = re.search(r"Found [<>]?(\d+)%", risk)
    return int(chance[1]) if chance else 0
