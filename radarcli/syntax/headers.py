"""A method written out as a free function, for a language model to go on from."""

from radarcli.syntax.languages import family_of
from radarcli.syntax.records import Method

_KEYWORDS = {
    "python": ("def", " -> "),
    "ruby": ("def", ""),
    "go": ("func", " "),
    "rust": ("fn", " -> "),
    "php": ("function", ": "),
    "javascript": ("function", ": "),
}
"""What opens a function and what leads to its return type, where that type does not come first."""
_LONGEST_PARAMETERS = 300


def write_header(method: Method, name: str) -> str:
    """Up to where the body's statements start."""
    family, returned = family_of(method.language), " ".join(method.return_type.split())
    signature = f"{name}({' '.join(method.parameters.split())[:_LONGEST_PARAMETERS]})"
    ending = {"python": ":", "ruby": ""}.get(family, " {")
    if family not in _KEYWORDS:
        return f"{returned or 'void'} {signature}{ending}"
    keyword, arrow = _KEYWORDS[family]
    return f"{keyword} {signature}{returned and arrow + returned}{ending}"


def close_function(language: str) -> str:
    return {"python": "", "ruby": "end"}.get(language, "}")
