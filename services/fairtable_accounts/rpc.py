"""The accounts service's gRPC face."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Any

from fairtable_accounts.identity.account_closure import close_account
from fairtable_accounts.identity.audit_log import audit_log
from fairtable_accounts.identity.bot_accounts import BotAccounts
from fairtable_accounts.identity.current_names import names_now
from fairtable_accounts.identity.moderation import Moderation
from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.player import BotToken, Player
from fairtable_accounts.identity.players import PlayerRepository, hash_of
from fairtable_accounts.ratings.leaderboard import Leaderboard
from fairtable_accounts.ratings.match_history import MatchHistory, cursor_of
from fairtable_accounts.ratings.messages import game_rating, leader
from fairtable_accounts.ratings.projector import RatingProjector
from fairtable_domain.match_settings import game_named
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1 import common_pb2
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceServicer
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_rules import games
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventStore

MAX_PAGE = 100
MAX_HISTORY = 1000


class AccountsRpc(AccountsServiceServicer):
    def __init__(
        self,
        store: EventStore,
        passwords: Passwords,
        players: PlayerRepository,
        history: MatchHistory,
        projector: RatingProjector,
        engines: Sequence[Consumer],
    ) -> None:
        self._players, self._history, self._leaderboard = players, history, Leaderboard(store)
        self._bots, self._projector, self._engines = BotAccounts(store, players), projector, engines
        self._store, self._passwords, self._moderation = store, passwords, Moderation(players, self._bots, passwords)

    async def CreateGuest(self, request: pb.CreateGuestRequest, context: Any) -> pb.CreateGuestResponse:
        player, token = await self._players.create_guest(request.name)
        return pb.CreateGuestResponse(player=_named(player), token=token)

    async def Authenticate(self, request: pb.AuthenticateRequest, context: Any) -> pb.AuthenticateResponse:
        player = await self._players.owner(request.token)
        await self._players.check_not_banned_or_closed(player)
        scoped = next((_token(token) for token in player.bot_tokens if token.hash == hash_of(request.token)), None)
        return pb.AuthenticateResponse(
            player=_named(player),
            username=player.username,
            roles=sorted(player.roles),
            bot_token=scoped,
            temporary_password=bool(player.password_expires_at),
        )

    async def CreateAccount(self, request: pb.CreateAccountRequest, context: Any) -> pb.CreateAccountResponse:
        player, token = await self._players.open_account(request.token, request.username, request.password)
        return pb.CreateAccountResponse(player=_named(player), username=player.username, token=token)

    async def SignIn(self, request: pb.SignInRequest, context: Any) -> pb.SignInResponse:
        player, token = await self._players.sign_in(request.username, request.password)
        return pb.SignInResponse(
            player=_named(player),
            username=player.username,
            token=token,
            roles=sorted(player.roles),
            temporary_password=bool(player.password_expires_at),
        )

    async def SignOut(self, request: pb.SignOutRequest, context: Any) -> pb.SignOutResponse:
        await self._players.sign_out(request.token)
        return pb.SignOutResponse()

    async def ChangePassword(self, request: pb.ChangePasswordRequest, context: Any) -> pb.ChangePasswordResponse:
        await self._players.change_password(request.token, request.old_password, request.new_password)
        return pb.ChangePasswordResponse()

    async def GetProfile(self, request: pb.GetProfileRequest, context: Any) -> pb.GetProfileResponse:
        player = await self._players.player(request.player)
        return pb.GetProfileResponse(
            player=_named(player),
            username=player.username,
            since=player.since,
            roles=sorted(player.roles),
            owner=_named(await self._players.player(player.owner)) if player.owner else None,
            banned=bool(await self._players.ban_on(player)),
            closed=player.closed,
        )

    async def SetBan(self, request: pb.SetBanRequest, context: Any) -> pb.SetBanResponse:
        changed = await self._moderation.set_ban(request.player, request.banned, request.why, request.by)
        return pb.SetBanResponse(changed=changed)

    async def Rename(self, request: pb.RenameRequest, context: Any) -> pb.RenameResponse:
        name = request.name if request.HasField("name") else None
        username = request.username if request.HasField("username") else None
        player = await self._moderation.rename(request.player, name, username, request.by)
        return pb.RenameResponse(player=_named(player), username=player.username)

    async def ResetPassword(self, request: pb.ResetPasswordRequest, context: Any) -> pb.ResetPasswordResponse:
        password, expires_at = await self._moderation.reset_password(request.player, request.by)
        return pb.ResetPasswordResponse(password=password, expires_at=expires_at)

    async def CloseAccount(self, request: pb.CloseAccountRequest, context: Any) -> pb.CloseAccountResponse:
        await close_account(self._players, self._bots, self._passwords, request.token, request.password)
        return pb.CloseAccountResponse()

    async def GetDossier(self, request: pb.GetDossierRequest, context: Any) -> pb.GetDossierResponse:
        return await audit_log(self._store, self._players, request.player, request.reader)

    async def ListNewNames(self, request: pb.ListNewNamesRequest, context: Any) -> pb.ListNewNamesResponse:
        return pb.ListNewNamesResponse(names=await names_now(self._store, set(request.players)))

    async def AwaitRecalls(self, request: pb.AwaitRecallsRequest, context: Any) -> pb.AwaitRecallsResponse:
        players = await self._players.revocations.since(request.after)
        return pb.AwaitRecallsResponse(players=players, everyone=players is None, next=self._players.revocations.cursor)

    async def CreateBot(self, request: pb.CreateBotRequest, context: Any) -> pb.CreateBotResponse:
        return pb.CreateBotResponse(bot=_bot(await self._bots.create(request.owner, request.username)))

    async def ListBots(self, request: pb.ListBotsRequest, context: Any) -> pb.ListBotsResponse:
        return pb.ListBotsResponse(bots=map(_bot, await self._bots.bots_of(request.owner)))

    async def IssueBotToken(self, request: pb.IssueBotTokenRequest, context: Any) -> pb.IssueBotTokenResponse:
        about, token = await self._bots.issue(request.owner, request.bot, request.label, request.scopes)
        return pb.IssueBotTokenResponse(about=_token(about), token=token)

    async def RevokeBotToken(self, request: pb.RevokeBotTokenRequest, context: Any) -> pb.RevokeBotTokenResponse:
        await self._bots.revoke(request.owner, request.bot, request.token_id)
        return pb.RevokeBotTokenResponse()

    async def FindPlayer(self, request: pb.FindPlayerRequest, context: Any) -> pb.FindPlayerResponse:
        player = await self._players.find(request.username)
        return pb.FindPlayerResponse(player=_named(player), username=player.username)

    async def SetRole(self, request: pb.SetRoleRequest, context: Any) -> pb.SetRoleResponse:
        player, changed = await self._players.set_role(request.player, request.role, request.held, request.by)
        return pb.SetRoleResponse(roles=sorted(player.roles), changed=changed)

    async def ListRoles(self, request: pb.ListRolesRequest, context: Any) -> pb.ListRolesResponse:
        return pb.ListRolesResponse(
            grants=[
                pb.Grant(
                    role=role, player=_named(holder), username=holder.username, by=by.username if by else "", at=at
                )
                for role, holder, by, at in await self._players.grants()
            ]
        )

    async def GetRating(self, request: pb.GetRatingRequest, context: Any) -> pb.GetRatingResponse:
        # A queue is waiting for this.
        await self._catch_up(seconds=0.3)
        skill = await self._leaderboard.skill(game_named(request.game), request.player)
        return pb.GetRatingResponse(rating=skill.rating if skill else None)

    async def ListRatings(self, request: pb.ListRatingsRequest, context: Any) -> pb.ListRatingsResponse:
        player, ratings = await self._players.player(request.player), []
        limit = min(request.limit or MAX_HISTORY, MAX_HISTORY)
        await self._catch_up()
        for game in games():
            if skill := await self._leaderboard.skill(game, player.id):
                points = await self._leaderboard.points(game, player.id, limit)
                ratings.append(game_rating(game, skill, points, own=request.reader == player.id))
        return pb.ListRatingsResponse(ratings=ratings)

    async def GetLeaderboard(self, request: pb.GetLeaderboardRequest, context: Any) -> pb.GetLeaderboardResponse:
        if request.game not in games():
            raise ApiError("not_found", f"there is no such game; choose from {', '.join(games())}")
        if not request.after:
            await self._catch_up()
        limit = min(request.limit or MAX_PAGE, MAX_PAGE)
        page, next = await self._leaderboard.leaders(request.game, request.after, limit)
        return pb.GetLeaderboardResponse(leaders=[leader(rank, rating) for rank, rating in page], next=next)

    async def ListPastMatches(self, request: pb.ListPastMatchesRequest, context: Any) -> pb.ListPastMatchesResponse:
        player, limit = await self._players.player(request.player), min(request.limit or MAX_PAGE, MAX_PAGE)
        if not request.before:
            await self._catch_up()
        endings = await self._history.endings(player.id, request.reader == player.id, request.before, limit + 1)
        return pb.ListPastMatchesResponse(
            matches=[_past_match(ending, await self._rating_change(player, ending)) for ending in endings[:limit]],
            next=cursor_of(endings[limit - 1]) if len(endings) > limit else "",
        )

    async def _rating_change(self, player: Player, ending: Fact) -> int | None:
        terms = ending.match_advanced.table.terms
        point = await self._leaderboard.point(terms.game, player.id, cursor_of(ending)) if terms.rated else None
        return point.change if point else None

    async def _catch_up(self, seconds: float = 3) -> None:
        """So that a match that has just ended shows. If that takes long, the reader gets what there is."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(engine.catch_up() for engine in self._engines))
                await self._projector.catch_up()


def _named(player: Player) -> common_pb2.Player:
    return common_pb2.Player(id=player.id, name=player.name)


def _bot(bot: Player) -> pb.Bot:
    return pb.Bot(player=_named(bot), username=bot.username, tokens=map(_token, bot.bot_tokens))


def _token(token: BotToken) -> pb.BotToken:
    return pb.BotToken(id=token.id, label=token.label, scopes=token.scopes, created_at=token.at)


def _past_match(ending: Fact, rating_change: int | None) -> pb.PastMatch:
    table = ending.match_advanced.table
    return pb.PastMatch(
        match=table.match,
        game=table.terms.game,
        players=table.players,
        places=table.places,
        reason=table.reason,
        ended_at=ending.at,
        private=table.terms.private,
        rating_change=rating_change,
    )
