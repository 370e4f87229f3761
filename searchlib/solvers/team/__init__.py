"""Several Pacmen clear one layout. Start with `engine.py`, then `agents.py`."""
