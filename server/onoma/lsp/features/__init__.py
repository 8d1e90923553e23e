"""The answers to requests and commands."""
