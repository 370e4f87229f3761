"""What builds on the searches: tours, fuel planning, the router, the team game."""
