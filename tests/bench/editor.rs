//! Times the language server over standard input and output, as an editor would use it.
//!
//! The first part compares the server with SWI-Prolog's `xref_source/1` on `library(clpfd)`, which
//! is read in place; `SWIPL` names another SWI-Prolog. The other two parts make a file and a
//! workspace ten times as large. Processor time and memory are read from `/proc`, and so are shown
//! on Linux only.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use support::Folder;
use support::editor::{Editor, uri_of};

/// The number of places, spread over the file, at which each edit and request is tried.
const PLACES: usize = 15;
/// The text that is typed letter by letter, so that most versions of the file are broken.
const TYPED: &str = "length(_, _), ";
const REQUESTS: [&str; 4] = ["hover", "definition", "completion", "references"];
/// The number of predicates in each module of the workspace, which then has about 200 lines.
const PREDICATES: usize = 25;

/// The time that some work takes, in milliseconds.
#[derive(Clone, Copy)]
struct Cost {
    elapsed: f64,
    processor: f64,
}

type Rows = Vec<(&'static str, Cost)>;

fn main() {
    let (path, xref) = cross_reference();
    println!(
        "{}: xref_source/1 takes {:.0} ms ({:.0} ms of processor)",
        path.display(),
        xref.elapsed,
        xref.processor
    );
    println!("Target: 40 times as fast for an edit, and 20 times for a request.");
    let mut session = Session::start(path.parent().expect("a file has a folder"));
    for (name, cost) in session.work_on(&path) {
        let ratios = (xref.elapsed / cost.elapsed, xref.processor / cost.processor);
        println!(
            "  {name:22} {:8.2} ms {:7.1}x    processor {:8.2} ms {:7.1}x",
            cost.elapsed, ratios.0, cost.processor, ratios.1
        );
    }
    drop(session);

    println!("\nA file of 8,000 lines, then 80,000. Target: about 10 times the cost, or less.");
    compare(&one_file(1000), &one_file(10_000));
    println!("\nA workspace of 100 files, then 1,000. Target: the same, and 300 MB.");
    let ((small, _), (large, megabytes)) = (workspace(100), workspace(1000));
    compare(&small, &large);
    println!("  {:22} {megabytes:8.0} MB", "peak memory");
}

fn compare(small: &Rows, large: &Rows) {
    for ((name, small), (_, large)) in small.iter().zip(large) {
        let ratios = (
            large.elapsed / small.elapsed,
            large.processor / small.processor,
        );
        println!(
            "  {name:22} {:8.2} ms {:8.2} ms {:5.1}x    processor {:8.2} ms {:5.1}x",
            small.elapsed, large.elapsed, ratios.0, large.processor, ratios.1
        );
    }
}

/// The path of `library(clpfd)`, and the cost of `xref_source/1` on it as the best of five new
/// processes.
fn cross_reference() -> (PathBuf, Cost) {
    const GOAL: &str = "use_module(library(prolog_xref)), \
        absolute_file_name(library(clpfd), F, [file_type(prolog), access(read)]), \
        call_time(xref_source(F), T), get_dict(wall, T, W), get_dict(cpu, T, C), \
        format('~w~n~w~n~w~n', [F, W, C])";
    let run = |_| {
        let mut swipl = Command::new(std::env::var("SWIPL").unwrap_or("swipl".to_owned()));
        let output = swipl
            .args(["-q", "-g", GOAL, "-t", "halt"])
            .stdin(Stdio::null())
            .output();
        let printed = String::from_utf8(output.expect("cannot run swipl").stdout).expect("text");
        let [path, elapsed, processor] = printed.lines().collect::<Vec<_>>()[..] else {
            panic!("swipl printed {printed:?}");
        };
        let [elapsed, processor] =
            [elapsed, processor].map(|it| 1000.0 * it.parse::<f64>().expect("seconds"));
        (PathBuf::from(path), Cost { elapsed, processor })
    };
    let runs = (0..5).map(run);
    runs.min_by(|a, b| a.1.elapsed.total_cmp(&b.1.elapsed))
        .expect("five runs")
}

fn one_file(predicates: usize) -> Rows {
    let text = format!("shared(_).\n{}", clauses("a", "a", predicates));
    let folder = Folder::with(&[("a.pl", &text)]);
    Session::start(folder.path()).work_on(&folder.path().join("a.pl"))
}

/// The costs and the peak memory in a generated workspace. A main file loads every module, and each
/// module imports a shared one and an earlier one.
fn workspace(files: usize) -> (Rows, f64) {
    let folder = Folder::with(&[("shared.pl", ":- module(shared, [shared/1]).\nshared(_).\n")]);
    let place = |number: usize| format!("part{}/m{number}", number / 50);
    let mut main = String::new();
    for number in 0..files {
        let (own, earlier) = (format!("m{number}"), format!("m{}", number / 2));
        let text = format!(
            ":- module({own}, [{own}_0/3]).\n:- use_module(library(lists)).\n:- use_module('../shared').\n\
             :- use_module('../{}').\n\n{}",
            place(number / 2),
            clauses(&own, &earlier, PREDICATES)
        );
        folder.write(&format!("{}.pl", place(number)), text);
        main += &format!(":- use_module({}).\n", place(number));
    }
    main += &format!(
        ":- use_module(shared).\n{}",
        clauses("main", "m0", PREDICATES)
    );
    folder.write("main.pl", main);

    let mut session = Session::start(folder.path());
    let mut rows = session.work_on(&folder.path().join("main.pl"));
    let in_module = session.work_on(&folder.path().join(format!("{}.pl", place(files / 2))));
    rows.push(("edit of a module", in_module[1].1));
    let shared = session
        .text
        .find("    shared(")
        .expect("each clause calls it")
        + 4;
    let mut repeated =
        |work: &dyn Fn(&mut Session)| median((0..5).map(|_| session.measure(work)).collect());
    rows.push((
        "references everywhere",
        repeated(&|it| it.ask("references", shared)),
    ));
    let search = |it: &mut Session| {
        drop(
            it.editor
                .request("workspace/symbol", json!({ "query": "m7_1" })),
        )
    };
    rows.push(("workspace symbols", repeated(&search)));
    (rows, session.peak_megabytes())
}

/// Generates `count` predicates of eight lines each.
fn clauses(own: &str, other: &str, count: usize) -> String {
    let predicate = |number: usize| {
        let (name, next) = (
            format!("{own}_{number}"),
            format!("{own}_{}", (number + 1) % count),
        );
        format!(
            "%! {name}(+List, +Sum0, -Sum)\n{name}([], Sum, Sum).\n{name}([X|Xs], Sum0, Sum) :-\n    \
             {next}(Xs, Sum0, Sum1),\n    shared(X),\n    ( X > {number} -> Sum is Sum1 + X ; {} ),\n    \
             findall(Y, member(Y, Xs), _).\n\n",
            if number == 0 {
                format!("{other}_0(Xs, X, Sum)")
            } else {
                "Sum = Sum1".to_owned()
            }
        )
    };
    (0..count).map(predicate).collect()
}

struct Session {
    editor: Editor,
    /// The text of the document that was opened last, before any edit.
    text: String,
    version: i32,
}

impl Session {
    fn start(root: &Path) -> Self {
        Self {
            editor: Editor::plain(root),
            text: String::new(),
            version: 100,
        }
    }

    /// Opens a file, types in it and asks about its goals. Each figure but the first is a median.
    fn work_on(&mut self, path: &Path) -> Rows {
        self.text = fs::read_to_string(path).expect("a readable file");
        let opening = self.measure(|it| {
            it.editor.open(&uri_of(path), &it.text);
            it.editor.diagnostics();
        });
        let goals = self.first_goals();
        let mut edits = Vec::new();
        for &goal in &goals {
            let start = self.position(goal);
            let behind = |count: usize| json!({ "line": start["line"], "character": start["character"].as_u64().map(|it| it + count as u64) });
            for (count, letter) in TYPED.chars().enumerate() {
                edits.push(
                    self.measure(|it| it.edit(behind(count), behind(count), &letter.to_string())),
                );
            }
            self.edit(behind(0), behind(TYPED.len()), "");
        }
        let mut rows = vec![("opening", opening), ("edit to diagnostics", median(edits))];
        for method in REQUESTS {
            let costs = goals.iter().map(|&goal| {
                let params = self.params(goal + 2);
                self.measure(|it| drop(it.editor.document_request(method, params)))
            });
            rows.push((method, median(costs.collect())));
        }
        rows
    }

    /// The offsets of some goals that start the body of a rule.
    fn first_goals(&self) -> Vec<usize> {
        let necks = self.text.match_indices(") :-\n");
        let bodies = necks.map(|(at, neck)| self.text[at + neck.len()..].trim_start());
        let is_call = |body: &&str| {
            body.trim_start_matches(|it: char| {
                it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_'
            })
            .starts_with('(')
        };
        let goals = bodies
            .filter(|body| body.starts_with(char::is_lowercase))
            .filter(is_call);
        let offsets: Vec<_> = goals.map(|body| self.text.len() - body.len()).collect();
        (1..=PLACES)
            .map(|index| offsets[index * offsets.len() / PLACES - 1])
            .collect()
    }

    fn position(&self, offset: usize) -> Value {
        let before = &self.text[..offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
    }

    fn params(&self, offset: usize) -> Value {
        json!({ "position": self.position(offset), "context": { "includeDeclaration": true, "triggerKind": 1 } })
    }

    fn ask(&mut self, method: &str, offset: usize) {
        let found = self.editor.document_request(method, self.params(offset));
        assert!(
            found.as_array().is_some_and(|it| !it.is_empty()),
            "{method} found nothing"
        );
    }

    /// Edits the document, and waits for its diagnostics.
    fn edit(&mut self, start: Value, end: Value, text: &str) {
        self.version += 1;
        let document = json!({ "uri": self.editor.uri, "version": self.version });
        let changes = json!([{ "range": { "start": start, "end": end }, "text": text }]);
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.editor.notify("textDocument/didChange", params);
        let version = self.version;
        let is_it = |it: &Value| {
            it["params"]["version"] == version && it["params"]["uri"] == document["uri"]
        };
        self.editor.wait_for(is_it);
    }

    fn measure(&mut self, work: impl FnOnce(&mut Self)) -> Cost {
        let (before, start) = (self.processor_time(), Instant::now());
        work(self);
        Cost {
            elapsed: 1000.0 * start.elapsed().as_secs_f64(),
            processor: self.processor_time() - before,
        }
    }

    /// The processor time of all the server's threads, in milliseconds.
    fn processor_time(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.editor.server.id()));
        let nanoseconds = threads
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|thread| {
                let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
                figures.split(' ').next()?.parse::<f64>().ok()
            });
        nanoseconds.sum::<f64>() / 1e6
    }

    fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.editor.server.id()))
            .unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kilobytes = line.and_then(|it| it.trim_end_matches("kB").trim().parse::<f64>().ok());
        kilobytes.map_or(f64::NAN, |it| it / 1000.0)
    }
}

fn median(costs: Vec<Cost>) -> Cost {
    let middle = |part: fn(&Cost) -> f64| {
        let mut all: Vec<f64> = costs.iter().map(part).collect();
        all.sort_by(f64::total_cmp);
        all[all.len() / 2]
    };
    Cost {
        elapsed: middle(|it| it.elapsed),
        processor: middle(|it| it.processor),
    }
}
