"""A tournament's files are saved under its name."""

import re
from urllib.parse import quote

import orjson
from fastapi import Response

from fairtable_gateway.tournaments.dependencies import TournamentReader
from fairtable_proto.v1.tournaments_pb2 import GetTournamentRequest

_TYPES = {"csv": "text/csv; charset=utf-8", "json": "application/json", "trf": "text/plain; charset=utf-8"}


async def download(reader: TournamentReader, content: bytes, ending: str) -> Response:
    return Response(content, headers=await saved_as(reader, ending), media_type=_TYPES[ending.rpartition(".")[2]])


async def saved_as(reader: TournamentReader, ending: str) -> dict[str, str]:
    name = orjson.loads(await reader.read(reader.rpc.GetTournament, GetTournamentRequest()))["file_name"]
    return attachment(name, reader.id, ending)


def attachment(name: str, id: str, ending: str) -> dict[str, str]:
    """As RFC 6266 has it: `filename*` for any script, and `filename` for a client that reads only ASCII."""
    plain = name if re.fullmatch("[A-Za-z0-9-]+", name) else id
    encoded = quote(name + ending, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{encoded}"}
