"""What is made from the runs that the odds were read from: replays, and the report."""

from sim.board.edition import Edition
from sim.board.studies.live_odds import results_of
from sim.board.studies.warm_up import workers_for
from sim.board.web.feeds import Feed
from sim.report.map_knowledge import other_party
from sim.report.page import render_page
from sim.report.replays import record_replays
from sim.report.study import Study


def send_replays(edition: Edition, feed: Feed) -> None:
    feed.send(answer=record_replays(results_of(edition, feed)))


def report_of(edition: Edition) -> str:
    unheard = Feed(deliver=lambda _: None, is_wanted=lambda: True)
    results = results_of(edition, unheard)
    with workers_for(unheard) as workers:
        return render_page(Study(results, other_party(results, workers)))
