"""Finding the names of one passage."""
