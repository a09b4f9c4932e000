"""Commands about teams and categories."""

from typing import Any, Literal

from fairtable_api.tournaments.registration import AskedName
from fairtable_domain.display_names import tidy_name
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Entrant
from fairtable_tournament_log.team_names import key_of
from fairtable_tournaments.commands.base import CommandRpcs
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.registration.forms import read_form
from fairtable_tournaments.registration.questions import set_questions

Kind = Literal["team", "category"]


class TeamCommands(CommandRpcs):
    async def RenameTeam(self, request: pb.RenameTeamRequest, context: Any) -> pb.RenameTeamResponse:
        await self._rename(request, "team")
        return pb.RenameTeamResponse(summary=await self._summary(request))

    async def RenameCategory(self, request: pb.RenameCategoryRequest, context: Any) -> pb.RenameCategoryResponse:
        await self._rename(request, "category")
        return pb.RenameCategoryResponse(summary=await self._summary(request))

    async def _rename(self, request: pb.RenameTeamRequest | pb.RenameCategoryRequest, kind: Kind) -> None:
        """If only the new name is in use, it is done already, as when the request is sent again."""
        async with self._command(request, f"{kind}_renamed") as work:
            own = (one.categories if kind == "category" else [one.team] for one in work.tournament.entrants.values())
            spellings, new = {key_of(name): name for names in own for name in names if name}, _tidy(request.new)
            if (old := spellings.get(key_of(request.old))) and old != new:
                work.add(f"{kind}_renamed", request.caller, old=old, new=new)
            elif new and key_of(new) not in spellings:
                raise ApiError("not_found", f'nobody has the {kind} "{request.old}"')
        await self._rename_choice(request.tournament, kind, request.old, new)

    async def _rename_choice(self, tournament: str, kind: Kind, old: str, new: str | None) -> None:
        """In the entry form. Otherwise whoever enters next would bring the old name back."""
        store = self._repository.store
        form = (await read_form(store, tournament)).asked
        if (asked := getattr(form, kind)) and key_of(old) in map(key_of, asked.choices):
            names = filter(None, (new if key_of(choice) == key_of(old) else choice for choice in asked.choices))
            choices = list({key_of(name): name for name in names}.values())
            # With no choice left it would take any text, so it is no longer asked.
            now = AskedName(required=asked.required, choices=choices) if choices else None
            loaded = await self._repository.get(tournament)
            await set_questions(store, loaded, form.model_copy(update={kind: now}), erase=set())


def edit(work: UnitOfWork, by: Player, entrant: Entrant, details: pb.Particulars) -> None:
    if details.HasField("team") and details.team != (entrant.team or ""):
        work.add("team_set", by, entrant=entrant.number, team=_tidy(details.team))
    if details.HasField("category") and details.category != (entrant.category or ""):
        work.add("category_set", by, entrant=entrant.number, category=_tidy(details.category))


def _tidy(name: str) -> str | None:
    return tidy_name(name) if name.strip() else None
