"""Learning how a draft renders each name, and finding those renderings in a segment."""
