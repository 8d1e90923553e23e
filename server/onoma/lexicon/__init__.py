"""What was learned about names, and how their forms relate."""
