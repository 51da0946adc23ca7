//! `resolvent trace`, `resolvent explain` and the strategies.

mod agreement;
mod experiments;
mod explanations;
mod figures;
mod labels;
mod own_searches;
mod searches;
mod sld_trees;

use serde_json::Value;

use crate::support::{Folder, Outcome, repository};

/// Runs `trace` or `explain` on a program in `p.pl`.
fn ask(command: &str, program: &str, query: &str, options: &[&str]) -> Outcome {
    let folder = Folder::with(&[("p.pl", program)]);
    folder.run(&[&[command, "p.pl", "-q", query], options].concat())
}

fn picture(command: &str, program: &str, query: &str, options: &[&str]) -> Value {
    let outcome = ask(command, program, query, &[options, &["--json"]].concat());
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"))
}

fn example(name: &str) -> String {
    std::fs::read_to_string(repository().join("examples").join(name)).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}
