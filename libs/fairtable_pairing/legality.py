"""The earlier name of `fairtable_pairing.validation`, kept for programs that import it."""

from fairtable_pairing.validation import *  # noqa: F403
