"""What the connections alone say: roughly where each room lies, and which to place first."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush

import numpy as np

from sim.maps.boxes import LANDSCAPE, Size

Neighbours = Sequence[Mapping[int, int]]  # for each room, the length of the way to each next door

LANDMARKS = 40
LONGEST_UNFOLDED = 60  # cells
FOLD_GAP = 12
LOOP_SEARCH = 150  # rooms to look at before giving up on a loop


def hops_from(room: int, neighbours: Neighbours) -> dict[int, int]:
    """The number of ways to each room that can be reached, nearest first."""
    hops, queue = {room: 0}, [room]
    for here in queue:
        for there in neighbours[here]:
            if there not in hops:
                hops[there] = hops[here] + 1
                queue.append(there)
    return hops


def listed_positions(neighbours: Neighbours) -> list[complex] | None:
    """Each room's column and row, if the rooms are a grid that was typed out row by row."""
    pairs = [(a, b) for a, near in enumerate(neighbours) for b in near if a < b]
    if len(pairs) < len(neighbours) + 2:  # too few loops to tell a grid from chance
        return None
    columns = max(b - a for a, b in pairs)
    points = [complex(room % columns, room // columns) for room in range(len(neighbours))]
    return points if all(points[b] - points[a] in (1, 1j) for a, b in pairs) else None


def rough_positions(sizes: Sequence[Size], neighbours: Neighbours) -> list[complex]:
    """Pivot MDS (Brandes and Pich), turned so that most ways run along the grid."""
    rooms = range(len(neighbours))
    columns, nearest = [], np.full(len(rooms), np.inf)
    for _ in rooms[:LANDMARKS]:
        columns.append(_distances(int(nearest.argmax()), sizes, neighbours))
        nearest = np.minimum(nearest, columns[-1])
    spread = np.square(np.array(columns, dtype=float).T)
    spread -= spread.mean(axis=0)
    spread -= spread.mean(axis=1, keepdims=True)
    x, y = _main_axes(spread)
    points = x + 1j * y
    steps = np.array([points[a] - points[b] for a in rooms for b in neighbours[a]])
    tilt = np.angle(np.round(np.sum(np.exp(4j * np.angle(steps)) * np.abs(steps)), 6) + 1e-9) / 4
    points *= np.exp(-1j * tilt) * np.max(columns) / (max(np.ptp(x), np.ptp(y)) or 1)
    return np.round(_folded(points), 5).tolist()


def _folded(points: np.ndarray) -> np.ndarray:
    """A long, thin map wound to and fro, so that it fits a page."""
    length, pitch = np.ptp(points.real), 1.5 * np.ptp(points.imag) + FOLD_GAP
    rows = round(np.sqrt(length / pitch / LANDSCAPE))
    if rows < 2 or length < LONGEST_UNFOLDED:
        return points
    run = (length + pitch) / rows - pitch
    row, along = np.divmod(points.real - points.real.min(), run + pitch)
    heading = np.where(row % 2, -1, 1)
    middle = row % 2 * run + heading * np.minimum(along, run)
    middle = middle + 1j * (row * pitch + np.maximum(along - run, 0))
    return middle + 1j * points.imag * np.where(along > run, 1j, heading)


def _distances(room: int, sizes: Sequence[Size], neighbours: Neighbours) -> list[float]:
    """How far it is from the middle of one room to the middle of each."""
    found: dict[int, float] = {}
    queue = [(0.0, room)]
    while queue:
        distance, here = heappop(queue)
        if here not in found:
            found[here] = distance
            for there, length in neighbours[here].items():
                if there not in found:
                    heappush(
                        queue, (distance + length + sum(sizes[here] + sizes[there]) / 4, there)
                    )
    return [found[room] for room in range(len(sizes))]


def _main_axes(spread: np.ndarray) -> Iterator[np.ndarray]:
    """By power iteration, since in a symmetrical map LAPACK's choice differs between machines."""
    for seed in (1, 2):
        axis = np.sin(seed * np.arange(1, spread.shape[1] + 1))
        square = spread.T @ spread
        for _ in range(40):
            axis = square @ axis
            axis /= np.linalg.norm(axis) + 1e-9
        along = spread @ axis
        spread = spread - np.outer(along, axis)
        yield along / np.sqrt(np.linalg.norm(along) + 1e-9)


def placing_order(first: int, neighbours: Neighbours) -> Iterator[list[int]]:
    """Chains of rooms to place, which close the tightest loops first and leave dead ends to last.

    Each chain starts at a placed room, and ends at another if it closes a loop.
    """
    rank = {room: rank for rank, room in enumerate(hops_from(first, neighbours))}
    loops = _short_loops(neighbours)
    loops_at: list[list[int]] = [[] for _ in neighbours]
    for number, loop in enumerate(loops):
        for room in loop:
            loops_at[room].append(number)
    missing = [len(loop) for loop in loops]
    dead_ends = _dead_ends(neighbours)
    placed: set[int] = set()
    begun: list[tuple[int, int, int]] = []
    frontier: list[tuple[bool, int, int, int]] = []

    def place(room: int) -> None:
        placed.add(room)
        for number in loops_at[room]:
            missing[number] -= 1
            heappush(begun, (missing[number], len(placed), number))
        for there in neighbours[room]:
            heappush(frontier, (there in dead_ends, rank[there], room, there))

    place(first)
    while len(placed) < len(neighbours):
        if begun:
            chain = _first_gap(loops[heappop(begun)[-1]], placed)
        else:
            chain = list(heappop(frontier)[-2:])
        if fresh := [room for room in chain if room not in placed]:
            yield chain
            for room in fresh:
                place(room)


def _first_gap(loop: list[int], placed: set[int]) -> list[int]:
    """A run of the loop's unplaced rooms, with the placed room at each end."""
    for at, room in enumerate(loop):
        if room not in placed and loop[at - 1] in placed:
            onward = loop[at:] + loop[:at]
            last = next(at for at, room in enumerate(onward) if room in placed)
            return [onward[-1], *onward[: last + 1]]
    return []


def _dead_ends(neighbours: Neighbours) -> set[int]:
    """The rooms that are neither on a loop nor between two."""
    exits = [len(near) for near in neighbours]
    ends = [room for room, count in enumerate(exits) if count == 1]
    for room in ends:
        for there in neighbours[room]:
            exits[there] -= 1
            if exits[there] == 1:
                ends.append(there)
    return set(ends)


def _short_loops(neighbours: Neighbours) -> list[list[int]]:
    """The shortest loop through each way that is on a short one."""
    loops = (_loop(a, b, neighbours) for a, near in enumerate(neighbours) for b in near if a < b)
    return list({frozenset(loop): loop for loop in loops if loop}.values())


def _loop(start: int, end: int, neighbours: Neighbours) -> list[int]:
    came_from, queue = {start: start}, [start]
    for here in queue:
        if here != start and end in neighbours[here]:
            loop = [end, here]
            while loop[-1] != start:
                loop.append(came_from[loop[-1]])
            return loop
        for there in neighbours[here]:
            if len(queue) == LOOP_SEARCH:
                break
            if there not in came_from and there != end:
                came_from[there] = here
                queue.append(there)
    return []
