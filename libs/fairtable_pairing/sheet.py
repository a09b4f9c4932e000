"""The earlier name of `fairtable_pairing.scoresheet`, kept for programs that import it."""

from fairtable_pairing.scoresheet import *  # noqa: F403
from fairtable_pairing.scoresheet import PairingRequest

Call = PairingRequest
