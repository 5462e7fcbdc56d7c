"""The rules of `[play]` at work, on immutable states. `core.Engine` is the way in."""
