"""Advice's figures and lists, in words."""

from sim.phrases import percent


def points(delta: float) -> str:
    return f"{100 * delta:+.1f}" if round(100 * delta, 1) else "0.0"


def points_between(interval: tuple[float, float]) -> str:
    return " to ".join(map(points, interval))


def with_margin(chance: float, interval: tuple[float, float]) -> str:
    return f"{percent(chance)} (±{max(50 * (interval[1] - interval[0]), 0.1):.1f})"
