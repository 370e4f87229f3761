"""Many routes on one map. Start with `router.py`."""
