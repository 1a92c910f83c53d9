"""Places connected rooms by beam search, judging each spot by a sketch of its corridors."""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from typing import NamedTuple

from sim.maps.boxes import LANDSCAPE, Box, Cell, Size, lanes
from sim.maps.layout.survey import Neighbours, placing_order

# What each blemish costs, against one cell of corridor too many.
BEND = 3.0
TOO_SHORT = 4.0  # for each cell
STRETCHED_DOORWAY = 4.0
CROSSING = 12.0
OFF_COURSE = 3.0  # for a corridor at right angles to its rough bearing
OFF_CENTRE = 0.15
SPRAWL = 0.15

BATCH = 8  # rooms placed before the search settles on its best draft
ANCHORS = 4  # placed neighbours that have a say in where a room goes
CHECKS = 60  # corridors sketched for each draft, before the best so far will do
BLOCK = 16  # cells along each side of a block of the spatial index
GOLDEN_ANGLE = 2.39996
CORRIDOR = -1

Piece = tuple[Box, int]  # a room and its number, or a straight stretch of CORRIDOR


class Placement(NamedTuple):
    """One way to place the rooms that are not yet settled."""

    cost: float
    boxes: dict[int, Box]
    pieces: tuple[Piece, ...]
    extent: Box


class Anchor(NamedTuple):
    """A placed neighbour of the room being placed."""

    room: int
    box: Box
    length: int
    bearing: complex


