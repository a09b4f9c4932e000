"""The client for players, bots and scripts. It reconnects by itself, signs its moves, and keeps its receipts."""

from fairtable_client.client import DEFAULT_URL, Client
from fairtable_client.errors import BadReceipt, ClientError, Problem, Unreachable
from fairtable_client.other_signers import OtherSigner
from fairtable_client.ratings import Leader, Rating, RatingPoint
from fairtable_client.shapes import Account, Answer, Frame, PastMatch, Player, Preview, Profile, Replay, Table, Ticket

__all__ = [
    "DEFAULT_URL",
    "Account",
    "Answer",
    "BadReceipt",
    "Client",
    "ClientError",
    "Frame",
    "Leader",
    "OtherSigner",
    "PastMatch",
    "Player",
    "Preview",
    "Problem",
    "Profile",
    "Rating",
    "RatingPoint",
    "Replay",
    "Table",
    "Ticket",
    "Unreachable",
]
