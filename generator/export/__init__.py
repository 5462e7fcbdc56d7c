"""Pages and faces to files."""
