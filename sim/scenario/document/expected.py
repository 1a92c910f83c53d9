"""What the schema expects at each place in a scenario, so that edits need no list of keys."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from sim.scenario.document.tree import Keys, Location
from sim.scenario.fields import KeyGroup
from sim.scenario.schema import ScenarioSpec
from sim.scenario.vocabulary import key_among


class Expected(NamedTuple):
    kind: type  # dict for entries by name, list, a KeyGroup, or the type of a single value
    each: "Expected | None" = None  # what the entries of a dict or a list are

    @property
    def is_group(self) -> bool:
        return issubclass(self.kind, KeyGroup)

    def schema_key(self, key: str) -> str:
        """The schema's spelling of a key. A name, or an unknown key, stays as it is."""
        return key_among(key, _keys_of(self.kind)) or key if self.is_group else key

    def inside(self, key: str | int) -> "Expected":
        if self.each:
            return self.each
        return _keys_of(self.kind).get(self.schema_key(str(key)), UNKNOWN)

    def typed_key(self, keys: Keys, key: str) -> str | None:
        """The user's spelling of a key or a name, if it is there."""
        if not self.is_group or key in keys:
            return keys.find(key, is_name=self.kind is dict)
        meant = self.schema_key(key)
        return next((own for own in keys if self.schema_key(own) == meant), keys.find(key))


UNKNOWN = Expected(object)
SCENARIO = Expected(ScenarioSpec)


def expected_at(path: Location) -> Expected:
    expected = SCENARIO
    for key in path:
        expected = expected.inside(key)
    return expected


@cache
def _keys_of(kind: type) -> dict[str, Expected]:
    if not issubclass(kind, KeyGroup):
        return {}
    return {one.alias or name: _expected(one.annotation) for name, one in kind.model_fields.items()}


def _expected(annotation: Any) -> Expected:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        return _expected(next(part for part in parts if part is not NoneType))
    if origin in (dict, list):
        return Expected(origin, _expected(parts[-1]))
    kind = origin or annotation
    return Expected(kind) if isinstance(kind, type) else UNKNOWN
