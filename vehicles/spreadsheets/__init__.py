"""From the bytes of a file to rows of checked values, and back. Nothing here reads the database."""