class Placer:
    def __init__(
        self, sizes: Sequence[Size], neighbours: Neighbours, rough: Sequence[complex], beam: int
    ) -> None:
        self.sizes, self.neighbours, self.rough, self.beam = sizes, neighbours, rough, beam
        self.settled: dict[int, Box] = {}
        self.blocks: defaultdict[Cell, list[Piece]] = defaultdict(list)

    def place(self, first: int) -> list[Box]:
        """A box for every room. Two touch only where a doorway joins them."""
        box = Box(0, 0, *self.sizes[first])
        drafts = [Placement(0, {first: box}, ((box, first),), box)]
        for chain in placing_order(first, self.neighbours):
            for room, reach in zip(chain[1:], self._reaches(chain), strict=True):
                if room not in self.settled and room not in drafts[0].boxes:
                    drafts = list(islice(self._extend(drafts, room, chain[-1], reach), self.beam))
                if len(drafts[0].boxes) >= 3 * BATCH:
                    drafts = [self._settle(drafts[0])]
            if len(drafts[0].boxes) >= BATCH and len(self.sizes) > 3 * BATCH:
                drafts = [self._settle(drafts[0])]
        self._settle(drafts[0])
        return [self.settled[room] for room in range(len(self.sizes))]

    def _reaches(self, chain: list[int]) -> list[int]:
        """How far from the chain's last room each of the others can be, and still get there."""
        reaches, reach = [0], 0
        for after, room in pairwise(reversed(chain[1:])):
            reach += self.neighbours[room][after]
            reaches.append(reach)
            reach += max(self.sizes[room])
        return reaches[::-1]

    def _settle(self, draft: Placement) -> Placement:
        self.settled |= draft.boxes
        for piece in draft.pieces:
            for block in _blocks(piece[0]):
                self.blocks[block].append(piece)
        return Placement(0, {}, (), draft.extent)

    def _extend(
        self, drafts: list[Placement], room: int, goal: int, reach: int
    ) -> Iterator[Placement]:
        """Every way to add a room, best first. Dear checks wait until a spot leads the queue."""
        queue: list[tuple[float, int, Placement, list[Anchor], int | Box | Placement]] = []
        ticket = count()
        for draft in drafts:
            heappush(queue, (draft.cost, next(ticket), draft, self._anchors(draft, room), 0))
        checks, fitted = CHECKS * self.beam, False
        while checks > 0 or not fitted:
            promise, _, draft, anchors, item = heappop(queue)
            if isinstance(item, Placement):
                yield item
            elif isinstance(item, Box):
                checks -= len(anchors)
                if added := self._add(draft, room, item, anchors):
                    fitted = True
                    clashes, longer = added
                    heappush(queue, (promise + clashes, next(ticket), draft, anchors, longer))
            else:
                target = draft.boxes.get(goal) or self.settled.get(goal)
                for box in _spots(self.sizes[room], anchors, item, room):
                    cost = draft.cost + _strain(box, anchors) + _sprawl(draft.extent, box)
                    cost += max(0, box.distance(target) - reach) if target else 0
                    heappush(queue, (cost, next(ticket), draft, anchors, box))
                further = draft.cost + CROSSING / 2 + 2 * _slack(item + 1)
                heappush(queue, (further, next(ticket), draft, anchors, item + 1))
        yield from (entry[-1] for entry in sorted(queue) if isinstance(entry[-1], Placement))

    def _anchors(self, draft: Placement, room: int) -> list[Anchor]:
        anchors = []
        for other, length in self.neighbours[room].items():
            if box := draft.boxes.get(other) or self.settled.get(other):
                step = self.rough[room] - self.rough[other]
                anchors.append(Anchor(other, box, length, step / (abs(step) or 1)))
        return anchors[:ANCHORS]

    def _add(
        self, draft: Placement, room: int, box: Box, anchors: list[Anchor]
    ) -> tuple[float, Placement] | None:
        """What the room and its corridors run into, and the new draft. None if it cannot fit."""
        crossings = 0.0
        for other, owner in self._touching(draft, box):
            overlaps = max(box.gaps(other)) < 0
            if owner == CORRIDOR:
                crossings += 1.5 if overlaps else 0.3
            elif overlaps or self.neighbours[room].get(owner) != 0:
                return None
        draft = draft._replace(pieces=(*draft.pieces, (box, room)))
        for anchor in anchors:
            met, stretches = min(
                (self._crossings(draft, sketch, (room, anchor.room)), sketch)
                for sketch in _sketches(box, anchor.box)
            )
            crossings += met
            draft = draft._replace(pieces=draft.pieces + tuple((s, CORRIDOR) for s in stretches))
        cost = draft.cost + _strain(box, anchors) + _sprawl(draft.extent, box)
        cost += CROSSING * crossings
        longer = Placement(cost, draft.boxes | {room: box}, draft.pieces, draft.extent.joined(box))
        return CROSSING * crossings, longer

    def _crossings(self, draft: Placement, sketch: list[Box], ends: tuple[int, int]) -> float:
        if sum(stretch.width + stretch.height for stretch in sketch) > 4 * BLOCK:
            return 2  # too long to be worth checking
        met = sum(
            1 if max(stretch.gaps(other)) < 0 else 0.15
            for stretch in sketch
            for other, owner in self._touching(draft, stretch)
            if owner not in ends
        )
        return min(met, 2)

    def _touching(self, draft: Placement, box: Box) -> list[Piece]:
        left, top, right, bottom = box
        near = dict.fromkeys(
            piece
            for pieces in (draft.pieces, *(self.blocks.get(block, ()) for block in _blocks(box)))
            for piece in pieces
            if (at := piece[0])[0] <= right and at[2] >= left and at[1] <= bottom and at[3] >= top
        )
        return list(near)


