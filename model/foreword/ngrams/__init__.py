"""N-gram arrays in backoff form, their file, and the one query path."""
