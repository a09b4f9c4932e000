"""Opening cases, following them and ruling on them."""
