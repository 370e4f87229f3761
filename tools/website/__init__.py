"""The parts of the course's site. `tools/site.py` puts them together."""
