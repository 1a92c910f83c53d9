"""A dungeon while it is being designed, in the words that its file will use."""

from dataclasses import dataclass, field

LEAST_VIGILANCE, MOST_VIGILANCE = 25, 80


@dataclass
class Room:
    name: str
    width: int  # in feet
    depth: int
    light: str
    terrain: str
    notes: str


@dataclass
class Corridor:
    start: str
    end: str
    length: int
    door: str
    light: str
    terrain: str
    name: str = ""


@dataclass
class Guard:
    name: str
    rooms: list[str]  # its post, or its round
    vigilance: int
    alertness: str = "normal"
    count: int = 1
    lantern: bool = False


@dataclass
class Hazard:
    name: str
    room: str
    difficulty: int
    feet: int


@dataclass
class Mission:
    task: str
    room: str
    hook: str
    minutes: int = 0
    mark: Guard | None = None
    ac: int = 10  # these two are the mark's, and matter only if it is to be taken out
    hp: int = 2


@dataclass
class Floor:
    rooms: dict[str, Room]  # the outside comes first
    corridors: list[Corridor]
    heart: str

    @property
    def outside(self) -> str:
        return next(iter(self.rooms))

    @property
    def inside(self) -> list[str]:
        return list(self.rooms)[1:]

    def beside(self, room: str) -> list[str]:
        """The rooms indoors that an ordinary way leads to."""
        ways = [(way.start, way.end) for way in self.corridors if way.door != "secret"]
        others = [end if start == room else start for start, end in ways if room in (start, end)]
        return [other for other in others if other != self.outside]


@dataclass
class Draft:
    title: str
    floor: Floor
    mission: Mission
    guards: list[Guard] = field(default_factory=list)
    hazards: list[Hazard] = field(default_factory=list)
    keenness: int = 0  # added to everyone's Vigilance

    @property
    def everyone(self) -> list[Guard]:
        return [*self.guards, *filter(None, [self.mission.mark])]

    def vigilance_of(self, guard: Guard) -> int:
        return max(LEAST_VIGILANCE, min(guard.vigilance + self.keenness, MOST_VIGILANCE))
