"""The balance report: a sheet that pnp-kit adds by itself, from the results of simulated games."""
