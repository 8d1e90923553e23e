"""Which form of a name a fix may write."""
