"""The server process: everything between the socket and the core."""
