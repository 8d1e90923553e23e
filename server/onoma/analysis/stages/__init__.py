"""What a `Translation` does to one file, before and besides linking it."""
