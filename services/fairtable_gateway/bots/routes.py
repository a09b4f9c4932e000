"""House bots at a table, bot accounts and their tokens, and the stream that a bot plays by."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from fairtable_api.bots import Bot, Bots, IssuedBotToken, NewBot, NewBotToken, NewHouseBot, SeatedBot
from fairtable_api.common import from_message
from fairtable_gateway.bots.bot_events import BotEventStream
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, CurrentPlayer, LimitsDep, TokensDep
from fairtable_gateway.http.rate_limits import TABLES
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.engine_pb2 import SeatBotRequest
from fairtable_runtime.rpc import call

router = APIRouter(tags=["bots"])


@router.post("/matches/{id}/bots")
async def seat_house_bot(
    id: str, body: NewHouseBot, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> SeatedBot:
    """At a friendly table, for its creator or a seated player whom they invited, by a held seat or a private link."""
    limits.spend(TABLES, player.id)
    request = SeatBotRequest(match=id, by=player.id, level=body.level, seat=body.seat)
    return SeatedBot(seat=(await call(backends.engine_of(id).stub.SeatBot, request)).seat)


@router.get("/me/bots")
async def list_my_bots(player: CurrentPlayer, backends: BackendsDep) -> Bots:
    listed = await call(backends.accounts.ListBots, pb.ListBotsRequest(owner=player.id))
    return Bots(bots=[*map(bot_account, listed.bots)])


@router.post("/me/bots", status_code=201)
async def create_bot(body: NewBot, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Bot:
    limits.spend(TABLES, player.id)
    made = await call(backends.accounts.CreateBot, pb.CreateBotRequest(owner=player.id, username=body.username))
    return bot_account(made.bot)


@router.post("/me/bots/{id}/tokens", status_code=201)
async def issue_bot_token(
    id: str, body: NewBotToken, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> IssuedBotToken:
    limits.spend(TABLES, player.id)
    request = pb.IssueBotTokenRequest(owner=player.id, bot=id, label=body.label, scopes=body.scopes)
    issued = await call(backends.accounts.IssueBotToken, request)
    return from_message(IssuedBotToken, issued.about, token=issued.token)


@router.delete("/me/bots/{id}/tokens/{token}", status_code=204)
async def revoke_bot_token(
    id: str, token: str, player: CurrentPlayer, backends: BackendsDep, tokens: TokensDep
) -> None:
    """It stops working at once, and its streams close."""
    with tokens.revoking(lambda other: (other.player.id, other.token_id) == (id, token)):
        await call(backends.accounts.RevokeBotToken, pb.RevokeBotTokenRequest(owner=player.id, bot=id, token_id=token))


@router.get("/me/stream", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def follow_my_tables(
    identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep
) -> Response:
    """Events whose `type` is `invitation` (with `table`), or `turn` or `over` (with `frame`)."""
    with limits.stream():
        pass

    async def events() -> AsyncIterator[bytes]:
        with limits.stream(), tokens.revocation_of(identity) as revoked:
            async with aclosing(BotEventStream(backends, identity.player.id).events(revoked)) as stream:
                async for event in stream:
                    yield event

    return StreamingResponse(events(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def bot_account(bot: pb.Bot) -> Bot:
    return from_message(Bot, bot, id=bot.player.id, name=bot.player.name)
