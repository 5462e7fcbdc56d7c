"""A set of counters."""
