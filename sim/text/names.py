"""What a run's numbers stand for: squares, figures, doors and lengths."""

from sim.maps.graph import shortest_way
from sim.maps.lines_of_sight import has_clear_line
from sim.phrases import spelt, the, word_for
from sim.rules.conditions import Light, Terrain
from sim.rules.senses import Sense
from sim.rules.spells import Spell
from sim.scenario.scenario import Scenario, SentrySheet, SneakerSheet
from sim.sentinels import NO_PATH, NOBODY, NOWHERE

_IN_LIGHT = {Light.DARK: "in the dark", Light.DIM: "in dim light", Light.NORMAL: "in normal light"}


class Names:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.length = scenario, scenario.units.length

    def place(self, square: int) -> str:
        if square == NOWHERE:
            return ""
        return self.scenario.plan.area_at(square).prose_name

    def sneaker(self, number: int) -> str:
        return self.scenario.sneakers[number].name

    def sentry(self, number: int) -> str:
        return "the nearest sentry" if number == NOBODY else self.scenario.sentries[number].name

    def bell(self, number: int) -> str:
        return the(self.scenario.bells[number].name)

    def climb(self, square: int) -> str:
        """Names the climb that leads onto a square, as in "the climb from yard to roof"."""
        plan = self.scenario.plan
        if Terrain.CLIMB not in plan.squares[square].terrain:
            return f"the climb over the fence into {self.place(square)}"
        area = plan.area_at(square)
        return (
            f"the climb from {area.name}" if area.unnamed else f"the climb at {self.place(square)}"
        )

    def spell(self, number: int) -> str:
        return word_for(Spell(number))

    def bell_at(self, square: int) -> str:
        bells = (number for number, it in enumerate(self.scenario.bells) if it.square == square)
        return next(map(self.bell, bells), "")

    def key(self, number: int) -> str:
        key = self.scenario.keys[number]
        return f"the key from {self.place(key.square) or self.sentry(key.holder)}"

    def dropped_key(self, number: int) -> str:
        return f"the key that {self.sentry(self.scenario.keys[number].holder)} dropped"

    def light(self, light: int, lit_by: int = NOBODY) -> str:
        """Says in what light something was seen. `lit_by` counts sentries and then sneakers."""
        if lit_by == NOBODY:
            return _IN_LIGHT.get(Light(light), "in bright light")
        sentries = len(self.scenario.sentries)
        bearer = self.sentry(lit_by) if lit_by < sentries else self.sneaker(lit_by - sentries)
        return f"by the {self.light_carried(lit_by)} that {bearer} carries"

    def light_carried(self, lit_by: int) -> str:
        """Names the light that a figure carries, as in "candle"."""
        figures: list[SentrySheet | SneakerSheet] = [
            *self.scenario.sentries,
            *self.scenario.sneakers,
        ]
        return figures[lit_by].spec.light_name

    def how_noticed(self, sense: int, light: int, lit_by: int = NOBODY) -> str:
        """Says how a sneaker was noticed, as in "seen in dim light" or "heard"."""
        if sense == Sense.SEEN:
            return f"seen {self.light(light, lit_by)}"
        return word_for(Sense(sense))

    def from_where(self, feet: int, square: int, sentry_square: int) -> str:
        """Says where a sentry noticed from, as in "from 40 ft away in the gallery"."""
        if feet == 0:
            return "from close by"
        walk, doors = self.walk_and_doors(feet, square, sentry_square)
        if self.place(square) == self.place(sentry_square):
            return f"from {walk} away{doors}"
        return f"from {walk} away in {self.place(sentry_square)}{doors}"

    def distance(self, feet: int, square: int, other: int) -> str:
        """Gives a distance as it counts for noticing, and says so if shut doors add to it."""
        walk, doors = self.walk_and_doors(feet, square, other)
        return f"{walk}{doors} (which counts as {self.length(feet)})" if doors else walk

    def walk_and_doors(self, feet: int, square: int, other: int) -> tuple[str, str]:
        """Splits a distance for noticing into words such as "10 ft" and " through a shut door"."""
        scenario, muffling = self.scenario, self.scenario.rules.door_muffling
        could_be_muffled = 0 < muffling < feet < NO_PATH
        if not could_be_muffled or has_clear_line(scenario.sight.tables, square, other):
            return self.length(feet), ""
        steps = len(shortest_way(scenario.steps.muffled(muffling), square, other)) - 1
        walk = steps * scenario.plan.square_feet
        count = (feet - walk) // muffling
        doors = "a shut door" if count == 1 else f"{spelt(count)} shut doors"
        return self.length(walk), f" through {doors}" if count else ""
