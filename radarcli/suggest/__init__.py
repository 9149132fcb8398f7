"""`radar suggest`: names for a description or a method, from its project and installed libraries."""
