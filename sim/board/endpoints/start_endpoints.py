"""Choosing a dungeon, or beginning one."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from sim.board import beginnings
from sim.board.showing.form_fields import words_of_the_rules
from sim.board.showing.offers import offers_on, thumbnail
from sim.board.storage.desk import Desk
from sim.board.web.feeds import stream
from sim.board.web.messages import posted, read_body
from sim.generate.themes import themes
from sim.limits import MAX_MAP_BYTES

MOST_FLOORS = 50


class Beginning(BaseModel):
    source: Literal["blank", "example", "draft", "files"] = Field(alias="from")
    names: Annotated[list[str], Field(min_length=1, max_length=MOST_FLOORS)] = [""]


class Wish(BaseModel):
    theme: str
    difficulty: Literal["easy", "normal", "hard"]
    rooms: int


def start_routes(desk: Desk) -> list[Route]:
    def begin(_: Request, beginning: Beginning) -> dict[str, Any]:
        match beginning.source:
            case "blank":
                copy = desk.begin(beginnings.blank())
            case "example":
                copy = beginnings.open_example(desk, beginning.names[0])
            case "draft":
                copy = desk.get(beginning.names[0])
            case "files":
                copy = beginnings.open_files(desk, list(map(desk.folder.file, beginning.names)))
        return {"id": copy.id}

    def generate(_: Request, wish: Wish) -> Response:
        return stream(lambda feed: beginnings.send_generated(desk, feed, **dict(wish)))

    async def upload(request: Request) -> Response:
        name, data = request.query_params.get("name", ""), await read_body(request, MAX_MAP_BYTES)
        return JSONResponse(
            await run_in_threadpool(beginnings.take_upload, desk.folder, name, data)
        )

    def picture_of_example(request: Request) -> Response:
        return Response(thumbnail(request.path_params["name"]), media_type="image/svg+xml")

    def words(_: Request) -> Response:
        kinds = {kind: words_of_the_rules(kind) for kind in ("light", "terrain", "door")}
        return JSONResponse(kinds | {"themes": list(themes())})

    return [
        Route("/offers", lambda _: JSONResponse(offers_on(desk))),
        Route("/thumbnails/{name}", picture_of_example),
        Route("/words", words),
        Route("/uploads", upload, methods=["POST"]),
        posted("/dungeons", Beginning, begin),
        posted("/generate", Wish, generate),
    ]
