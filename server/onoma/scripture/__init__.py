"""References, versification and the bundled index of the Hebrew and Greek."""
