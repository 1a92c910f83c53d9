"""One run of a scenario, played in Python."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from sim.engine.contacts.fight import close_if_one_sided
from sim.engine.events import Intervened
from sim.engine.party.goals import end_if_over
from sim.engine.policies.sentry import decide_sentry
from sim.engine.policies.sneaker import decide_sneaker
from sim.engine.state.scene import Scene, pair_key, tell
from sim.engine.step import begin_minute, begin_run, finish_minute, play_minute
from sim.planning.choice import planned_arrays
from sim.prepare.arrays import ScenarioArrays, arrays_of
from sim.prepare.scenes import with_state_of
from sim.rules.dice import Purpose, seed_key, stir
from sim.rules.dice import die as hashed_die
from sim.run import snapshot
from sim.run.figures import FigureView, SentryView
from sim.run.forecast import Forecast, forecast_of
from sim.run.interventions import Intervention
from sim.run.orders import Orders, give, give_to_group
from sim.run.questions import Questions
from sim.run.scene import new_scene, scenery_of, with_any_door_lockable
from sim.run.snapshot import Snapshot
from sim.scenario.scenario import Scenario
from sim.systems.answers import Roll


class Die(NamedTuple):
    """One die that the rules call for, by a name that is the same whenever the minute is played."""

    minute: int
    figure: FigureView | None  # whose it is, unless a side rolls it
    purpose: Purpose
    draw: int  # among that figure's dice for that purpose
    sides: int
    against: FigureView | None = None  # the sneaker, for a die that a sentry rolls against each
    key: int | None = None  # tells it from others' dice, whether or not it has a figure
    roll: Roll | None = None  # that it is part of, if it is asked for ahead of the minute


GivenDice = Callable[[Die], int | None]  # the face that a person rolled, or None to have it rolled
# Orders for those of the party who act together, by their numbers in rising order. A group with
# None follows the party's own policy.
GroupOrders = Mapping[tuple[int, ...], Orders | None]


class Run(Questions):
    """One infiltration, played by the minute: run `number` of the batch with that `seed`.

    Unless `record` is off, it tells events. If it is `commanded`, a player leads its `party`, and
    settles each `contact` that it has.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int = 1,
        number: int = 0,
        record: bool = True,
        commanded: bool = False,
    ) -> None:
        self.seed, self.number = int(seed), int(number)  # NumPy's would overflow in the dice
        self._is_commanded, self._arrays = commanded, _arrays_for(scenario, commanded)
        super().__init__(scenario, new_scene(scenario, self._arrays, record))
        if commanded:
            self.party._take_command()
        self._take_up_dice()

    def _take_up_dice(self) -> None:
        begin_run(self._scene, seed_key(self.seed), self.number)

    @property
    def events(self) -> list[tuple[int, Any]]:
        """All that has happened, with the minute of each."""
        return self._scene.events if self._scene.events is not None else []

    def step(
        self, orders: Mapping[Any, Orders] | None = None, dice: GivenDice | None = None
    ) -> list[Any]:
        """Plays a minute, and gives its events. A figure with no orders follows its policy.

        Orders go to figures, or to the `party` as one. If it has orders, `dice` is first asked for
        all that its stealth may need, so that being asked betrays no sentry.
        """
        told, orders, party, lead = len(self.events), orders or {}, self.party, self.party.lead
        with self.next_minute(dice):
            for figure in (*self.sentries, *self.sneakers):
                if figure in orders:
                    self.give(figure, orders[figure])
                elif party not in orders or figure not in party.everyone:
                    self.decide(figure)
                elif figure is lead and party.members:
                    party._give(orders[party])
            if dice and party in orders:
                for member, roll in party._rolls():
                    for draw in range(roll.number):
                        dice(Die(self.minute, member, roll.purpose, draw, roll.sides, roll=roll))
        if party in orders:
            party._regroup(lead)
        return [event for _, event in self.events[told:]]

    def step_groups(self, groups: GroupOrders, dice: GivenDice | None = None) -> list[Any]:
        """Plays a minute in which the party may be split, and gives its events."""
        told = len(self.events)
        with self.next_minute(dice):
            self._give_groups(groups)
        self.party._share_goal()
        return [event for _, event in self.events[told:]]

    def forecast(self, groups: GroupOrders, dice: GivenDice | None = None) -> Forecast:
        """Gives what `step_groups` would bring, up to the rolls to notice. Nothing is changed."""
        copy = self.copy()
        begin_minute(copy._scene)
        copy._give_groups(groups)
        return forecast_of(copy._with(dice))

    def copy(self) -> "Run":
        """Gives a run in the same state and with the same dice, but with no events."""
        commanded = self.party.lead._figure.sheet.is_commanded
        copy = Run(self.scenario, self.seed, self.number, commanded=commanded)
        copy.restore(self.snapshot())
        return copy

    def _give_groups(self, groups: GroupOrders) -> None:
        ordered = {number for group, orders in groups.items() if orders for number in group}
        for sentry in self.sentries:
            self.decide(sentry)
        for sneaker in self.sneakers:
            turn = sneaker._figure.turn
            if sneaker.number in ordered or turn.leader in ordered:
                turn.leader = sneaker.number
            if sneaker.number not in ordered:
                self.decide(sneaker)
        for group, orders in groups.items():
            if orders:
                give_to_group(self._scene, [self._scene.sneakers[it] for it in group], orders)

    def face_of(self, die: Die) -> int:
        """Gives what a die shows, if it is left to the run."""
        key = die.figure._figure.sheet.key if die.key is None and die.figure else die.key
        assert key is not None
        minute_key = stir(self._scene.clock.run_key, die.minute)
        return hashed_die(minute_key, key, die.purpose, die.draw, die.sides)

    @contextmanager
    def next_minute(self, dice: GivenDice | None = None) -> Iterator[None]:
        """Begins a minute, for the block to `decide` or `give` orders in, and then plays it."""
        self._require_unfinished()
        if self.contact.is_open:
            raise ValueError("The party is in a contact. Settle that first.")
        begin_minute(self._scene)
        yield
        finish_minute(self._with(dice))

    def decide(self, figure: FigureView) -> None:
        """Has a figure's own policy give its orders. Sentries should come before sneakers."""
        decide = decide_sentry if isinstance(figure, SentryView) else decide_sneaker
        decide(self._scene, figure._figure)

    def give(self, figure: FigureView, orders: Orders) -> None:
        give(self._scene, figure._figure, orders)

    def finish(self) -> None:
        """Plays to the end, with every figure following its policy."""
        while not self.is_over:
            play_minute(self._scene)

    def apply(self, intervention: Intervention, dice: GivenDice | None = None) -> list[Any]:
        """Carries out an intervention, and gives its events, of which it is itself the first."""
        self._require_unfinished()
        told = len(self.events)
        tell(self._scene, Intervened(intervention))
        intervention.carry_out(self._with(dice))
        close_if_one_sided(self._scene)
        end_if_over(self._scene)
        if self.party.waiting:
            self.party._choose_members(has_moved=False)
        return [event for _, event in self.events[told:]]

    def snapshot(self) -> Snapshot:
        """Gives the whole state, as plain data in the game's own words."""
        return snapshot.take(self.scenario, self._scene)

    def restore(self, state: Snapshot) -> None:
        """Goes to a snapshot, and forgets the events. Raises ValueError if it does not fit."""
        snapshot.restore(self.scenario, self._arrays, self._scene, state)
        self.events.clear()
        self._take_up_dice()

    def as_arrays(self) -> ScenarioArrays:
        """Gives the run as it stands, for the compiled engine to play on with nobody in command."""
        planned, scene = planned_arrays(self.scenario), self._scene
        if planned is not self._arrays:  # a commanded party takes up the plan that it never had
            scene = new_scene(self.scenario, planned, record=False)
            party = Questions(self.scenario, scene).party
            party._take_command()
            snapshot.restore(self.scenario, planned, scene, self.snapshot())
            party._take_up_errands()
        arrays = with_state_of(with_any_door_lockable(planned), scene)
        arrays.sneakers["sheet"]["is_commanded"] = False
        return arrays

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise ValueError("This run is over.")

    def _with(self, dice: GivenDice | None) -> Scene:
        return self._scene._replace(given_dice=self._by_key(dice)) if dice else self._scene

    def _by_key(self, dice: GivenDice) -> Callable[[int, int, int, int], int | None]:
        owners: dict[int, tuple[FigureView | None, FigureView | None]] = {
            pair_key(sentry._figure, sneaker._figure): (sentry, sneaker)
            for sentry in self.sentries
            for sneaker in self.sneakers
        }
        owners |= {it._figure.sheet.key: (it, None) for it in (*self.sentries, *self.sneakers)}

        def given(key: int, purpose: int, draw: int, sides: int) -> int | None:
            figure, against = owners.get(key, (None, None))
            return dice(Die(self.minute, figure, Purpose(purpose), draw, sides, against, key))

        return given

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the scenery, which holds caches and is made again from the scenario."""
        blanks: dict[str, Any] = dict.fromkeys(scenery_of(self.scenario, self._arrays))
        kept = {"seed": self.seed, "number": self.number, "scenario": self.scenario}
        return kept | {"commanded": self._is_commanded, "scene": self._scene._replace(**blanks)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.seed, self.number, scenario = state["seed"], state["number"], state["scenario"]
        self._is_commanded = state["commanded"]
        self._arrays = _arrays_for(scenario, self._is_commanded)
        super().__init__(scenario, state["scene"]._replace(**scenery_of(scenario, self._arrays)))


def _arrays_for(scenario: Scenario, commanded: bool) -> ScenarioArrays:
    """Gives the arrays to play. A commanded party has no use for a plan, and waits for none."""
    return arrays_of(scenario) if commanded else planned_arrays(scenario)
