"""RADAR-Attack: the search for a slightly wrong name that makes a model write worse code."""
