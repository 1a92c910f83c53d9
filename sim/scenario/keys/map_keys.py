"""The keys of the map: its rooms, corridors and doors."""

from pydantic import Field

from sim.rules.door_kinds import DoorKind
from sim.scenario import fields as f
from sim.scenario import units
from sim.scenario.fields import KeyGroup, key


class RoomSpec(KeyGroup):
    lone_key = "size"

    size: f.Size | None = key(None, "Both sides, as in 30x40. The default is 30x30.")
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = key(None, "A word, or a list of them.")
    ladder: f.Points | None = key(None, "Replaces the ladder's sum for light and terrain.")
    rock: f.YesNo | None = key(None, "On an imported map: whether this is rock, not floor.")
    notes: f.Text = key("", "For your own use.")


class CorridorSpec(KeyGroup):
    start: f.Where = Field(alias="from")
    end: f.Where = Field(alias="to")
    length: f.Length = key(units.Length(0), "0 makes it a doorway.")
    door: f.DoorWord = key(DoorKind.OPEN, "It stands at the `to` end.")
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = None
    name: f.Text = ""
    notes: f.Text = key("", "For your own use.")


class MapFileSpec(KeyGroup):
    """The top-level keys that say which map to import. They are read before any place is."""

    map: f.Text | None = key(None, "A map file, relative to this one.")
    square: f.Length | None = key(None, "The side of a square.")


class MapSpec(MapFileSpec):
    """The top-level keys of the map."""

    light: f.LightWord | None = key(None, "For every area that names none.")
    terrain: f.TerrainWords | None = key(None, "For every area that names none.")
    rooms: dict[str, RoomSpec] = {}
    corridors: list[CorridorSpec] = []
    doors: dict[str, f.DoorWord] = key({}, "Changes the doors of an imported map, by name.")
