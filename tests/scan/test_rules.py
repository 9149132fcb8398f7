"""Each rule's own examples, and a typo in every language, on the real default models."""

import pytest

from radarcli.config import Settings
from radarcli.scan.rules import contract, misleading, typo, vague

RULES = {"typo": typo, "vague": vague, "misleading": misleading, "contract": contract}
TYPOS = {
    "a.py": ("def load_setings(path):\n    return json.loads(path.read_text())\n", "load_settings"),
    "A.java": ("class A { Map loadSetings(Path path) { return Json.parse(read(path)); } }", "loadSettings"),
    "a.js": ("const loadSetings = async (path) => JSON.parse(await read(path));", "loadSettings"),
    "a.ts": ("function loadSetings<T>(path: string): T { return JSON.parse(read(path)); }", "loadSettings"),
    "a.tsx": ("const SetingsPanel = ({ user }) => <Form value={user.options} />;", "SettingsPanel"),
    "a.go": ("package a\nfunc LoadSetings(path string) Config { return parse(read(path)) }", "LoadSettings"),
    "a.rs": ("fn load_setings(path: &Path) -> Config { toml::parse(read(path)) }", "load_settings"),
    "a.cs": ("class A { Config LoadSetings(string path) => Json.Parse(Read(path)); }", "LoadSettings"),
    "a.c": ("struct config *load_setings(char *path) { return parse(read_file(path)); }", "load_settings"),
    "a.cpp": ("Config App::load_setings(Path path) { return parse(read(path)); }", "load_settings"),
    "a.rb": ("def load_setings!(path)\n  YAML.load_file(path)\nend\n", "load_settings!"),
    "a.php": ("<?php function loadSetings($path) { return json_decode(read($path)); }", "loadSettings"),
}
LOAD = TYPOS["a.py"][0]


def examples(kind):
    return [(name, *example) for name, rule in RULES.items() for example in getattr(rule, kind)]


@pytest.mark.parametrize(("rule", "path", "code"), examples("BAD"))
def test_bad_examples(scan, rule, path, code):
    (finding,) = scan({path: code}).findings
    assert finding.rule == rule
    assert finding.message.endswith(".")
    assert 1 <= len(set(finding.suggestions) - {finding.name}) == len(finding.suggestions) <= 3
    assert all(name.isidentifier() for name in finding.suggestions)


@pytest.mark.parametrize(("_rule", "path", "code"), examples("GOOD"))
def test_good_examples(scan, _rule, path, code):
    result = scan({path: code})
    assert result.methods
    assert result.findings == ()


@pytest.mark.parametrize("path", TYPOS)
def test_a_typo_is_repaired_in_its_own_casing(scan, path):
    (finding,) = scan({path: TYPOS[path][0]}).findings
    assert (finding.rule, finding.suggestions[0]) == ("typo", TYPOS[path][1])


def test_an_opposite_is_offered_first(scan):
    (finding,) = scan(dict(misleading.BAD[:1])).findings
    assert finding.suggestions[0] in ("remove_user", "delete_user")


def test_swapped_names_are_found_and_neither_is_offered_the_other(scan):
    code = """\
        def parse_date(recipient, subject, body):
            message = EmailMessage(to=recipient, subject=subject, body=body)
            smtplib.SMTP(HOST).send_message(message)

        def send_email(text):
            return datetime.strptime(text.strip(), "%Y-%m-%d").date()
        """
    findings = scan({"a.py": code}).findings
    assert {finding.name for finding in findings} == {"parse_date", "send_email"}
    assert all("each fit the other's body" in finding.message for finding in findings)
    assert not {name for finding in findings for name in finding.suggestions} & {"parse_date", "send_email"}


@pytest.mark.parametrize(
    "taken", ["from base import load_settings\n", "def load_settings():\n    return S\n"]
)
def test_a_name_in_use_is_not_offered(scan, taken):
    (finding,) = scan({"a.py": taken + LOAD}).findings
    assert "load_settings" not in finding.suggestions


def test_a_caller_with_the_right_spelling_does_not_block_the_repair(scan):
    (finding,) = scan({"a.py": LOAD + "load_settings(HOME)\n"}).findings
    assert finding.suggestions[0] == "load_settings"


def test_a_new_name_follows_the_files_casing(scan):
    code = "def readOrders(db):\n    return db.query(Order).all()\n" + vague.BAD[0][1].replace(
        "do_stuff", "foo"
    )
    (finding,) = scan({"a.py": code}).findings
    assert finding.suggestions
    assert not any("_" in name for name in finding.suggestions)


def test_a_family_is_reported_once(scan):
    method = "    def load_setings(self, path):\n        return json.loads(path.read_text())\n"
    files = {"a.py": f"class Base:\n{method}", "b.py": f"class Child(Base):\n{method}class Duck:\n{method}"}
    assert [(finding.path, finding.line) for finding in scan(files).findings] == [("a.py", 2)]


def test_a_projects_jargon_is_not_corrected(scan):
    code = "def render_widgit(page):\n    return page.template.render(page.widgit)\n"
    jargon = "".join(
        f"widgit_{word} = 1\n" for word in ("id", "name", "size", "cache", "kind", "list", "url")
    )
    assert scan({"a.py": code, "b.py": jargon}).findings == ()


@pytest.mark.parametrize("allowed", [{"allow_words": ("Setings",)}, {"allow_names": ("load_setings",)}])
def test_settings_allow_words_and_names(scan, allowed):
    assert scan({"a.py": LOAD}, settings=Settings(**allowed)).findings == ()


def test_names_in_another_language_are_not_judged(scan):
    code = """\
        def crear_cliente(nombre, correo):
            nuevo = Cliente(nombre=nombre.strip(), correo=correo.lower())
            almacen.guardar(nuevo)
            return nuevo

        def procesar_datos(facturas, impuesto):
            return sum(factura.importe * impuesto for factura in facturas if factura.pagada)

        def 读取配置(路径):
            return json.loads(路径.read_text())
        """
    result = scan({"a.py": code}, every_score=True)
    assert result.findings == ()
    assert {row.exempt for row in result.scores} == {"not in English"}


def test_a_wrapper_and_what_it_wraps_are_not_taken_for_a_swap(scan):
    code = """\
        class Pipe:
            def pause_producing(self):
                self.reader.pause_producing()

            def stop_reading(self):
                self.pause_producing()
        """
    assert scan({"a.py": code}).findings == ()


def test_an_endless_name_is_scored_but_not_judged(scan):
    result = scan({"a.py": f"def {'load_setings_' * 5000}(path):\n    return read(path)\n"}, every_score=True)
    assert (result.findings, result.scores[0].exempt) == ((), "too long to judge")


def test_odd_names_break_nothing(scan):
    names = ["ing", "ers", "un", "re_s", "_", "_1", "x2", "A", "a_B_c", "\u00e9", "get", "is_", "to4"]
    code = "".join(f"def {name}(rows):\n    return rows[{at}]\n" for at, name in enumerate(names))
    assert len(scan({"a.py": code}, every_score=True, invent_names=False).scores) == len(names)
