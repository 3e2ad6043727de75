"""How downloads and uploads become attempts, each with an owner and a time."""
