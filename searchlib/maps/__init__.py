"""Maps: what is where, which steps are allowed, and a reader for each file format."""
