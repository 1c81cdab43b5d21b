"""From the users' files to checked, typed queries."""
