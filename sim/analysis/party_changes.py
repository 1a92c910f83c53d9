"""What the players could do differently."""

from collections.abc import Iterator, Sequence

from sim.analysis.changes import Change, Paths, yaml_list
from sim.phrases import listed
from sim.rules.door_kinds import DoorKind
from sim.scenario.scenario import Scenario, SneakerSheet

GEAR = {"elven cloak": "an elven cloak", "elven boots": "elven boots"}
MOST_SINGLED_OUT = 8


def party_changes(scenario: Scenario) -> list[Change]:
    party = _Party(scenario)
    return [*party.orders(), *party.kit(), *party.members()]


def order_for(
    scenario: Scenario, sneakers: Sequence[SneakerSheet], key: str, value: str
) -> list[str]:
    """Said once to the whole party where that serves, and otherwise to each sneaker."""
    told_apart = any(getattr(one.spec, key) is not None for one in sneakers)
    if len(sneakers) == len(scenario.sneakers) and not told_apart:
        return [f"{key}={value}"]
    paths = Paths(scenario)
    return [f"{paths.entry('sneakers', one.name)}.{key}={value}" for one in sneakers]


class _Party:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.sneakers, self.paths = scenario, scenario.sneakers, Paths(scenario)

    def path(self, sneaker: SneakerSheet) -> str:
        return self.paths.entry("sneakers", sneaker.name)

    def order(self, text: str, key: str, value: str) -> Change:
        return Change(text, tuple(order_for(self.scenario, self.sneakers, key, value)), key)

    def orders(self) -> Iterator[Change]:
        orders = [sneaker.orders for sneaker in self.sneakers]
        has_secrets = any(door.kind == DoorKind.SECRET for door in self.scenario.plan.doors)
        if not all(it.hurried for it in orders):
            yield self.order("Hurry", "pace", "hurried")
        if any(it.hurried for it in orders):
            yield self.order("Go at a careful pace", "pace", "careful")
        if has_secrets and not all(it.knows_secrets for it in orders):
            yield self.order("Learn of the secret doors beforehand", "knows_secrets", "yes")
        if any(it.stands for it in orders):
            yield self.order("Flee when Found", "when_found", "flee")
        if not all(it.strikes_blockers for it in orders):
            yield self.order("Strike any sentry who blocks the way", "strike_blockers", "yes")

    def kit(self) -> Iterator[Change]:
        armoured = [one for one in self.sneakers if one.spec.armour]
        for group in _together_and_alone(armoured):
            overrides = tuple(f"{self.path(one)}.armour=no" for one in group)
            yield Change(f"Take the noisy armour off {_names(group)}", overrides, "armour")
        if lit := [one for one in self.sneakers if one.spec.light]:
            overrides = tuple(f"{self.path(one)}.light=no" for one in lit)
            yield Change(f"Put out the light carried by {_names(lit)}", overrides, "carried light")
        for gear, words in GEAR.items():
            if lacking := [one for one in self.sneakers if gear not in one.spec.gear]:
                overrides = tuple(
                    f"{self.path(one)}.gear={yaml_list([*one.spec.gear, gear])}" for one in lacking
                )
                yield Change(f"Give {words} to {_names(lacking)}", overrides, gear)

    def members(self) -> Iterator[Change]:
        """Someone has to stay on the mission."""
        for one in sorted(self.sneakers, key=lambda it: it.spec.mind)[:MOST_SINGLED_OUT]:
            if any(other.on_mission for other in self.sneakers if other is not one):
                yield Change(f"Leave {one.name} behind", (f"{self.path(one)}=null",), one.name)


def _together_and_alone(sneakers: list[SneakerSheet]) -> list[list[SneakerSheet]]:
    alone = [[one] for one in sneakers[:MOST_SINGLED_OUT]]
    return [sneakers, *alone] if len(sneakers) > 1 else alone


def _names(sneakers: Sequence[SneakerSheet]) -> str:
    return listed(one.name for one in sneakers)
