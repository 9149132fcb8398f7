"""Renaming a method with its family of overrides and its uses, whole or not at all."""
