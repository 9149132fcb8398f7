"""What a file's path says about its methods."""

import re

_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:(?i:tests?|specs?|__tests__|__mocks__|testdata|testsuite|unittests?|e2e)"
    r"|[^/]+[._-](?i:tests?)|[^/]*[a-z]Tests?)/"
)
_TEST_FILE = re.compile(
    r"test_.+|(?:tests?|conftest)\.\w+|.+[_.-](?:tests?|unittest)\.\w+|.+(?:\.spec\.\w+|_spec\.rb)"
    r"|\w+(?:Tests?|TestCase|[a-z]IT)\.(?:java|cs|php|cpp|cc)"
)
_DECLARATION_FILES = (".pyi", ".d.ts", ".d.mts", ".d.cts")


def is_test_path(path: str) -> bool:
    return bool(_TEST_FOLDER.search(path) or _TEST_FILE.fullmatch(path.rpartition("/")[2]))


def holds_only_declarations(path: str) -> bool:
    return path.lower().endswith(_DECLARATION_FILES)
