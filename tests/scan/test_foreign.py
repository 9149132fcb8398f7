import pytest

from radarcli.scan import foreign


@pytest.mark.parametrize(
    ("folder", "evidence", "expected"),
    [
        ("node_modules", "a.js", foreign.VENDORED),
        ("ThirdParty", "a.c", foreign.VENDORED),
        ("vendors", "a.py", ""),
        ("env", "env/pyvenv.cfg", foreign.ENVIRONMENT),
        ("venv", "venv/__init__.py", ""),
        ("target", "pom.xml", foreign.BUILD_OUTPUT),
        ("target", "a.py", ""),
        ("dist", "package.json", foreign.BUILD_OUTPUT),
        ("build", "build/CMakeCache.txt", foreign.BUILD_OUTPUT),
        ("build", "setup.py build/lib/a.py", foreign.BUILD_OUTPUT),
        ("build", "setup.py build/release.py", ""),
        ("build", "setup.py build/lib/a.py build/__init__.py", ""),
        ("external", "external/a.py", ""),
    ],
)
def test_folders(tmp_path, folder, evidence, expected):
    (tmp_path / folder).mkdir()
    for name in evidence.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert foreign.classify_folder(tmp_path / folder) == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("jquery.min.js app.bundle.js", foreign.MINIFIED),
        ("a_pb2.py a_pb2_grpc.py a.pb.go Form1.Designer.cs zz_generated.deepcopy.go", foreign.GENERATED),
        ("admin.js min.js find-min.js generator.py gen.go designer.cs tab.c", ""),
    ],
)
def test_files(names, expected):
    assert {foreign.classify_file(name) for name in names.split()} == {expected}
