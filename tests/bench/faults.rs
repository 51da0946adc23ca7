//! Plants single faults in the correct programs of `faults/`, and counts how often `resolvent explain`
//! names the faulty line.
//!
//! Each program ends with goals that hold and goals that fail. `explain` is asked about the first
//! that a fault spoils, and a fault that spoils none is passed over. Each program gets one fault of
//! each kind, chosen at random. A missing goal has no line, so any line of its clause counts.
//!
//! The arguments are the folders to use, `seed=N` for other faults, and options for `explain`. With
//! `open`, a goal that should hold is asked with a variable for its last argument, so that `explain`
//! is not told the right result.

use std::ops::Range;
use std::path::Path;
use std::process::Command;

use resolvent_grammar::{Clause, Node, NodeId, Operators, Reader, parse_term};

const KINDS: [&str; 5] = [
    "constant",
    "base case",
    "comparison",
    "variable",
    "missing goal",
];
const COMPARISONS: [&[&str]; 2] = [&["<", "=<", ">", ">=", "=:=", "=\\="], &["==", "\\=="]];

struct Fault {
    kind: &'static str,
    span: Range<usize>,
    new: String,
    /// The text whose lines count as faulty.
    blamed: Range<usize>,
}

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| it != "--bench")
        .collect();
    let (options, words): (Vec<&str>, Vec<&str>) =
        (arguments.iter().map(String::as_str)).partition(|it| it.starts_with("--"));
    let seed = words
        .iter()
        .find_map(|it| it.strip_prefix("seed=")?.parse().ok());
    let is_open = words.contains(&"open");
    let mut sets = vec!["practice", "held-out"];
    if sets.iter().any(|set| words.contains(set)) {
        sets.retain(|set| words.contains(set));
    }
    for set in sets {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../tests/bench/faults")
            .join(set);
        let entries = std::fs::read_dir(folder).expect("the folder of programs");
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        files.sort();
        let mut results = Vec::new();
        for file in &files {
            results.extend(try_program(file, seed.unwrap_or(1), is_open, &options));
        }
        println!("{set}: {} programs", files.len());
        for kind in KINDS.into_iter().chain(["all"]) {
            let own = results.iter().filter(|it| kind == it.0 || kind == "all");
            let ranks: Vec<Option<usize>> = own.map(|it| it.1).collect();
            let (count, named) = (ranks.len(), ranks.iter().flatten().count());
            let first = ranks.iter().filter(|&&rank| rank == Some(0)).count();
            let share = named * 100 / count.max(1);
            println!("  {kind:12} {named:3} of {count:3} named ({share}%), {first} of them first");
        }
    }
}

