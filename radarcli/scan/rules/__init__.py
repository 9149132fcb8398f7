"""One rule a file. Each has `BAD` and `GOOD` examples, which the tests scan with the default models."""
