"""Findings and figures, formatted for people and programs."""