/// The kind of each fault that was planted, and the rank of its line among those that were named.
fn try_program(
    file: &Path,
    seed: u64,
    is_open: bool,
    options: &[&str],
) -> Vec<(&'static str, Option<usize>)> {
    let text = std::fs::read_to_string(file).expect("a readable program");
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let resolvent = |program: &str, arguments: &[&str]| {
        std::fs::write(scratch.path().join("p.pl"), program).expect("a writable scratch folder");
        let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
        let output = command
            .current_dir(&scratch)
            .args(arguments)
            .arg("p.pl")
            .output();
        String::from_utf8_lossy(&output.expect("resolvent runs").stdout).into_owned()
    };
    let checks: Vec<(&str, &str)> = (text.lines())
        .filter_map(|line| line.strip_prefix("% ")?.split_once(": "))
        .collect();
    let spoilt = |program: &str| {
        let number = resolvent(program, &["run", "-g", &first_spoilt(&checks)]);
        let (wanted, goal) = checks[number.trim().parse::<usize>().ok()?];
        Some(if is_open && wanted == "holds" {
            opened(goal)
        } else {
            goal.to_owned()
        })
    };
    assert_eq!(spoilt(&text), None, "{} is not correct", file.display());

    let mut faults = faults(&text);
    fastrand::Rng::with_seed(seed).shuffle(&mut faults);
    let mut results = Vec::new();
    for kind in KINDS {
        let planted = faults
            .iter()
            .filter(|it| it.kind == kind)
            .find_map(|fault| {
                let mut program = text.clone();
                program.replace_range(fault.span.clone(), &fault.new);
                Some((fault, spoilt(&program)?, program))
            });
        let Some((fault, query, program)) = planted else {
            continue;
        };
        let explanation = resolvent(&program, &[&["explain", "-q", &query], options].concat());
        let line = |offset: usize| program[..offset].matches('\n').count() + 1;
        let end = fault.blamed.end + fault.new.len() - fault.span.len();
        let blamed = line(fault.blamed.start)..=line(end);
        let rank = named_lines(&explanation)
            .iter()
            .position(|it| blamed.contains(it));
        if rank.is_none() {
            let (old, new) = (text[fault.span.clone()].trim(), &fault.new);
            let name = file.file_name().unwrap_or_default().display();
            eprintln!(
                "missed in {name}:{}, `{old}` made `{new}`, asked {query}",
                line(fault.span.start)
            );
            let hints = explanation
                .lines()
                .skip_while(|it| !it.starts_with("Worth a look"));
            for row in explanation.lines().take(1).chain(hints.skip(1)) {
                eprintln!("    {row}");
            }
        }
        results.push((kind, rank));
    }
    results
}

/// The goal with a variable for its last argument.
fn opened(goal: &str) -> String {
    let term = parse_term(goal, &Operators::default()).expect("a goal");
    match term.node(term.root()) {
        Node::Compound {
            arguments: &[.., last],
            ..
        } => format!("{}Result)", &goal[..term.node_span(last).start]),
        _ => goal.to_owned(),
    }
}

/// A goal that prints the index of the first check which goes wrong.
fn first_spoilt(checks: &[(&str, &str)]) -> String {
    let pairs: Vec<String> = checks
        .iter()
        .map(|(wanted, goal)| format!("{wanted}-({goal})"))
        .collect();
    format!(
        "ignore((nth0(At_, [{}], Wanted_-Goal_), \
         catch((call_with_inference_limit(Goal_, 100000, Result_) -> \
         (Result_ == inference_limit_exceeded -> Got_ = runs ; Got_ = holds) ; Got_ = fails), _, Got_ = raises), \
         Got_ \\== Wanted_, print(At_)))",
        pairs.join(", ")
    )
}

/// The lines that are named under "Worth a look" or in the summary.
fn named_lines(explanation: &str) -> Vec<usize> {
    let hints = explanation.split_once("Worth a look").unwrap_or_default().1;
    let mut lines = Vec::new();
    for text in [hints, explanation.lines().next().unwrap_or_default()] {
        for place in text.split("p.pl:").skip(1) {
            let digits = place.split(|c: char| !c.is_ascii_digit()).next();
            let line = digits.and_then(|it| it.parse().ok());
            lines.extend(line.filter(|line| !lines.contains(line)));
        }
    }
    assert!(lines.len() <= 3, "more than three lines in:\n{explanation}");
    lines
}

