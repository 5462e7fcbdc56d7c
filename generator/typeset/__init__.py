"""Text, fonts and a box to positioned runs."""
