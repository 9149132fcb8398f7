"""Local models behind small protocols."""
