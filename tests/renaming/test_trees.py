import pytest

from radarcli.errors import RefusedRenameError

PROJECTS = {
    "java": {
        "a/Store.java": """\
            package a;
            public class Store extends Base implements Source {
                int load_all;
                @Override public Store OURS() { super.OURS(); return this.OURS(1).OURS(); }
                Store OURS(int count) { return load_all > 0 ? OURS() : null; }
                class Inner { void go() { OURS(); } }
                static class Other { void load_all() { load_all(); } }
            }
            """,
        "a/Base.java": "package a;\nclass Base { public Store OURS() { return null; } }\n",
        "a/Source.java": "package a;\npublic interface Source { Store OURS(); }\n",
        "c/Store.java": "package c;\nclass Store { void load_all() { new Store().load_all(); } }\n",
        "b/Use.java": """\
            package b;
            import a.Source;
            import a.Store;
            import org.outside.Library;
            class Use<T extends Store> {
                Store field;
                void go(java.util.List<Store> all, Store[] array, Library library, T any, Object o) {
                    var made = new Store();
                    made.OURS(); field.OURS(); this.field.OURS(); ((Source) o).OURS();
                    all.get(0).OURS(); array[0].OURS(); library.load_all(); any.UNSURE();
                    for (Store parent : all) parent.OURS();
                    { Library field = library; field.load_all(); }
                    all.forEach(Store::OURS); all.forEach(x -> x.UNSURE());
                    new Source() { public Store OURS() { return null; } };
                    Store.class.getMethod("UNSURE");
                }
            }
            """,
    },
    "java statics": {
        "a/Tools.java": "package a;\npublic class Tools { public static void OURS() {} }\n",
        "b/A.java": "import static a.Tools.OURS;\nclass A { void f() { OURS(); a.Tools.OURS(); } }\n",
        "b/B.java": "import static a.Tools.*;\nclass B { void f() { OURS(); } }\n",
        "b/C.java": "import static x.Y.load_all;\nclass C { void f() { load_all(); } }\n",
        "b/E.java": "enum E { A { void load_all() {} }; void load_all() {} }\n",
    },
    "javascript modules": {
        "store.js": "export function OURS() { return (load_all) => load_all(); }\nOURS();\n",
        "index.js": "export * from './store.js';\nexport { OURS as other } from './store';\n",
        "use.ts": """\
            import { OURS, OURS as alias } from './index';
            import * as store from './store';
            OURS(); store.OURS(); anything.UNSURE(); const options = { load_all: true };
            """,
        "own.js": "export function load_all() {}\nload_all();\n",
    },
    "commonjs": {
        "store.js": "function OURS() {}\nmodule.exports = { OURS };\n",
        "a.js": "const { OURS } = require('./store');\nOURS();\n",
        "b.js": "const store = require('./store');\nstore.OURS(); require('./store').OURS();\n",
        "c.js": "exports.load_all = function () {};\nrequire('./c').load_all();\n",
    },
    "javascript classes": {
        "store.js": """\
            class Store {
              OURS() { return this; }
              /** @returns {Store} */
              copy() { return clone(this); }
            }
            /** @param {Store} typed */
            function go(typed, any) { typed.OURS().OURS().copy().OURS(); any.UNSURE(); }
            """,
    },
    "javascript prototypes": {
        "store.js": "Store.prototype.OURS = function () { this.OURS(); };\nfunction Store() {}\n",
        "use.js": "const S = require('./store');\nnew S().UNSURE(); new Map().load_all();\n",
    },
    "typescript classes": {
        "store.ts": """\
            export interface Source { OURS(): void }
            export class Store implements Source { OURS() { this.OURS(); } }
            class Other { load_all() { this.load_all(); } }
            """,
        "use.ts": """\
            import { Store } from './store';
            class Use extends Store {
              constructor(private inner: Store) { super(); }
              kept: Store | null = null;
              OURS() { super.OURS(); this.kept?.OURS(); }
              go(any, typed: Store) { const made = new Store(); made.OURS(); typed.OURS(); any.UNSURE(); }
            }
            """,
    },
    "go methods": {
        "store/a.go": """\
            package store
            func (s *Store) OURS() { s.OURS(); s.inner.OURS() }
            type Store struct { inner *Store }
            type Outer struct { Store }
            type Other struct{}
            func (o Other) Load_all() { o.Load_all() }
            var Default = &Store{}
            func Open() (*Store, error) { return nil, nil }
            """,
        "store/b.go": "package store\nfunc f() { Default.OURS() }\n",
        "main.go": """\
            package main
            import "example.com/m/store"
            func main() { s, _ := store.Open(); s.OURS(); o := store.Outer{}; o.OURS(); find().UNSURE() }
            """,
    },
    "go functions": {
        "store/a.go": "package store\nfunc OURS() {}\n",
        "store/b.go": "package store\nfunc f(x T) { OURS(); x.Load_all(); g(T{Load_all: OURS}) }\n",
        "main.go": 'package main\nimport s "m/store"\nfunc Load_all() { s.OURS(); Load_all() }\n',
    },
    "rust": {
        "src/store.rs": """\
            pub trait Source { fn OURS(&self); }
            pub struct Store { load_all: u8 }
            impl Source for Store { fn OURS(&self) { self.OURS(); self.load_all; } }
            impl Store { pub fn new() -> Self { Store { load_all: 1 } } }
            struct Other;
            impl Other { fn load_all(&self) { self.load_all() } }
            """,
        "src/main.rs": """\
            use crate::store::{Source, Store};
            fn go(boxed: Box<Store>) {
                let made = Store::new();
                made.OURS(); boxed.OURS(); Store::OURS(&made); assert!(made.OURS()); find().UNSURE();
            }
            """,
    },
    "rust functions": {
        "src/store.rs": "pub fn OURS() {}\nmod tests { use super::*; fn f() { OURS(); super::OURS() } }\n",
        "src/a.rs": "use crate::store::OURS;\nfn f() { OURS(); let load_all = 1; load_all + 1; }\n",
        "src/b.rs": "fn load_all() { load_all(); crate::store::OURS(); }\n",
    },
    "csharp": {
        "A.cs": """\
            namespace Shop;
            partial class Store : ISource { public virtual void OURS<T>() { OURS<int>(); } }
            interface ISource { void OURS<T>(); }
            class Other { void load_all() { load_all(); } }
            """,
        "B.cs": """\
            namespace Shop;
            partial class Store { Store Next { get; } void Go() { OURS<int>(); Next.OURS<int>(); } }
            class Leaf : Store {
                public override void OURS<T>() { base.OURS<T>(); var s = new Store(); s.OURS<T>(); }
                void Go(Other other) { other.load_all(); F(nameof(OURS), load_all: 1); }
            }
            """,
    },
    "c": {
        "a.c": '#include "a.h"\nint OURS(void) { return OURS(); }\n',
        "a.h": "int OURS(void);\n#define GO() UNSURE()\n",
        "b.c": "void f(struct s *p) { p->load_all = OURS; }\nvoid g(int load_all) { h(load_all); }\n",
        "c.c": "static int load_all(void) { return load_all(); }\n",
    },
    "cpp": {
        "a.cpp": """\
            void Store::OURS() { OURS(); next->OURS(); }
            void go(Store &s, std::unique_ptr<Leaf> p, Other o) { s.OURS(); p->OURS(); o.load_all(); }
            void each(std::vector<Store>::iterator it) { it->UNSURE(); (*it).UNSURE(); }
            auto pointer = &Store::OURS;
            """,
        "a.hpp": """\
            class Store { Store *next; public: virtual void OURS(); };
            class Leaf : public Store { void OURS() override { Store::OURS(); } };
            struct Other { void load_all() { load_all(); } };
            """,
    },
    "ruby": {
        "a.rb": """\
            class Store
              def OURS; OURS; self.OURS; end
              def go(any); any.UNSURE; send(:UNSURE); load_all = 1; load_all; end
            end
            class Leaf < Store
              def OURS; super; end
            end
            class Other
              def load_all; load_all; end
            end
            store = Store.new
            store.OURS
            """,
    },
    "php": {
        "a.php": """\
            <?php
            class Store { public $load_all; function OURS() { $this->OURS(); $this->load_all; } }
            class Leaf extends Store { function OURS() { parent::OURS(); self::OURS(); } }
            function load_all(Store $typed, $any) {
                $made = new Leaf(); $made->OURS(); $typed->OURS(); $any->UNSURE(); load_all();
            }
            """,
    },
}


