"""What referee sheets print."""
