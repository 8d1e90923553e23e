"""The pipeline, and what the front ends ask of it."""
