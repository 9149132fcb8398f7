"""The background server that keeps models loaded, and its client. Neither imports a model library."""
