"""FIDE's tournament report file, TRF-16, with the `XXR` and `XXS` lines that pairing programs add."""

from fairtable_files.trf.lines import UnreadableTrf
from fairtable_files.trf.read import MAX_BYTES, TrfFile, read_trf
from fairtable_files.trf.write import write_trf

__all__ = ["MAX_BYTES", "TrfFile", "UnreadableTrf", "read_trf", "write_trf"]
