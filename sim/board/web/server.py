"""Puts routes behind the gate, and serves them on loopback."""

import mimetypes
import os
import secrets
import socket
from collections.abc import Sequence
from pathlib import Path

import jinja2
import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from sim.board.web.gate import LOOPBACK, Gate
from sim.board.web.messages import answer_refusal
from sim.errors import FootpadError

TOKEN_BYTES = 24
PACKAGE = Path(__file__).parents[2]
STATIC = PACKAGE / "board" / "static"
# Pinned, since Python takes types from the Windows registry, and a browser refuses a wrong one.
CONTENT_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(PACKAGE / "board" / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(address: str, file: str) -> Route:
    """Makes the route of a page. Its address is at the top, since it names scripts from there."""
    return Route(address, lambda _: HTMLResponse(_TEMPLATES.get_template(file).render()))


def make_app(
    routes: Sequence[BaseRoute], token: str, port: int, guest_routes: Sequence[BaseRoute] = ()
) -> ASGIApp:
    """Builds the app. Scripts keep their paths in the package, so they can import one another.

    The `guest_routes` have a token of their own, which opens only them and the scripts.
    """
    for suffix, content_type in CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    scripts = [
        Mount("/board/static", StaticFiles(directory=STATIC)),
        Mount("/drawing/static", StaticFiles(directory=PACKAGE / "drawing" / "static")),
    ]
    guest_token = secrets.token_urlsafe(TOKEN_BYTES)
    by_token = {token: routes, guest_token: guest_routes} if guest_routes else {token: routes}
    app = Starlette(
        routes=[Mount(f"/{it}", routes=[*scripts, *own]) for it, own in by_token.items()],
        exception_handlers={FootpadError: answer_refusal},
    )
    app.state.guests_path = f"/{guest_token}/"
    return Gate(app, list(by_token), port)


class LocalServer:
    """A server on loopback. It listens at once, so its address can be opened before `run`."""

    def __init__(
        self, routes: Sequence[BaseRoute], port: int = 0, guest_routes: Sequence[BaseRoute] = ()
    ) -> None:
        try:
            self._socket = socket.create_server((LOOPBACK, port))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
            raise FootpadError(
                f"Port {port} cannot be used: {reason}. Leave out --port to take a free one."
            ) from None
        # Or each small answer would wait 40 ms for the one before it to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(TOKEN_BYTES)
        self.address = f"http://{LOOPBACK}:{port}/{token}/"
        self._server = uvicorn.Server(
            uvicorn.Config(
                make_app(routes, token, port, guest_routes),
                log_level="error",
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=1,
            )
        )

    def run(self) -> None:
        """Serves until Ctrl-C, or `stop` from another thread."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
