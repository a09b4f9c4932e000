"""The engine's gRPC face."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import orjson

from fairtable_domain.frames import frame
from fairtable_domain.match_ids import engine_name, game_of, new_match_id
from fairtable_domain.match_settings import game_named
from fairtable_engine import commands
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways import stream
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.gateways.presence import PresenceLog
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import created_data, rematch_data, rematch_request
from fairtable_engine.published_events import listing, public_at
from fairtable_engine.signer import Signer
from fairtable_engine.storage import replay
from fairtable_proto.v1 import engine_pb2 as pb
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceServicer
from fairtable_record import Match
from fairtable_rules import RulesError
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError, unavailable


class EngineRpc(EngineServiceServicer):
    def __init__(
        self,
        name: str,
        hall: MatchRepository,
        steward: CommandHandler,
        timekeeper: OutageTracker,
        notary: Signer,
        doorkeeper: PresenceLog,
    ) -> None:
        self._name, self._hall, self._steward = name, hall, steward
        self._timekeeper, self._notary, self._doorkeeper = timekeeper, notary, doorkeeper
        self._requests: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def CreateMatch(self, request: pb.CreateMatchRequest, context: Any) -> pb.CreateMatchResponse:
        if (game := game_named(request.terms.game)) != game_of(self._name):
            raise ApiError("bad_table", f"that game is played at {engine_name(game)}")
        data = created_data(request.terms, request.creator if request.creator.id else None, request.key)
        match = await self._open_once(data)
        if _terms_in(match.created.data) != _terms_in(data):
            raise ApiError("key_reused", "this key opened a table with other terms; a new table needs a new key")
        return pb.CreateMatchResponse(match=match.id, commitment=match.terms.commitment or "")

    async def Sit(self, request: pb.SitRequest, context: Any) -> pb.SitResponse:
        arrived = self._timekeeper.hear()
        event = await self._steward.handle(request.match, arrived, lambda table: commands.sit(table, request))
        return pb.SitResponse(answer=self._notary.answer(event, seat=event.data["seat"]))

    async def SeatBot(self, request: pb.SeatBotRequest, context: Any) -> pb.SeatBotResponse:
        event = await self._steward.handle(
            request.match, self._timekeeper.hear(), partial(commands.seat_bot, request=request)
        )
        return pb.SeatBotResponse(seat=event.data["seat"])

    async def Play(self, request: pb.PlayRequest, context: Any) -> pb.PlayResponse:
        await self._steward.handle(
            request.act.match, self._timekeeper.last_heard, partial(commands.act, request=request.act)
        )
        return pb.PlayResponse()

    async def Resign(self, request: pb.ResignRequest, context: Any) -> pb.ResignResponse:
        arrived, player = self._timekeeper.hear(), request.player
        event = await self._steward.handle(request.match, arrived, lambda table: commands.resign(table, player))
        return pb.ResignResponse(answer=self._notary.answer(event))

    async def Eject(self, request: pb.EjectRequest, context: Any) -> pb.EjectResponse:
        eject = partial(commands.resign, player=request.player, by=request.by, why="disqualified")
        await self._steward.handle(request.match, self._timekeeper.last_heard, eject)
        return pb.EjectResponse()

    async def Rule(self, request: pb.RuleRequest, context: Any) -> pb.RuleResponse:
        event = await self._steward.enforce(request.match, self._timekeeper.last_heard, request.ruling)
        return pb.RuleResponse(seq=event.seq)

    async def Inspect(self, request: pb.InspectRequest, context: Any) -> pb.InspectResponse:
        table = await self._hall.table(request.match)
        found = pb.InspectResponse(table=listing(table.match), seq=table.match.last.seq)
        if request.thorough:
            whole = table.match.complete
            found.record = self._notary.record(table) if whole else b"\n".join(event.line() for event in table.events)
            found.presence.extend(await self._doorkeeper.notes(request.match))
        return found

    async def Abandon(self, request: pb.AbandonRequest, context: Any) -> pb.AbandonResponse:
        arrived, player = self._timekeeper.hear(), request.player
        event = await self._steward.handle(request.match, arrived, lambda table: commands.abandon(table, player))
        return pb.AbandonResponse(answer=self._notary.answer(event))

    async def OpenRematch(self, request: pb.OpenRematchRequest, context: Any) -> pb.OpenRematchResponse:
        match = (await self._hall.table(request.match)).match
        return pb.OpenRematchResponse(match=(await self._open_once(rematch_data(match, request.player))).id)

    async def GetRematch(self, request: pb.GetRematchRequest, context: Any) -> pb.GetRematchResponse:
        match = (await self._hall.table(request.match)).match
        commands.seat_of(match, request.player)
        rematch = await self._hall.requested(rematch_request(match))
        return pb.GetRematchResponse(match=rematch.match.id if rematch else "")

    async def Look(self, request: pb.LookRequest, context: Any) -> pb.LookResponse:
        table = await self._hall.table(request.match)
        if (seat := table.match.seat_of(request.player)) is None:
            return pb.LookResponse()
        history = [frame(match, seat) async for match in replay(table.events)] if request.recall else []
        return pb.LookResponse(frame=frame(table.match, seat), history=history)

    async def Preview(self, request: pb.PreviewRequest, context: Any) -> pb.PreviewResponse:
        match = (await self._hall.table(request.match)).match
        if (seat := commands.seat_of(match, request.player)) not in match.to_act:
            raise ApiError("out_of_turn", "it is not your turn")
        try:
            seen = match.terms.rules.preview(match.state, seat, request.action)
        except RulesError as error:
            raise commands.refusal_of(error) from None
        preview = {"step": match.step, "action": seen.action, "view": seen.view, "effects": seen.effects}
        return pb.PreviewResponse(preview=orjson.dumps(preview))

    async def GetRecord(self, request: pb.GetRecordRequest, context: Any) -> pb.GetRecordResponse:
        table = await self._hall.table(request.match)
        match = table.match
        withheld = match.seat_of(request.player) is None and public_at(match) > now()
        if not match.result or withheld:
            raise ApiError("not_over", "the record is given once the match is over")
        # The dealer may be revealing the secret at this very moment.
        async with table.lock:
            if not table.match.complete:
                raise unavailable("the dealer, who has yet to reveal the secret,")
            return pb.GetRecordResponse(record=self._notary.record(table))

    async def GetKey(self, request: pb.GetKeyRequest, context: Any) -> pb.GetKeyResponse:
        return pb.GetKeyResponse(key=self._notary.key.public, successions=orjson.dumps(self._notary.successions))

    def Link(self, orders: AsyncIterator[pb.LinkRequest], context: Any) -> AsyncIterator[pb.LinkResponse]:
        return stream.GatewayStream(self._hall, self._steward, self._timekeeper, self._notary, self._doorkeeper).serve(
            orders
        )

    async def _open_once(self, data: dict[str, Any]) -> Match:
        """A new match, or the one that the same `request` has opened."""
        match_id, asked = new_match_id(self._name), data.get("request")
        async with self._requests.setdefault(asked or match_id, asyncio.Lock()):
            table = await self._hall.requested(asked) if asked else None
            return (table or await self._hall.open_table(await self._hall.prepare(match_id, data))).match


def _terms_in(created: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in created.items() if name not in ("commitment", "creator")}
