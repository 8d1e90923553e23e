"""What Onoma says to people."""
