"""A scan after a change, with the real default models."""

import pytest

from radarcli.scan.verdicts import Cascade

FILES = {
    "shop.py": """
        class Shop(Base):
            def load_widgit(self, path):
                return Part(open(path).read())

            def add_user(self, user):
                self.users.remove(user)
    """,
    "other.py": "def count_rows(table):\n    return len(table.rows)\n",
}
CHANGES = {
    "a base class": "class Base:\n    def add_user(self, user):\n        self.users.append(user)\n",
    "jargon": "".join(f"widgit_{word} = 1\n" for word in ["size", "name", "kind", "cost", "age", "tag"]),
    "a likelier repair": "".join(f"widget_{word} = 1\n" for word in ["size", "name", "kind", "cost"]),
    "a namesake": "class Club:\n    def add_user(self, user):\n        self.users.append(user)\n",
}


@pytest.fixture(autouse=True)
def _large_project(write):
    """In a small one, every new word changes every file's verdicts."""
    write("words.py", "".join(f"zq{number} = 1\n" for number in range(5000)))


@pytest.mark.parametrize("change", CHANGES)
def test_it_gives_what_a_first_scan_gives(scan, monkeypatch, change):
    def scan_all(files):
        return scan(files, every_score=True, invent_names=False)

    scan_all(FILES)
    again = scan_all({"new.py": CHANGES[change]})
    monkeypatch.setattr("radarcli.scan.recall.fingerprint_code", lambda *_: b"unseen")
    monkeypatch.setattr("radarcli.scan.scanner.fingerprint_code", lambda *_: b"unseen")
    assert again == scan_all({})


def test_only_the_changed_file_is_judged_again(scan, monkeypatch):
    first, judged, run = scan(FILES, invent_names=False), [], Cascade.run

    def record(self, files, *rest):
        judged.extend(file.path for file in files)
        return run(self, files, *rest)

    monkeypatch.setattr(Cascade, "run", record)
    second = scan({"other.py": FILES["other.py"].replace("len(", "1 + len(")}, invent_names=False)
    assert judged == ["other.py"]
    assert second.findings == first.findings != ()
