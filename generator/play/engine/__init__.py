"""The rules of `[play]` at work, on immutable states. `core.Engine` is the way in.

`Engine` has `start`, `actor` (a player or chance), `actions`, `chances`, `apply` and `result`.
`apply` takes just what is listed, and otherwise gives a `Refusal` that names the rule.

Decisions are small: a route, then a number for each kind of unit, then one roll at a time. Many
have only one answer. The board changes when an action is done.
"""
