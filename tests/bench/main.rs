//! Times Resolvent beside `swipl -O` on the same programs, and checks that their outputs agree.
//!
//! `cargo bench --bench race -- SET...` runs some of `classic`, `everyday`, `search` and `constraints`, or else all.
//! `SWIPL` names another SWI-Prolog. The classic programs come from Debian's `gprolog-doc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;
const CLASSIC_FOLDER: &str = "/usr/share/doc/gprolog-doc/examples/ExamplesPl";
/// Each with the rounds that take SWI-Prolog about a third of a second.
const CLASSIC: [(&str, u32); 15] = [
    ("boyer", 16),
    ("browse", 12),
    ("cal", 60),
    ("chat_parser", 60),
    ("crypt", 3000),
    ("ham", 12),
    ("meta_qsort", 1200),
    ("nand", 450),
    ("poly_10", 200),
    ("qsort", 10000),
    ("queens", 14),
    ("queensn", 4),
    ("sendmore", 140),
    ("tak", 60),
    ("zebra", 200),
];

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/bench");
    let scratch = tempfile::tempdir().expect("a scratch folder");
    for set in ["classic", "everyday", "search", "constraints"] {
        if !wanted.is_empty() && !wanted.iter().any(|name| name == set) {
            continue;
        }
        let programs = if set == "classic" {
            classic_programs(scratch.path())
        } else {
            programs_in(&here.join(set))
        };
        let logarithms: f64 = programs
            .iter()
            .map(|program| race(program, &here.join("baseline")).ln())
            .sum();
        println!(
            "{set}, geometric mean: {:.2}x\n",
            (logarithms / programs.len() as f64).exp()
        );
    }
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder)
        .expect("the set's folder")
        .flatten()
        .map(|entry| entry.path());
    let mut programs: Vec<_> = files
        .filter(|file| fs::read_to_string(file).is_ok_and(|text| text.contains("\nmain :-")))
        .collect();
    programs.sort();
    programs
}

fn classic_programs(scratch: &Path) -> Vec<PathBuf> {
    let copy = |name: &str| {
        let text = fs::read(format!("{CLASSIC_FOLDER}/{name}.pl"))
            .expect("the classic set needs Debian's gprolog-doc");
        // One program has a string/1 of its own, which `swipl -O` takes for the type test.
        String::from_utf8_lossy(&text).replace("string(", "test_sentence(")
    };
    let write = |name: &str, text: String| {
        fs::write(scratch.join(format!("{name}.pl")), text).expect("a writable scratch folder")
    };
    write("common", copy("common"));
    write("hook", "get_cpu_time(0).\nget_count(1).\n".to_owned());
    for (name, rounds) in CLASSIC {
        write(
            name,
            format!("{}\nmain :- do_bench({rounds}).\n", copy(name)),
        );
    }
    programs_in(scratch)
}

/// The speed-up over SWI-Prolog, from the best of several runs that take turns.
fn race(program: &Path, baseline: &Path) -> f64 {
    let mut swipl = Command::new(std::env::var("SWIPL").unwrap_or("swipl".to_owned()));
    swipl
        .args([
            "-O",
            "-q",
            "-p",
            &format!("library={}", baseline.display()),
            "-g",
            "main",
            "-t",
            "halt",
        ])
        .arg(program);
    let mut resolvent = Command::new(env!("CARGO_BIN_EXE_resolvent"));
    resolvent.arg("run").arg(program).args(["-g", "main"]);

    let (mut theirs, mut ours) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..RUNS {
        let (expected, output) = (
            timed(&mut swipl, &mut theirs),
            timed(&mut resolvent, &mut ours),
        );
        assert!(
            output == expected,
            "{}: the outputs differ",
            program.display()
        );
    }
    let name = program
        .file_stem()
        .unwrap_or_default()
        .display()
        .to_string();
    println!(
        "{name:15} swipl -O {theirs:.3} s   resolvent {ours:.3} s   {:.1}x",
        theirs / ours
    );
    theirs / ours
}

fn timed(command: &mut Command, best: &mut f64) -> Vec<u8> {
    let start = Instant::now();
    let output = command
        .stdin(Stdio::null())
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    *best = best.min(start.elapsed().as_secs_f64());
    assert!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}
