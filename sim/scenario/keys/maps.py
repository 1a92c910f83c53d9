"""The keys of the map: its levels, rooms, corridors, doors, lamps and patches."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from sim.limits import MAX_LEVELS
from sim.phrases import Units
from sim.rules.climbing import is_off_the_ground
from sim.rules.door_kinds import DoorKind
from sim.scenario import fields as f
from sim.scenario import units
from sim.scenario.fields import KeyGroup, key
from sim.scenario.keys import map_fields as m


class RoomSpec(KeyGroup):
    lone_key = "size"

    was: f.Text | None = key(None, "The map file's name for it, if this is a new one.")
    size: f.TypedSize | None = key(None, "Both sides, as in 30x40. The default is 30x30.")
    at: m.MapSquare | None = key(None, 'Its top left square, as in "12,7".')
    level: f.Text | None = key(None, "The default is the level called ground, or else the first.")
    outline: m.MapSquares | None = key(None, "Its corner squares, where it is no rectangle.")
    turned: f.YesNo | None = key(None, "Whether the first number of its size runs north to south.")
    overlooks: f.Wheres | None = key(None, "Places that it sees and hears, as from a gallery.")
    outdoors: f.YesNo | None = key(None, "It is, by default, under the sky or on open ground.")
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = key(None, "A word, or a list of them.")
    ladder: f.Points | None = key(None, "Replaces the ladder's sum for light and terrain.")
    rock: f.YesNo | None = key(None, "Whether this is rock, not floor.")
    notes: f.Text = key("", "For your own use.")


class DoorKeys(KeyGroup):
    door: m.DoorWords | None = key(None, "A word, or two, as in [secret, locked].")
    door_key: f.Text | None = key(None, "The sentry or the room that has its key.", alias="key")
    lock: f.Difficulty | None = key(None, "Added to the chance to pick it, as in -20; or DC 15.")
    forceable: f.YesNo | None = key(None, "Whether it can be forced. The default is yes.")
    creaks: f.YesNo | None = key(None, "Whether opening it makes a noise.")
    climbable: f.YesNo | None = key(None, "Whether a window is a way in.")
    view: f.YesNo | None = key(
        None, "Whether the room behind an upper window overlooks the ground."
    )

    @model_validator(mode="after")
    def _settle_window(self) -> Self:
        """Makes a window that is climbable into the door that it then is."""
        door = self.door or m.DoorSetting(DoorKind.WINDOW)
        if self.climbable and door.kind == DoorKind.WINDOW:
            self.door = m.DoorSetting(DoorKind.OPEN, is_window=True)
        elif self.climbable and door.kind in m.WINDOW_STATES:
            self.door = door._replace(is_window=True)
        elif self.climbable is False and door.is_window:
            self.door = m.DoorSetting(DoorKind.WINDOW)
        elif self.climbable is False and door.kind == DoorKind.FENCE:
            raise ValueError("A fence can always be climbed. For a wall, write door: wall.")
        elif self.climbable and door.kind != DoorKind.FENCE:
            raise ValueError(
                "Only a window is climbable. For a wall that can be climbed, give a corridor"
                " terrain: climb."
            )
        return self


class DoorSpec(DoorKeys):
    lone_key = "door"

    @model_validator(mode="before")
    @classmethod
    def _takes_a_list_of_words(cls, data: Any) -> Any:
        return {"door": data} if isinstance(data, list) else data


class CorridorSpec(DoorKeys):
    start: f.Where = Field(alias="from")
    end: f.Where = Field(alias="to")
    length: f.TypedLength | None = key(None, "0 makes it a doorway. Pinned rooms need none.")
    door: m.DoorWords = key(m.DoorSetting(DoorKind.OPEN), "It stands at the `to` end.")
    side: m.Side | None = key(None, "The wall of `from` that it leaves by.")
    path: m.MapSquares | None = key(None, "The squares where it turns.")
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = None
    name: f.Text = ""
    notes: f.Text = key("", "For your own use.")

    @model_validator(mode="after")
    def _open_window_above(self) -> Self:
        """Takes a window at the end of a climb for a way in."""
        is_climbed_to = is_off_the_ground(self.terrain or 0) and self.climbable is None
        if is_climbed_to and self.door.kind == DoorKind.WINDOW:
            self.door = m.DoorSetting(DoorKind.OPEN, is_window=True)
        return self


class LampSpec(KeyGroup):
    lone_key = "at"

    at: f.Where
    range: f.TypedLength = key(units.Length(30), "It is bright to half this, and dim to the whole.")
    bright: f.TypedLength | None = key(None, "How far it is bright, if that is not half its range.")
    through_walls: f.YesNo = key(False, "It casts no shadows.")
    notes: f.Text = key("", "For your own use.")


class SignSpec(KeyGroup):
    lone_key = "at"

    at: f.Where


class PatchSpec(KeyGroup):
    squares: m.Stretches = Field(description='As in "3,4 to 6,9", or a list of such.')
    light: f.LightWord | None = None
    terrain: f.TerrainWords | None = None
    rock: f.YesNo | None = key(None, "yes fills the squares in, as for a pillar.")
    notes: f.Text = key("", "For your own use.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.light is None and self.terrain is None and self.rock is None:
            raise ValueError("This patch changes nothing. Give it light, terrain or rock.")
        return self


class PictureSpec(KeyGroup):
    lone_key = "file"

    file: f.Text = Field(description="An image, relative to this file.")
    square: m.Pixels | None = key(None, "The side of a square, in pixels.")
    origin: m.Pixel = key((0.0, 0.0), "The pixel at the top left corner of square 0,0.")


class LevelSpec(KeyGroup):
    lone_key = "height"

    height: m.Height | None = key(None, "The default is 10 ft, or 3 m, above the last level.")
    map: f.Text | None = key(None, "A map file for this level.")
    picture: PictureSpec | None = key(None, "Shown under this level. It changes no odds.")
    notes: f.Text = key("", "For your own use.")


class MapFileSpec(KeyGroup):
    """The top-level keys that say which maps to import. They are read before any place is."""

    map: f.Text | None = key(None, "A map file, relative to this one.")
    square: f.TypedLength | None = key(None, "The side of a square.")
    levels: dict[str, LevelSpec] = key({}, "By name, from the bottom up.")

    @field_validator("levels")
    @classmethod
    def _within_the_limit(cls, levels: dict[str, LevelSpec]) -> dict[str, LevelSpec]:
        if len(levels) > MAX_LEVELS:
            raise ValueError(
                f"There are {len(levels):,} levels, past the limit of {MAX_LEVELS}. Keep those"
                " that the sneakers might reach."
            )
        return levels

    @property
    def has_map_files(self) -> bool:
        return bool(self.map) or any(level.map for level in self.levels.values())


class MapSpec(MapFileSpec):
    """The top-level keys of the map."""

    light: f.LightWord | None = key(None, "For every area that names none.")
    terrain: f.TerrainWords | None = key(None, "For every area that names none.")
    units: f.UnitsWord = key(Units.FEET, "feet or metres, for all that Footpad shows.")
    rooms: dict[str, RoomSpec] = {}
    corridors: list[CorridorSpec] = []
    doors: dict[str, DoorSpec] = key({}, "Changes doors, by name.")
    lights: dict[str, LampSpec] = key({}, "Lamps, by name.")
    signs: dict[str, SignSpec] = key({}, "Moves the map file's ways in and stairs, by name.")
    leave_out: m.Names = key([], "Lamps and stairs of the map file to do without, by name.")
    patches: list[PatchSpec] = key([], "Squares with a light or terrain of their own, or of rock.")
    picture: PictureSpec | None = key(None, "Shown under the map. It changes no odds.")
