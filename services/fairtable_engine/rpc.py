"""The engine's gRPC servicer."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import orjson

from fairtable_domain.errors import refused_action
from fairtable_domain.frames import frame
from fairtable_domain.layouts import with_layout
from fairtable_domain.match_ids import engine_name, game_of, new_match_id
from fairtable_domain.match_settings import game_named
from fairtable_domain.site_games import game_errors
from fairtable_engine import open_tables, player_commands, rulings, tournament_commands
from fairtable_engine.barred_players import BarredPlayers
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways import stream
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.gateways.presence import PresenceLog
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import CANNOT_REPLAY, MatchRepository
from fairtable_engine.match_setup import created_data
from fairtable_engine.player_commands import NewEvent
from fairtable_engine.published_events import listing, public_at
from fairtable_engine.rematches import may_offer, offer_in, rematch_data, rematch_request
from fairtable_engine.signer import Signer
from fairtable_engine.storage import is_slow_table, replay
from fairtable_proto.v1 import engine_pb2 as pb
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceServicer
from fairtable_record import Event, Match
from fairtable_rules import RulesError
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError, unavailable


class EngineRpc(EngineServiceServicer):
    def __init__(
        self,
        name: str,
        matches: MatchRepository,
        handler: CommandHandler,
        outages: OutageTracker,
        signer: Signer,
        presence: PresenceLog,
        barred: BarredPlayers,
    ) -> None:
        self._name, self._matches, self._handler = name, matches, handler
        self._outages, self._signer, self._presence, self._barred = outages, signer, presence, barred
        self._requests: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def CreateMatch(self, request: pb.CreateMatchRequest, context: Any) -> pb.CreateMatchResponse:
        if (game := game_named(request.terms.game)) != game_of(self._name):
            raise ApiError("bad_table", f"that game is played at {engine_name(game)}")
        data = created_data(request.terms, request.creator if request.creator.id else None, request.key)
        match = await self._open_once(data, request.creator.id, request.has_account)
        if _settings_in(match.created.data) != _settings_in(data):
            raise ApiError("key_reused", "this key opened a table with other settings; a new table needs a new key")
        return pb.CreateMatchResponse(match=match.id, commitment=match.terms.commitment or "")

    async def CheckRoom(self, request: pb.CheckRoomRequest, context: Any) -> pb.CheckRoomResponse:
        self._matches.shares.check_new_table(request.player, request.has_account, request.slow)
        return pb.CheckRoomResponse()

    async def Sit(self, request: pb.SitRequest, context: Any) -> pb.SitResponse:
        arrived = self._outages.note_contact()
        shares = self._matches.shares

        def sit(live: LiveMatch) -> NewEvent | Event:
            if isinstance(outcome := player_commands.sit(live, request), NewEvent):
                shares.check_seat(request.player.id, live)
                self._matches.invitations.note_seated(live.match, request.player.id)
            return outcome

        async with shares.turn_of(request.player.id):
            event = await self._handler.handle(request.match, arrived, sit)
        return pb.SitResponse(answer=self._signer.answer(event, seat=event.data["seat"]))

    async def SeatBot(self, request: pb.SeatBotRequest, context: Any) -> pb.SeatBotResponse:
        event = await self._handler.handle(
            request.match, self._outages.note_contact(), partial(player_commands.seat_bot, request=request)
        )
        return pb.SeatBotResponse(seat=event.data["seat"])

    async def Play(self, request: pb.PlayRequest, context: Any) -> pb.PlayResponse:
        await self._handler.handle(
            request.act.match, self._outages.last_contact, partial(player_commands.act, request=request.act)
        )
        return pb.PlayResponse()

    async def Resign(self, request: pb.ResignRequest, context: Any) -> pb.ResignResponse:
        resign = partial(player_commands.resign_own_seat, request=request)
        event = await self._handler.handle(request.match, self._outages.note_contact(), resign)
        return pb.ResignResponse(answer=self._signer.answer(event))

    async def Eject(self, request: pb.EjectRequest, context: Any) -> pb.EjectResponse:
        if request.by == "host":
            await self._barred.eject(request.match, request.player)
            return pb.EjectResponse()
        eject = partial(player_commands.resign, player=request.player, by=request.by, why="disqualified")
        await self._handler.handle(request.match, self._outages.last_contact, eject)
        return pb.EjectResponse()

    async def CloseTable(self, request: pb.CloseTableRequest, context: Any) -> pb.CloseTableResponse:
        close = partial(tournament_commands.close_table, request=request)
        await self._handler.handle_order(request.match, self._outages.last_contact, close)
        return pb.CloseTableResponse()

    async def CloseMatchAsAdmin(
        self, request: pb.CloseMatchAsAdminRequest, context: Any
    ) -> pb.CloseMatchAsAdminResponse:
        close = partial(rulings.close_as_admin, by=request.by, why=request.why)
        await self._handler.handle_order(request.match, self._outages.last_contact, close)
        closing = rulings.closing_by_admin(await self._matches.get(request.match))
        assert closing
        return pb.CloseMatchAsAdminResponse(by=closing.data["by"].removeprefix("host"), why=closing.data["why"])

    async def ReassignSeat(self, request: pb.ReassignSeatRequest, context: Any) -> pb.ReassignSeatResponse:
        reassign = partial(tournament_commands.reassign_seat, request=request)
        await self._handler.handle_order(request.match, self._outages.last_contact, reassign)
        return pb.ReassignSeatResponse()

    async def Rule(self, request: pb.RuleRequest, context: Any) -> pb.RuleResponse:
        event = await self._handler.handle_ruling(request.match, self._outages.last_contact, request.ruling)
        return pb.RuleResponse(seq=event.seq)

    async def Inspect(self, request: pb.InspectRequest, context: Any) -> pb.InspectResponse:
        live = await self._matches.get(request.match)
        found = pb.InspectResponse(table=listing(live.match), seq=live.match.last.seq, played=live.played)
        if request.thorough:
            whole = live.match.complete
            found.record = self._signer.record(live) if whole else b"\n".join(event.line() for event in live.events)
            found.presence.extend(await self._presence.read(request.match))
        return found

    async def GetHolders(self, request: pb.GetHoldersRequest, context: Any) -> pb.GetHoldersResponse:
        match = (await self._matches.get(request.match)).match
        return pb.GetHoldersResponse(
            players=[id or "" for id in match.holders], tournament=match.terms.tournament or ""
        )

    async def GetRoom(self, request: pb.GetRoomRequest, context: Any) -> pb.GetRoomResponse:
        return pb.GetRoomResponse(full=self._matches.full)

    async def Abandon(self, request: pb.AbandonRequest, context: Any) -> pb.AbandonResponse:
        arrived, player = self._outages.note_contact(), request.player
        event = await self._handler.handle(request.match, arrived, partial(open_tables.leave_or_close, player=player))
        return pb.AbandonResponse(answer=self._signer.answer(event))

    async def ReopenTable(self, request: pb.ReopenTableRequest, context: Any) -> pb.ReopenTableResponse:
        arrived, player = self._outages.note_contact(), request.player
        live = await self._matches.get(request.match)
        # Asked first, so that the refusal tells a spectator nothing of how the match stands.
        if player != live.match.terms.creator:
            raise ApiError("forbidden", "only its creator can open a table again")
        async with self._requests.setdefault(asked := open_tables.reopening_request(live.match), asyncio.Lock()):
            if not await self._matches.get_by_request(asked):
                annul = partial(open_tables.annul_and_reopen, at=arrived)
                await self._handler.handle_order(request.match, arrived, annul)
            if opened := await self._matches.get_by_request(asked):
                match = opened.match
            else:
                data = open_tables.reopened_after_start(live.match, open_tables.idle_strangers(live, arrived), arrived)
                match = await self._open(new_match_id(self._name), data, player, request.has_account)
        return pb.ReopenTableResponse(match=match.id, commitment=match.terms.commitment or "")

    async def OpenRematch(self, request: pb.OpenRematchRequest, context: Any) -> pb.OpenRematchResponse:
        match = (await self._matches.get(request.match)).match
        async with self._requests.setdefault(rematch_request(match), asyncio.Lock()):
            rematch = await self._latest_rematch(match)
            data = rematch_data(match, request.player, rematch)
            if rematch is None or may_offer(rematch, request.player):
                rematch = await self._open(new_match_id(self._name), data, request.player, request.has_account)
        return pb.OpenRematchResponse(match=rematch.id, offer=offer_in(rematch, request.player))

    async def GetRematch(self, request: pb.GetRematchRequest, context: Any) -> pb.GetRematchResponse:
        match = (await self._matches.get(request.match)).match
        player_commands.seat_of(match, request.player)
        rematch = await self._latest_rematch(match)
        standing = rematch.id if rematch and not rematch.result else ""
        return pb.GetRematchResponse(match=standing, offer=offer_in(rematch, request.player))

    async def _latest_rematch(self, match: Match) -> Match | None:
        live = await self._matches.get_by_request(rematch_request(match))
        return live.match if live else None

    async def Look(self, request: pb.LookRequest, context: Any) -> pb.LookResponse:
        live = await self._matches.get(request.match)
        if (seat := live.match.seat_shown_to(request.player)) is None:
            return pb.LookResponse()
        with game_errors:
            history = [frame(match, seat) async for match in replay(live.events)] if request.recall else []
            return pb.LookResponse(frame=frame(live.match, seat), history=history)

    async def Preview(self, request: pb.PreviewRequest, context: Any) -> pb.PreviewResponse:
        match = (await self._matches.get(request.match)).match
        if (seat := player_commands.seat_of(match, request.player)) not in match.to_act:
            raise ApiError("out_of_turn", "it is not your turn")
        try:
            with game_errors:
                seen = match.terms.rules.preview(match.state, seat, request.action)
        except RulesError as error:
            raise refused_action(error) from None
        preview = {"step": match.step, "action": seen.action, "view": seen.view, "effects": seen.effects}
        return pb.PreviewResponse(preview=with_layout(preview, match.terms.rules, len(match.seats)))

    async def GetRecord(self, request: pb.GetRecordRequest, context: Any) -> pb.GetRecordResponse:
        try:
            live = await self._matches.get(request.match)
        except ApiError as error:
            if error.code not in CANNOT_REPLAY:
                raise
            return pb.GetRecordResponse(record=await self._matches.stored_record(request.match))
        match = live.match
        withheld = match.seat_of(request.player) is None and public_at(match) > now()
        if withheld and match.complete and (earlier := await self._matches.public_record(live)):
            return pb.GetRecordResponse(record=earlier)
        if not match.result or withheld:
            raise ApiError("not_over", "the record is given once the match is over")
        # The dealer may be revealing the secret at this very moment.
        async with live.lock:
            if not live.match.complete:
                raise unavailable("the dealer, who has yet to reveal the secret,")
            return pb.GetRecordResponse(record=self._signer.record(live))

    async def GetKey(self, request: pb.GetKeyRequest, context: Any) -> pb.GetKeyResponse:
        return pb.GetKeyResponse(key=self._signer.key.public, successions=orjson.dumps(self._signer.successions))

    def Link(self, orders: AsyncIterator[pb.LinkRequest], context: Any) -> AsyncIterator[pb.LinkResponse]:
        return stream.GatewayStream(self._matches, self._handler, self._outages, self._signer, self._presence).serve(
            orders
        )

    async def _open_once(self, data: dict[str, Any], player: str, has_account: bool) -> Match:
        """A new match, or the one that the same `request` has opened."""
        match_id, asked = new_match_id(self._name), data.get("request")
        async with self._requests.setdefault(asked or match_id, asyncio.Lock()):
            live = await self._matches.get_by_request(asked) if asked else None
            return live.match if live else await self._open(match_id, data, player, has_account)

    async def _open(self, match_id: str, data: dict[str, Any], player: str, has_account: bool) -> Match:
        async with self._matches.shares.turn_of(player):
            self._matches.shares.check_new_table(player, has_account, is_slow_table(data))
            await self._matches.invitations.check(player, data.get("reserved", ()))
            match = (await self._matches.create(await self._matches.prepare(match_id, data))).match
            self._matches.invitations.note_sent(match)
            return match


def _settings_in(created: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in created.items() if name not in ("commitment", "creator")}
