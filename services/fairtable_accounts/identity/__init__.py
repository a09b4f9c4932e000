"""Who a player is: guests, accounts, tokens, roles and bans."""
