"""Rules about matches, names and rulings on which several services must agree."""
