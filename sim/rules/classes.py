"""What a sneaker's class gives it."""

ADDS_LEVEL = frozenset({"thief", "rogue", "trickster", "assassin"})
TRAINED = ADDS_LEVEL | {"ranger"}

_MOVE_SILENTLY = (20, 25, 30, 35, 40, 45, 55, 65, 75, 85, 95)
_PICK_LOCKS = (15, 20, 25, 30, 35, 45, 55, 65, 75, 85, 95)


def move_silently(calling: str, level: int) -> int:
    return _thief_skill(_MOVE_SILENTLY, calling, level)


def pick_locks(calling: str, level: int) -> int:
    return _thief_skill(_PICK_LOCKS, calling, level)


def _thief_skill(by_level: tuple[int, ...], calling: str, level: int) -> int:
    if calling not in ADDS_LEVEL or level < 1:
        return 0
    return by_level[min(level, len(by_level)) - 1]
