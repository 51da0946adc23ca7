//! Workspaces of random modules, plain files, imports, declarations, operators and flags.

use fastrand::Rng;

use super::Workspace;

const WORKSPACES: u64 = 400;
const MODULES: [&str; 3] = ["a", "b", "c"];
const PLAIN_FILES: [&str; 2] = ["x", "y"];
/// Besides names of the program's own, these are a predicate that is autoloaded, one that needs an
/// import, a built-in that may be redefined, and a protected built-in.
const NAMES: [&str; 8] = ["p", "p", "q", "q", "last", "fd_inf", "succ", "atom_length"];
/// Each term can be read only under some operator or flag.
const SYNTAX_TESTS: [&str; 4] = ["i likes u", "i hates u", "i likes u = v", r"'\z'"];

#[test]
fn the_loaders_agree_on_generated_workspaces() {
    for seed in 0..WORKSPACES {
        let mut generator = Generator {
            random: Rng::with_seed(seed),
            clause_count: 0,
            syntax_probes: Vec::new(),
        };
        let text = generator.workspace();
        let mut probes = generator.syntax_probes;
        for module in MODULES.iter().chain(&["user"]) {
            probes.extend(NAMES.map(|name| format!("{module}:{name}")));
        }
        probes.dedup();
        let probes: Vec<_> = probes.iter().map(String::as_str).collect();
        let workspace = Workspace::parse(&text);
        let (run, analysed) = (workspace.by_engine(&probes), workspace.by_analysis(&probes));
        assert_eq!((run.len(), analysed.len()), (probes.len(), probes.len()));
        for (probe, (run, analysed)) in probes.iter().zip(run.iter().zip(&analysed)) {
            assert_eq!(
                run, analysed,
                "engine and analysis on {probe}, seed {seed}:\n{text}"
            );
        }
    }
}

struct Generator {
    random: Rng,
    clause_count: usize,
    /// The predicates that have a clause only if that clause could be read.
    syntax_probes: Vec<String>,
}

impl Generator {
    fn workspace(&mut self) -> String {
        let mut text = self.items(7);
        for module in MODULES {
            let exports = self.list(|it| it.export());
            text += &format!("%- {module}.pl\n:- module({module}, {exports}).\n");
            text += &self.items(5);
        }
        for file in PLAIN_FILES {
            text += &format!("%- {file}.pl\n{}", self.items(3));
        }
        let declarations = self.syntax_probes.iter();
        let declarations: String = declarations
            .map(|it| format!(":- multifile {it}/2.\n"))
            .collect();
        declarations + &text
    }

    fn items(&mut self, most: usize) -> String {
        (0..self.random.usize(1..=most))
            .map(|_| self.item())
            .collect()
    }

    fn item(&mut self) -> String {
        self.clause_count += 1;
        let (number, prefix) = (self.clause_count, self.prefix());
        match self.random.usize(..20) {
            0..5 => format!("{prefix}{}(_, t{number}).\n", self.pick(&NAMES)),
            5..7 => {
                self.syntax_probes.push(format!("user:syntax_{number}"));
                let term = self.pick(&SYNTAX_TESTS);
                format!("user:syntax_{number}(_, read) :- nonvar(({term})).\n")
            }
            7 => {
                let (first, second) = (self.condition(), self.condition());
                let [then, further, otherwise] = [(); 3].map(|()| self.item());
                format!(
                    ":- if({first}).\n{then}:- elif({second}).\n{further}:- else.\n{otherwise}:- endif.\n"
                )
            }
            8..15 => format!(":- {prefix}{}.\n", self.load()),
            _ => format!(":- {prefix}({}).\n", self.declaration()),
        }
    }

    fn load(&mut self) -> String {
        let module = match self.random.usize(..5) {
            0 => self.pick(&["library(lists)", "library(clpfd)"]),
            _ => self.pick(&MODULES),
        };
        let (plain, prefix) = (self.pick(&PLAIN_FILES), self.prefix());
        let importer = self.pick(&["use_module", "use_module", "reexport"]);
        match self.random.usize(..10) {
            0..3 => format!("{importer}({prefix}{module})"),
            3..5 => format!("{importer}({module}, {})", self.list(|it| it.import())),
            5 => format!(
                "{importer}({module}, except({}))",
                self.list(|it| it.import())
            ),
            6 => format!("load_files({module}, [if(not_loaded), imports([p/2])])"),
            7 => format!("consult({})", self.pick(&[module, plain, plain])),
            8 => format!("ensure_loaded({prefix}{plain})"),
            _ => format!("include({plain})"),
        }
    }

    fn declaration(&mut self) -> String {
        let (name, prefix) = (self.pick(&NAMES), self.prefix());
        match self.random.usize(..10) {
            0..3 => {
                let kind = self.pick(&["dynamic", "multifile", "discontiguous", "table", "export"]);
                format!("{kind}({prefix}{name}/2)")
            }
            3..7 => self.operator(prefix),
            7 => format!(
                "set_prolog_flag({prefix}character_escapes, {})",
                self.random.bool()
            ),
            8 => format!(
                "set_prolog_flag({prefix}unknown, {})",
                self.pick(&["fail", "error"])
            ),
            _ => format!(
                "set_module(base({}))",
                self.pick(&["a", "b", "c", "system"])
            ),
        }
    }

    fn operator(&mut self, prefix: &str) -> String {
        let (priority, name) = (
            self.pick(&["0", "200", "700"]),
            self.pick(&["likes", "hates"]),
        );
        format!("op({priority}, xfx, {prefix}{name})")
    }

    fn export(&mut self) -> String {
        match self.random.usize(..4) {
            0 => {
                let prefix = self.prefix();
                self.operator(prefix)
            }
            _ => format!("{}/2", self.pick(&NAMES)),
        }
    }

    fn import(&mut self) -> String {
        match self.random.usize(..6) {
            0 => self.pick(&["op(_, _, _)", "op(_, _, likes)"]).to_owned(),
            1 => self.operator(""),
            2 => format!("{}/2 as {}", self.pick(&NAMES), self.pick(&NAMES)),
            _ => format!("{}/2", self.pick(&NAMES)),
        }
    }

    fn condition(&mut self) -> &'static str {
        self.pick(&[
            "true",
            "fail",
            "current_prolog_flag(dialect, sicstus)",
            r"\+ exists_source(library(dcg/basics))",
            "(true -> fail ; true)",
        ])
    }

    /// Usually nothing, and sometimes `Module:`.
    fn prefix(&mut self) -> &'static str {
        match self.random.usize(..8) {
            0 => self.pick(&["user:", "a:", "b:"]),
            _ => "",
        }
    }

    fn list(&mut self, item: fn(&mut Self) -> String) -> String {
        let items: Vec<_> = (0..self.random.usize(..=3)).map(|_| item(self)).collect();
        format!("[{}]", items.join(", "))
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }
}
