"""An event's page: its description, prizes, schedule, contact and picture. They can be erased, so no log has them."""
