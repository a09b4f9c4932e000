"""The site as a whole: its settings, its invitations, and what its admins look up."""
