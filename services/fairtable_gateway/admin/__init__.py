"""The site as a whole, and what its admins do with it."""
