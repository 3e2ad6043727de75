"""Master notebooks: from a solved notebook to a handout, hidden data and a key."""
