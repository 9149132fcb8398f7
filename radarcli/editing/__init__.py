"""`radar edit`: finding edits, checking them, and the only code that writes to users' files."""
