"""A Data Vault: `models` reads the users' files, `loaders` plans the writes, `runs` does them."""
