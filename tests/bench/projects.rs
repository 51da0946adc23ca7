//! Measures `check` on other people's projects, whose folders are the arguments.
//!
//! It counts the errors and warnings in each project as it stands. Then it plants one bad call in
//! every file of a copy, in the rule nearest to the middle, and counts the files in which that call
//! is reported. A file without a rule gets a new one at its end.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use resolvent_core::rules::is_prolog_file;
use resolvent_grammar::{Node, Operators, Reader, decode_source};
use serde_json::Value;

use support::Folder;

#[derive(Clone, Copy)]
enum Plant {
    /// A call of `lenght/2`.
    Builtin,
    /// Two letters of a call that is there change places.
    Swap,
    /// A call whose name is like no other.
    Stranger,
}

const PLANTS: [Plant; 3] = [Plant::Builtin, Plant::Swap, Plant::Stranger];

fn main() -> ExitCode {
    let mut folders: Vec<String> = std::env::args().skip(1).collect();
    let lists_misses = folders.iter().any(|it| it == "--misses");
    folders.retain(|it| !it.starts_with("--"));
    if folders.is_empty() {
        eprintln!("Name the folders of some projects, by their absolute paths, after `--`.");
        return ExitCode::SUCCESS;
    }
    println!(
        "{:24} errors warnings  lenght/2   swapped  stranger",
        "project"
    );
    let mut totals = [(0, 0); PLANTS.len()];
    for folder in folders.iter().map(Path::new) {
        let files = files_of(folder);
        let reports = check(folder);
        let count = |severity| {
            reports
                .iter()
                .filter(|it| it["severity"] == severity)
                .count()
        };
        let name = folder.file_name().unwrap_or_default().display();
        let mut row = format!("{name:24} {:6} {:8}", count("error"), count("warning"));
        for (plant, total) in PLANTS.into_iter().zip(&mut totals) {
            let (planted, missed) = measure(&files, plant);
            row += &format!(" {:>9}", format!("{}/{planted}", planted - missed.len()));
            *total = (total.0 + planted - missed.len(), total.1 + planted);
            for (path, line) in missed.iter().filter(|_| lists_misses) {
                eprintln!(
                    "missed {}: {}:{line}",
                    plant as usize,
                    folder.join(path).display()
                );
            }
        }
        println!("{row}");
    }
    let shares = totals.map(|(found, all)| format!(" {:8.1}%", 100.0 * found as f64 / all as f64));
    println!("{:40}{}", "all", shares.concat());
    ExitCode::SUCCESS
}

/// The relative path and the bytes of each file of a project that is not hidden.
fn files_of(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .hidden(true)
        .build();
    let read = |entry: ignore::DirEntry| {
        let relative = entry.path().strip_prefix(folder).ok()?.to_owned();
        Some((relative, fs::read(entry.path()).ok()?))
    };
    walk.flatten().filter_map(read).collect()
}

fn check(folder: &Path) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
    let output = command
        .args(["check", "--json", "."])
        .current_dir(folder)
        .output();
    let printed = output.expect("cannot run resolvent").stdout;
    let reports = serde_json::Deserializer::from_slice(&printed).into_iter();
    reports.map(|it| it.expect("a line of JSON")).collect()
}

/// The number of planted calls, and the file and line of each that is not reported.
fn measure(files: &[(PathBuf, Vec<u8>)], plant: Plant) -> (usize, Vec<(&Path, usize)>) {
    let (copy, mut places) = (Folder::with(&[]), Vec::new());
    for (path, bytes) in files {
        let is_program = is_prolog_file(path) && !path.ends_with("pack.pl");
        let planted = is_program.then(|| planted(&decode_source(bytes).text, plant));
        let name = path.to_string_lossy();
        match planted.flatten() {
            Some((text, offset, call)) => {
                places.push((&**path, text[..offset].matches('\n').count() + 1, call));
                copy.write(&name, text);
            }
            None => copy.write(&name, bytes),
        }
    }
    let reports = check(copy.path());
    let is_reported = |(path, line, call): &&(&Path, usize, String)| {
        reports.iter().any(|it| {
            it["line"] == *line
                && it["file"].as_str().map(Path::new) == Some(&Path::new(".").join(path))
                && it["message"]
                    .as_str()
                    .is_some_and(|it| it.starts_with(&format!("`{call}/")))
        })
    };
    let missed = places.iter().filter(|it| !is_reported(it));
    (places.len(), missed.map(|it| (it.0, it.1)).collect())
}

/// The text with a bad call, and the offset and the name of that call.
fn planted(text: &str, plant: Plant) -> Option<(String, usize, String)> {
    let goals = first_goals(text);
    let name = match plant {
        Plant::Builtin => "lenght",
        Plant::Stranger => "quux_frobnicate",
        Plant::Swap => {
            let swaps: Vec<_> = goals
                .iter()
                .filter_map(|(at, name)| Some((*at, swapped(name)?)))
                .collect();
            let (at, name) = swaps.get(swaps.len() / 2)?;
            let text = [&text[..*at], name, &text[at + name.len()..]].concat();
            return Some((text, *at, name.clone()));
        }
    };
    let (text, at) = match goals.get(goals.len() / 2) {
        Some(&(at, _)) => (format!("{}{name}([], _), {}", &text[..at], &text[at..]), at),
        None => (
            format!("{text}\nplanted :- {name}([], _).\n"),
            text.len() + 1,
        ),
    };
    Some((text, at, name.to_owned()))
}

/// The offset and name of the first goal of each rule that can be read with the default operators.
fn first_goals(text: &str) -> Vec<(usize, String)> {
    let (mut reader, operators, mut goals) = (Reader::new(text), Operators::default(), Vec::new());
    while let Some(read) = reader.next_clause(&operators) {
        let Ok(tree) = read else { continue };
        let Node::Compound {
            name: ":-",
            arguments: &[_, mut goal],
        } = tree.node(tree.root())
        else {
            continue;
        };
        while let Node::Compound {
            name: ",",
            arguments,
        } = tree.node(goal)
        {
            goal = arguments[0];
        }
        let start = tree.node_span(goal).start;
        if let Node::Compound { name, .. } | Node::Atom(name) = tree.node(goal)
            && text[start..].starts_with(name)
            && name.starts_with(char::is_alphabetic)
        {
            goals.push((start, name.to_owned()));
        }
    }
    goals
}

/// The name with its third and fourth letters exchanged.
fn swapped(name: &str) -> Option<String> {
    let mut letters = name.as_bytes().to_vec();
    let start = letters.get(..4)?;
    let is_fit = start.iter().all(u8::is_ascii_lowercase) && start[2] != start[3];
    letters.swap(2, 3);
    String::from_utf8(letters).ok().filter(|_| is_fit)
}
