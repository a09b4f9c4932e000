"""The files that organisers bring and take away: rosters, spreadsheets and FIDE reports."""
