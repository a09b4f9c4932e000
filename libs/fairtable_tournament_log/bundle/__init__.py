"""A whole tournament in one file: its log and every record. docs/reference/bundle.md has the format."""

from fairtable_tournament_log.bundle.format import header, is_header, match_ids_in
from fairtable_tournament_log.bundle.report import Flaw, Report
from fairtable_tournament_log.bundle.statements import statements_of
from fairtable_tournament_log.bundle.verifier import PATIENCE, check_bundle, verify_bundle

__all__ = [
    "PATIENCE",
    "Flaw",
    "Report",
    "check_bundle",
    "header",
    "is_header",
    "match_ids_in",
    "statements_of",
    "verify_bundle",
]
