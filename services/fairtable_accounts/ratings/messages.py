"""Ratings as protobuf messages."""

from collections.abc import Sequence

from fairtable_accounts.ratings.leaderboard import PlayerRating, RatingChange
from fairtable_accounts.ratings.model import Skill
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player


def game_rating(game: str, skill: Skill, points: Sequence[RatingChange], own: bool) -> pb.GameRating:
    # A private match's id is the invitation to it.
    history = [
        pb.RatingPoint(
            at=point.at,
            match=point.match if own or not point.private else "",
            rating=point.after.rating,
            change=point.change,
        )
        for point in points
    ]
    return pb.GameRating(game=game, rating=_rating(skill), history=history)


def leader(rank: int, rating: PlayerRating) -> pb.Leader:
    return pb.Leader(rank=rank, player=Player(id=rating.player, name=rating.name), rating=_rating(rating.skill))


def _rating(skill: Skill) -> pb.Rating:
    return pb.Rating(rating=skill.rating, deviation=skill.deviation, games=skill.games, provisional=skill.provisional)