@pytest.mark.parametrize("name", PROJECTS)
def test_uses_are_told_from_namesakes(check, name):
    check(PROJECTS[name], *(("Load_all", "Read_all") if name.startswith("go") else ()))


def test_a_go_interface_joins_the_methods_that_could_implement_it(check):
    code = "package a\nfunc (a A) OURS() {}\nfunc (b B) OURS() {}\ntype I interface { OURS() }\n"
    check({"a.go": code + "func (c C) load_all(count int) {}\n"})


def test_a_shorthand_property_keeps_its_key(plan):
    (patch,) = plan({"a.js": "function OURS() {}\nuse({ OURS });\n"}).make_patches()
    assert patch.after == b"function read_all() {}\nuse({ load_all: read_all });\n"


def test_a_use_in_a_utf_16_file_is_not_passed_over(plan, write):
    write("B.cs", "class B { void F() { new A().load_all(); } }".encode("utf-16"))
    (doubt,) = plan({"A.cs": "class A { void OURS() {} }"}).doubts
    assert (doubt.code.source.path, doubt.splice) == ("B.cs", None)


def test_an_outside_base_may_call_the_name(plan):
    (doubt,) = plan({"A.java": "class A extends Servlet { public void OURS() {} }"}).doubts
    assert doubt.reason == "Servlet is outside the project, and may call this name"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"A.java": "class A extends X { @Override void OURS() {} }"}, "outside the project"),
        ({"A.java": "record A(int a) { public int OURS() { return a; } }"}, "record's component"),
        ({"a.rs": "impl Outside for A { fn OURS(&self) {} }"}, "outside the project"),
        ({"A.java": "class A { void OURS() {} }\nclass B extends A { void b() {} }"}, "A.java:2"),
        ({"A.java": "class A { void OURS() {}\nclass B { void b() { a(); } } }"}, "A.java:2"),
        ({"a.js": "function OURS() {}\nfunction f(b) { a(); }"}, "a.js:2"),
        ({"a.js": "class A { OURS() {\nthis.b = 1; } }"}, "a.js:2"),
        ({"a.go": "package a\nfunc OURS() {}", "b.go": "package a\nfunc b() {}"}, "b.go:2"),
        ({"a.go": "package a\nfunc (s S) OURS() {}\ntype S struct { b int }"}, "a.go:3"),
        ({"a.c": "void OURS() {}", "b.c": "void b() {}"}, "b.c:1"),
    ],
)
def test_refusals(plan, files, reason):
    with pytest.raises(RefusedRenameError, match=reason):
        plan(files, "a", "b")
