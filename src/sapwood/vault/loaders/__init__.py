"""Each kind of model as a plan: steps that compare its rows with the vault's, and the writes."""
