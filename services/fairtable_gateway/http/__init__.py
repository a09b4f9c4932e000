"""What every route shares: the server, middleware, limits and errors."""
