"""Failures that radar expects, as opposed to bugs."""


class RadarError(Exception):
    """Its message is one line that names the cause and the remedy."""


class UnreadableSourceError(RadarError):
    """A file that a scan lists as skipped; the message is the reason, without the path."""


class RefusedRenameError(RadarError):
    """The request is understood, and would break code."""


class FragmentTooLongError(RadarError):
    def __init__(self) -> None:
        super().__init__("the code at that place is too long for this editor; name fewer lines, inside it")


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def describe_os_error(error: OSError) -> str:
    return f"{error.filename}: {error.strerror}" if error.filename else first_line(error)
