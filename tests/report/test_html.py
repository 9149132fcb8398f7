from html.parser import HTMLParser

from radarcli.report.html import format_html
from radarcli.scan.findings import Finding, ScanResult, Score, Skipped

MARKUP = '</pre><img src="x">&amp; 字'


class Page(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page := format_html(result))
        assert page.isascii()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text():
    code = f"    def lod(a):  # {MARKUP}\n        return '\x1b\udce9'"
    finding = Finding(f"{MARKUP}/a.py", 3, 9, "lod", "typo", MARKUP, 0.1, (MARKUP,), "", code)
    page = Page(ScanResult(1, 1, (finding,), (Skipped(MARKUP, MARKUP),), None))
    assert not [tag for tag, attributes in page.tags if tag == "script" or "src" in attributes]
    assert page.text.count(MARKUP) == 8
    assert f"def lod(a):  # {MARKUP}\n    return '\\x1b\\udce9'" in page.text


def test_the_bars_count_the_names_that_were_chosen():
    scores = [
        Score("a.py", 1, "a", score, exempt)
        for score, exempt in [(0, ""), (4.9, ""), (100, ""), (50, "override")]
    ]
    page = Page(ScanResult(1, 4, (), (), tuple(scores)))
    titles = [attributes["title"] for tag, attributes in page.tags if tag == "div" and "title" in attributes]
    assert [each for each in titles if "0 names" not in each] == ["0 to 5: 2 names", "95 to 100: 1 name"]
    assert "0 findings" in Page(ScanResult(0, 0, (), (), ())).text