fn faults(text: &str) -> Vec<Fault> {
    let (mut reader, operators) = (Reader::new(text), Operators::default());
    let clauses: Vec<Clause<'_>> = std::iter::from_fn(|| reader.next_clause(&operators))
        .flatten()
        .collect();
    let mut atoms = Vec::new();
    for clause in &clauses {
        let names = data(clause)
            .into_iter()
            .filter(|&id| matches!(clause.node(id), Node::Atom(_)));
        atoms.extend(
            names
                .map(|id| &text[clause.node_span(id).range()])
                .filter(|&it| it != "[]"),
        );
    }
    let mut faults = Vec::new();
    for clause in &clauses {
        let (name, goals) = (head_name(clause), goals(clause));
        let is_recursive = |other: &Clause<'_>| {
            head_name(other) == name
                && text[other.span().range()]
                    .matches(&format!("{name}("))
                    .count()
                    > 1
        };
        let is_base = !is_recursive(clause) && clauses.iter().any(is_recursive);
        let mut add = |kind, span: Range<usize>, new: &str| {
            if text[span.clone()] != *new {
                let kind = if is_base && kind != "comparison" {
                    "base case"
                } else {
                    kind
                };
                let (blamed, new) = (span.clone(), new.to_owned());
                faults.push(Fault {
                    kind,
                    span,
                    new,
                    blamed,
                });
            }
        };
        let is_variable =
            |&id: &NodeId| matches!(clause.node(id), Node::Variable(name) if name != "_");
        let variables: Vec<NodeId> = clause.nodes().filter(is_variable).collect();
        for id in data(clause) {
            let span = clause.node_span(id).range();
            match clause.node(id) {
                Node::Number(_) => {
                    let value: i64 = text[span.clone()].parse().expect("an integer");
                    for other in [value + 1, (value - 1).abs(), value * 2 + 3] {
                        add("constant", span.clone(), &other.to_string());
                    }
                }
                Node::Atom("[]") => ["[_]", "0"]
                    .iter()
                    .for_each(|it| add("constant", span.clone(), it)),
                Node::Atom(_) => atoms
                    .iter()
                    .take(3)
                    .for_each(|it| add("constant", span.clone(), it)),
                Node::Variable(_) if is_variable(&id) => {
                    for &other in &variables {
                        add(
                            "variable",
                            span.clone(),
                            &text[clause.node_span(other).range()],
                        );
                    }
                    if is_base {
                        add("base case", span, "[]");
                    }
                }
                _ => {}
            }
        }
        for id in clause.nodes() {
            if let Node::Compound { name, .. } = clause.node(id) {
                for other in COMPARISONS
                    .iter()
                    .filter(|it| it.contains(&name))
                    .copied()
                    .flatten()
                {
                    add("comparison", clause.name_span(id).range(), other);
                }
            }
        }
        for pair in goals.windows(2) {
            let [first, second] = [pair[0], pair[1]].map(|id| clause.node_span(id));
            // A goal in parentheses stays, since its span leaves them out.
            let is_plain = |span: &Range<usize>| {
                text[span.clone()].matches('(').count() == text[span.clone()].matches(')').count()
            };
            let last = (pair[1] == goals[goals.len() - 1]).then_some(first.end..second.end);
            for span in [Some(first.start..second.start), last]
                .into_iter()
                .flatten()
                .filter(is_plain)
            {
                let (kind, new, blamed) = ("missing goal", String::new(), clause.span().range());
                faults.push(Fault {
                    kind,
                    span,
                    new,
                    blamed,
                });
            }
        }
    }
    faults
}

fn head_and_body(clause: &Clause<'_>) -> (NodeId, Option<NodeId>) {
    match clause.node(clause.root()) {
        Node::Compound {
            name: ":-" | "-->",
            arguments: &[head, body],
        } => (head, Some(body)),
        _ => (clause.root(), None),
    }
}

fn head_name<'c>(clause: &'c Clause<'_>) -> &'c str {
    match clause.node(head_and_body(clause).0) {
        Node::Compound { name, .. } | Node::Atom(name) => name,
        _ => "",
    }
}

fn goals(clause: &Clause<'_>) -> Vec<NodeId> {
    let (mut goals, mut rest) = (Vec::new(), head_and_body(clause).1);
    while let Some(Node::Compound {
        name: ",",
        arguments: &[first, later],
    }) = rest.map(|id| clause.node(id))
    {
        goals.push(first);
        rest = Some(later);
    }
    goals.extend(rest);
    goals
}

/// The nodes that are neither the head nor a goal of the outermost conjunction.
fn data(clause: &Clause<'_>) -> Vec<NodeId> {
    let (head, goals) = (head_and_body(clause).0, goals(clause));
    clause
        .nodes()
        .filter(|id| *id != head && !goals.contains(id))
        .collect()
}
