"""The engine's calls to the dealer."""

from grpc import aio

from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1 import dealer_pb2 as pb
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceStub
from fairtable_record import Match
from fairtable_rules import Shuffle
from fairtable_runtime.rpc import call

# Short, because a player's answer waits for it. The engine retries by itself.
TIMEOUT_SECONDS = 2.0


class DealerClient:
    def __init__(self, channel: aio.Channel) -> None:
        self._stub = DealerServiceStub(channel)

    async def commitment(self, match: str) -> str:
        return (await call(self._stub.Commit, pb.CommitRequest(match=match), TIMEOUT_SECONDS)).commitment

    async def next_event(self, match: Match) -> NewEvent:
        """The shuffle that a running match waits for, or the secret of one that has ended."""
        if not match.result and isinstance(match.awaiting, Shuffle):
            request = pb.ShuffleRequest(
                match=match.id, nonces=match.nonces, number=match.shuffles, cards=match.awaiting.cards
            )
            shuffle = await call(self._stub.Shuffle, request, TIMEOUT_SECONDS)
            return NewEvent("shuffled", {"cards": list(shuffle.cards)})
        revealed = await call(self._stub.Reveal, pb.RevealRequest(match=match.id), TIMEOUT_SECONDS)
        return NewEvent("revealed", {"secret": revealed.secret})
