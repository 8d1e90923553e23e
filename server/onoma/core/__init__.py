"""The terms that every layer shares: segments, words, findings, problems and limits."""
