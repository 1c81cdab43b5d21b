"""The past of the hierarchies: recorded by the vault's models, rebuilt as of a time, compared."""
