"""Events and rules told in words, for every front end."""
