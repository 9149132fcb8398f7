"""Source files, their methods and their identifiers."""
