"""The balance report: a sheet that pnp-kit adds by itself, from the results of simulated games.

`templates/sheets/balance.md` orders the charts. The heat maps use only a board's entry in the
manifest, so they serve every style of board.
"""
