"""What changed between two editions of a kit, and what that means for the print."""
