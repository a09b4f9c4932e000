"""What players write to each other. The messages service decides who may do what."""

from typing import Annotated

import orjson
from fastapi import APIRouter, Path, Query, Response

from fairtable_api import chat
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import CHAT_CHANGES, CHAT_MESSAGES, CHAT_REPORTS
from fairtable_proto.v1 import chat_pb2 as pb
from fairtable_proto.v1.review_pb2 import GetCaseRequest
from fairtable_runtime.rpc import ApiError, call

MessageId = Annotated[int, Path(ge=1, le=chat.LARGEST_ID)]
Before = Annotated[int | None, Query(ge=1, le=chat.LARGEST_ID, description="Only the messages before this one.")]
Scope = Annotated[str, Path(description="A tournament's id, or `site`.")]

router = APIRouter(tags=["chat"])


@router.get("/matches/{id}/chat", response_model=chat.Chat)
async def get_table_chat(id: str, player: CurrentPlayer, backends: BackendsDep, before: Before = None) -> Response:
    """For the match's players, before, during and after the game."""
    backends.engine_of(id)
    return await get_chat(id, player, backends, before)


@router.post("/matches/{id}/chat", response_model=chat.ChatMessage, status_code=201)
async def send_table_message(
    id: str, body: chat.NewChatMessage, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """An arbiter may read it if a case is raised about the match."""
    backends.engine_of(id)
    return await send_chat_message(id, body, player, backends, limits)


@router.get("/chats/{id}", response_model=chat.Chat)
async def get_chat(id: str, player: CurrentPlayer, backends: BackendsDep, before: Before = None) -> Response:
    """A room's id is a match's, a tournament's, or `TOURNAMENT-ENTRANT` for an entrant's line to the director."""
    request = pb.GetChatRequest(room=id, reader=player.id, before=before or 0)
    return as_json((await call(backends.chat.GetChat, request)).chat)


@router.patch("/chats/{id}", status_code=204)
async def mark_chat(
    id: str, body: chat.ChatChanges, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> None:
    """Says how far you have read, or mutes the room. Nobody else is told."""
    limits.spend(CHAT_CHANGES, player.id)
    await call(
        backends.chat.MarkChat, pb.MarkChatRequest(room=id, reader=player.id, read=body.read or 0, muted=body.muted)
    )


@router.post("/chats/{id}/messages", response_model=chat.ChatMessage, status_code=201)
async def send_chat_message(
    id: str, body: chat.NewChatMessage, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    limits.spend(CHAT_MESSAGES, player.id)
    request = pb.SendChatMessageRequest(room=id, author=player, text=body.text, key=body.key or "")
    return as_json((await call(backends.chat.SendChatMessage, request)).message, 201)


@router.delete("/chats/{id}/messages/{message}", status_code=204)
async def delete_chat_message(
    id: str, message: MessageId, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> None:
    """For its author or a moderator. The text is erased."""
    limits.spend(CHAT_CHANGES, player.id)
    await call(backends.chat.DeleteChatMessage, pb.DeleteChatMessageRequest(room=id, message=message, by=player.id))


@router.post("/chats/{id}/messages/{message}/report", status_code=204)
async def report_chat_message(
    id: str, message: MessageId, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> None:
    """Shows it to the tournament's staff, or else to the site's admins and arbiters. They are not told by whom."""
    limits.spend(CHAT_REPORTS, player.id)
    await call(backends.chat.ReportChatMessage, pb.ReportChatMessageRequest(room=id, message=message, by=player.id))


@router.delete("/chats/{id}/messages/{message}/report", status_code=204)
async def dismiss_chat_report(
    id: str, message: MessageId, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> None:
    """For a moderator. The message stays."""
    limits.spend(CHAT_CHANGES, player.id)
    await call(backends.chat.DismissChatReport, pb.DismissChatReportRequest(room=id, message=message, by=player.id))


@router.get("/tournaments/{id}/lines", response_model=chat.DirectorLines)
async def list_director_lines(id: str, player: CurrentPlayer, backends: BackendsDep) -> Response:
    """For directors: the entrants' private lines that have been written in."""
    request = pb.ListDirectorLinesRequest(tournament=id, reader=player.id)
    return as_json((await call(backends.chat.ListDirectorLines, request)).listing)


@router.get("/cases/{id}/chat", response_model=chat.CaseChat)
async def get_case_chat(id: str, player: CurrentPlayer, backends: BackendsDep) -> Response:
    """The table's chat, for whoever may rule on the case, and only while it waits."""
    case = orjson.loads((await call(backends.review.GetCase, GetCaseRequest(case=id, reader=player.id))).case)
    if not case["may_rule"]:
        raise ApiError("forbidden", "a case shows the table's chat only to someone who may rule on it now")
    return as_json((await call(backends.chat.GetCaseChat, pb.GetCaseChatRequest(match=case["match"]))).chat)


@router.get("/moderation/{scope}", response_model=chat.ChatModeration)
async def get_chat_moderation(scope: Scope, player: CurrentPlayer, backends: BackendsDep) -> Response:
    """For a tournament's directors and arbiters, or with `site` for the site's admins and arbiters."""
    request = pb.GetChatModerationRequest(scope=scope, reader=player.id)
    return as_json((await call(backends.chat.GetChatModeration, request)).moderation)


@router.patch("/moderation/{scope}/switches", status_code=204)
async def switch_chat(
    scope: Scope, body: chat.SwitchChanges, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> None:
    """Turns a tournament's `room`, or the chat at its `tables`, on or off. The lines to the director stay open."""
    limits.spend(CHAT_CHANGES, player.id)
    request = pb.SwitchChatRequest(tournament=scope, by=player.id, room=body.room, tables=body.tables)
    await call(backends.chat.SwitchChat, request)


@router.put("/moderation/{scope}/silences/{player}", status_code=204)
async def silence_player(
    scope: Scope, player: str, body: chat.NewSilence, by: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> None:
    """The player is told. They can still write to a director."""
    limits.spend(CHAT_CHANGES, by.id)
    await call(
        backends.chat.SetSilence, pb.SetSilenceRequest(scope=scope, by=by.id, player=player, seconds=body.seconds)
    )


@router.delete("/moderation/{scope}/silences/{player}", status_code=204)
async def end_silence(scope: Scope, player: str, by: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> None:
    limits.spend(CHAT_CHANGES, by.id)
    await call(backends.chat.SetSilence, pb.SetSilenceRequest(scope=scope, by=by.id, player=player))


@router.get("/me/blocks", response_model=chat.Blocks)
async def list_my_blocks(player: CurrentPlayer, backends: BackendsDep) -> Response:
    return as_json((await call(backends.chat.ListBlocks, pb.ListBlocksRequest(player=player.id))).listing)


@router.post("/me/blocks", status_code=204)
async def block_player(body: chat.NewBlock, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> None:
    """Hides their messages from you in every room. They are not told."""
    limits.spend(CHAT_CHANGES, player.id)
    await call(backends.chat.SetBlock, pb.SetBlockRequest(player=player.id, other=body.player, blocked=True))


@router.delete("/me/blocks/{player}", status_code=204)
async def unblock_player(player: str, by: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> None:
    limits.spend(CHAT_CHANGES, by.id)
    await call(backends.chat.SetBlock, pb.SetBlockRequest(player=by.id, other=player))
