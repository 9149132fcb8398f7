"""Failures that radar expects, as opposed to bugs."""


class RadarError(Exception):
    """Its message is one line that names the cause and the remedy."""


class UnreadableSourceError(RadarError):
    """A file that a scan lists as skipped; the message is the reason, without the path."""
