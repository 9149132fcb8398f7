"""radar finds method names that mislead people and code assistants."""

__version__ = "0.1.0"