def _blocks(box: Box) -> list[Cell]:
    return [
        (x, y)
        for x in range(box.left // BLOCK, box.right // BLOCK + 1)
        for y in range(box.top // BLOCK, box.bottom // BLOCK + 1)
    ]


def _slack(ring: int) -> int:
    return int(2 * 1.4**ring) - 1 if ring else 0


def _spots(size: Size, anchors: list[Anchor], ring: int, room: int) -> list[Box]:
    """Spots at the true distance from a neighbour or, in the later rings, further and further."""
    width, height = size
    slack = _slack(ring)
    corners: list[Cell] = []
    if ring < 4:
        columns = [x for a in anchors for x in _abreast(a.box.left, a.box.right, width, a.length)]
        rows = [y for a in anchors for y in _abreast(a.box.top, a.box.bottom, height, a.length)]
        xs = [x for a in anchors for x in _apart(a.box.left, a.box.right, width, a.length + slack)]
        ys = [y for a in anchors for y in _apart(a.box.top, a.box.bottom, height, a.length + slack)]
        corners += [(x, y) for x in xs for y in rows] + [(x, y) for x in columns for y in ys]
        if len(anchors) > 1:
            corners += [(x, y) for x in xs for y in ys]
    if ring:
        box, length = anchors[0].box, anchors[0].length
        radius = (max(box.width, box.height) + max(size)) / 2 + length + slack
        middle = complex(box.left + box.right - width, box.top + box.bottom - height) / 2
        around = (middle + rect(radius, GOLDEN_ANGLE * (room + turn)) for turn in range(8))
        corners += [(round(point.real), round(point.imag)) for point in around]
    return [Box(x, y, x + width, y + height) for x, y in dict.fromkeys(corners)]


def _apart(low: int, high: int, size: int, gap: int) -> tuple[int, int]:
    return high + gap, low - gap - size


def _abreast(low: int, high: int, size: int, length: int) -> tuple[int, ...]:
    """Centred on a wall or flush with an end of it; for a doorway, overhanging an end too."""
    flush = (low + (high - low) // 2 - size // 2, low, high - size)
    return flush if length else (*flush, low - size + 1, high - 1)


def _strain(box: Box, anchors: list[Anchor]) -> float:
    """How far the ways to a room would be from straight, true to length and on their bearings."""
    cost = 0.0
    for _, other, length, bearing in anchors:
        across, down = box.gaps(other)
        step = complex(box[0] + box[2] - other[0] - other[2], box[1] + box[3] - other[1] - other[3])
        if across >= 0 and down >= 0:
            cost += BEND
            spare = across + down + 1 - length
        else:
            cost += OFF_CENTRE * (abs(step.imag if down < 0 else step.real) // 2)
            spare = max(across, down) - length
        if spare > 0:
            cost += spare + (1 if length else STRETCHED_DOORWAY)
        else:
            cost -= TOO_SHORT * spare
        cost += OFF_COURSE * (1 - (step * bearing.conjugate()).real / (abs(step) or 1))
    return cost


def _sprawl(extent: Box, box: Box) -> float:
    """What the room adds to the size of a landscape page that holds everything."""
    left, top, right, bottom = extent
    width = max(right, box[2]) - min(left, box[0])
    height = max(bottom, box[3]) - min(top, box[1])
    before = max(right - left, LANDSCAPE * (bottom - top))
    return SPRAWL * (max(width, LANDSCAPE * height) - before)


def _sketches(one: Box, other: Box) -> list[list[Box]]:
    """The straight corridor between two rooms, or else the two with one bend."""
    across, down = one.gaps(other)
    if across >= 0 and down >= 0:
        return [_elbow(one, other), _elbow(other, one)]
    if max(across, down) == 0:
        return [[]]
    left, top, right, bottom = Box.around(lanes(one, other)[0])
    if down < 0:
        return [[Box(left + 1, top, right - 1, bottom)]]
    return [[Box(left, top + 1, right, bottom - 1)]]


def _elbow(one: Box, other: Box) -> list[Box]:
    """Across from one room, then up or down to the other."""
    rightwards, downwards = one.left < other.left, one.top < other.top
    x = other.left if rightwards else other.right - 1
    y = one.bottom - 1 if downwards else one.top
    start = (one.right if rightwards else one.left - 1, y)
    end = (x, other.top - 1 if downwards else other.bottom)
    return [Box.around([start, (x, y)]), Box.around([(x, y), end])]
