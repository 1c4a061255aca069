"""Real parts for the tests to use: a server, a socket and a browser."""
