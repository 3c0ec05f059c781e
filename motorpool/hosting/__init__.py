"""How the site is run: its data folder, address, server, backups and health."""
