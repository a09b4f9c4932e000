"""The earlier name of `fairtable_tournament_log`, kept for programs that import it."""
