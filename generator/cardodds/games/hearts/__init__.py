"""Hearts: suit lengths, inferences from discards, and whole games."""
