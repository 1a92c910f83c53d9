"""What one guard sees and hears, from its post or anywhere on its round."""

from sim.board.edition import Edition
from sim.board.showing.spots import strips
from sim.board.web.feeds import Feed
from sim.prepare.arrays import arrays_of
from sim.prepare.coverage import coverage_of
from sim.rules.senses import Sense


def send_senses(edition: Edition, feed: Feed, group: str, level: int) -> None:
    scenario = edition.playable()
    groups = [sentry.group for sentry in scenario.sentries]
    if group not in groups:
        return
    number = groups.index(group)
    sentry = scenario.sentries[number]
    loop = arrays_of(scenario).round_of(number).tolist() or sentry.stops[:1]
    coverage = coverage_of(scenario, sentry, loop)
    seen = set(coverage.squares[coverage.in_view].tolist())
    heard = set(coverage.squares[coverage.sense != Sense.UNNOTICED].tolist()) - seen
    feed.send(sees=strips(scenario.plan, seen, level), hears=strips(scenario.plan, heard, level))
