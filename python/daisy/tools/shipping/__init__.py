"""Getting a game to others: Python for a teammate, and a server for a player."""
