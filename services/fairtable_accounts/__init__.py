"""Who people are: guests, accounts, tokens, roles, ratings and past matches."""
