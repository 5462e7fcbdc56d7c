"""Combat rules to exact probabilities."""
