import pytest

from radarcli.syntax.paths import is_test_path

TESTS = """
    tests/a.py src/test/java/A.java spec/a.rb a/__tests__/b.js testdata/a.go Shop.Tests/A.cs test_a.py
    conftest.py a_test.go ShelfTest.java a.spec.ts a.test.tsx a_spec.rb
"""
OTHERS = "latest/a.py contest.py attest.go Contest.java testing/a.py inspect/a.ts file_spec.py"


@pytest.mark.parametrize("path", TESTS.split())
def test_test_paths(path):
    assert is_test_path(path)


@pytest.mark.parametrize("path", OTHERS.split())
def test_other_paths(path):
    assert not is_test_path(path)
