"""The editor's addresses. Slow work is done off the event loop, so that the page stays alive."""

from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route

from sim.board.endpoints.dungeon_endpoints import dungeon_routes
from sim.board.endpoints.start_endpoints import start_routes
from sim.board.endpoints.study_endpoints import study_routes
from sim.board.storage.desk import Desk
from sim.board.web.server import page


def editor_routes(desk: Desk, first_page: str = "start") -> list[BaseRoute]:
    return [
        Route("/", lambda _: RedirectResponse(first_page)),
        page("/start", "start.html"),
        page("/edit", "edit.html"),
        *start_routes(desk),
        *dungeon_routes(desk),
        *study_routes(desk),
    ]
