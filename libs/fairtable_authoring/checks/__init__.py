"""One module for each check. Its `check` takes a playthrough, and raises `Broken` at the first fault."""
