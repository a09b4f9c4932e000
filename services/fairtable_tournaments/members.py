"""Who belongs to a tournament now. The messages service asks, to know who may be in its chat."""

from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.registration.headcount import is_unapproved


def members_of(tournament: Tournament, request: pb.ListMembersRequest) -> pb.ListMembersResponse:
    settings = tournament.settings
    numbers = tournament.entrants if request.everyone else request.entrants
    holders = (tournament.entrants[number].player for number in numbers if number in tournament.entrants)
    found = pb.ListMembersResponse(
        name=settings.name, race=settings.plan.seats > 2, delayed=settings.spectator_delay > 0
    )
    for player in {*tournament.staff, *request.players, *filter(None, holders)}:
        member = pb.TournamentMember()
        if official := tournament.staff.get(player):
            member.role, member.invited = official.role, not official.accepted
            member.player.CopyFrom(Player(id=player, name=official.name))
        if (entrant := tournament.entry_of(player)) and not is_unapproved(entrant):
            member.entrant = entrant.number
            member.player.CopyFrom(Player(id=player, name=tournament.name_of(entrant)))
        if official or member.entrant:
            found.members.append(member)
    return found
