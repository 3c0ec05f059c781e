"""A campaign as one JSON document: `dump.dump` writes it, and `restore.restore` reads it."""
