"""Learning how a draft renders its names."""
