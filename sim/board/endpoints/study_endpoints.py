"""Asking about a dungeon. A job stops as soon as the dungeon that it is about is edited."""

from collections.abc import Callable
from typing import Annotated

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from sim.board.editing.gesture import GridSquare
from sim.board.edition import Edition
from sim.board.endpoints.dungeon_endpoints import DUNGEON
from sim.board.storage.desk import Desk
from sim.board.studies import suggestions, what_if
from sim.board.studies.guard_senses import send_senses
from sim.board.studies.live_odds import measure_odds
from sim.board.studies.run_pages import report_of, send_replays
from sim.board.web.feeds import Feed, stream
from sim.board.web.messages import posted
from sim.scenario.document.edits import KeyPath

# The report is one file, with its scripts and styles inside it.
REPORT_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Query(BaseModel):
    content: str  # of the edition that the page is showing
    path: Annotated[KeyPath, Field(min_length=1)] = ("",)
    level: int = 0
    at: GridSquare | None = None
    keep: list[str] = []
    target: Annotated[float, Field(ge=0, le=1)] = 0.5


def _what_if(edition: Edition, feed: Feed, query: Query) -> None:
    if query.at:
        what_if.try_square(edition, feed, query.path, query.at)
    else:
        what_if.try_rooms(edition, feed, query.path, query.level)


Job = Callable[[Edition, Feed, Query], None]
JOBS: dict[str, Job] = {
    "odds": lambda edition, feed, _: measure_odds(edition, feed),
    "what-if": _what_if,
    "senses": lambda edition, feed, it: send_senses(edition, feed, str(it.path[-1]), it.level),
    "advice": lambda edition, feed, it: suggestions.send_advice(edition, feed, it.keep),
    "tune": lambda edition, feed, it: suggestions.send_tuning(edition, feed, it.target, it.keep),
    "routes": lambda edition, feed, _: suggestions.send_routes(edition, feed),
    "replays": lambda edition, feed, _: send_replays(edition, feed),
}


def study_routes(desk: Desk) -> list[Route]:
    def streaming(job: Job) -> Callable[[Request, Query], Response]:
        def handle(request: Request, query: Query) -> Response:
            copy = desk.get(request.path_params["id"])
            edition = copy.edition
            return stream(
                lambda feed: job(edition, feed, query),
                is_current=lambda: edition.content == query.content == copy.edition.content,
            )

        return handle

    def report(request: Request) -> Response:
        page = report_of(desk.get(request.path_params["id"]).edition).encode(errors="replace")
        return HTMLResponse(page, headers={"content-security-policy": REPORT_POLICY})

    return [
        Route(DUNGEON + "/report", report),
        *(posted(f"{DUNGEON}/{name}", Query, streaming(job)) for name, job in JOBS.items()),
    ]
