"""The shortest route past hundreds of pellets, with proof. Start with `best_route.py`."""
