def exempt(project):
    methods = (method for file in project.files.values() for method in file.methods)
    return {f"{method.owner}.{method.name}" for method in methods if project.exemption(method)}


def test_an_override_is_exempt_through_other_files_and_generations(project_of):
    project = project_of(
        {
            "base.py": "class Base:\n    def load(self):\n        return 1\n",
            "middle.py": "class Middle(Base):\n    def save(self):\n        return 1\n",
            "leaf.py": "class Leaf(Middle):\n    def load(self):\n        return 2\n",
            "other.py": "class Other:\n    def load(self):\n        return 3\n",
        }
    )
    assert exempt(project) == {"Leaf.load"}


def test_classes_that_extend_each_other_do_not_hang(project_of):
    text = "class A(B):\n    def f(self):\n        go()\nclass B(A):\n    def f(self):\n        go()\n"
    assert exempt(project_of({"a.py": text})) == {"A.f", "B.f"}


def test_a_name_that_many_heirs_of_an_outside_class_define_is_imposed(project_of):
    heirs = [f"class C{n}(Command):\n    def carry_out(self):\n        go()\n" for n in range(3)]
    assert len(exempt(project_of({"a.py": "".join(heirs)}))) == 3
    assert exempt(project_of({"a.py": heirs[0]})) == set()


def test_a_go_method_that_an_interface_lists_is_imposed(project_of):
    text = (
        "package a\ntype Sink interface { Drain() }\nfunc (p Pipe) Drain() { p.x() }\nfunc Drain() { x() }\n"
    )
    assert exempt(project_of({"a.go": text})) == {"Sink.Drain", "Pipe.Drain"}


def test_taken_names(project_of):
    project = project_of(
        {
            "a.py": "class Cart(Base):\n    def mine(self): go()\n    def sibling(self): go()\n",
            "b.py": "class Base:\n    def inherited(self): go()\n",
            "d.py": "class Sub(Cart):\n    def below(self): go()\n",
            "c.py": "class Other:\n    def unrelated(self): go()\n",
        }
    )
    (method,) = project.namesakes("mine")
    assert all(project.is_taken(name, method) for name in ("sibling", "inherited", "below", "class", "print"))
    assert not project.is_taken("unrelated", method)


def test_a_go_package_is_one_scope(project_of):
    project = project_of(
        {name: f"package a\nfunc {name[2]}() {{ x() }}" for name in ("p/a.go", "p/b.go", "q/c.go")}
    )
    (method,) = project.namesakes("a")
    assert project.is_taken("b", method)
    assert not project.is_taken("c", method)


def test_a_files_own_casing_beats_its_languages(project_of):
    project = project_of({"a.py": "def getX(): go()\ndef foo(): go()\n", "b.py": "def bar(): go()\n"})
    assert [project.casing(project.namesakes(name)[0]) for name in ("foo", "bar")] == ["camel", "snake"]


def test_only_a_languages_own_family_can_take_a_name(project_of):
    files = {"a.php": "<?php function first() {}", "b.py": "def second(): pass"}
    project = project_of(files | {"c.c": "void third() {}", "d.cpp": "void fourth() {}"})
    assert not project.is_taken("second", project.namesakes("first")[0])
    assert project.is_taken("fourth", project.namesakes("third")[0])
