"""The searches, and the tools that watch and judge them. Start with `search.py`."""
