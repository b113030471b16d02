"""Bridge: points, patterns, splits and the play of a suit."""
