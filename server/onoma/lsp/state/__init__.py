"""What the server keeps between messages: open files, snapshots, learning and diagnostics."""
