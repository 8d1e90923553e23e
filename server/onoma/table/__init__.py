"""The concept table: its decided layers, how they are read and merged, and how they are edited."""
