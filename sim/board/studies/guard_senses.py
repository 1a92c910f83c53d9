"""What one guard sees and hears from where it stands."""

from sim.board.edition import Edition
from sim.board.showing.spots import strips
from sim.board.web.feeds import Feed


def send_senses(edition: Edition, feed: Feed, group: str, level: int) -> None:
    scenario = edition.playable()
    for sentry in [it for it in scenario.sentries if it.group == group][:1]:
        sees = scenario.sight.seen_from(sentry.stops[0], 60).squares.tolist()
        feed.send(sees=strips(scenario.plan, sees, level), hears=[])
