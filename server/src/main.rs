//! The `resolvent` binary: a command line and a language server over one runner and one analysis.

mod cli;
mod file_system;
mod host;
mod lines;
mod lsp;
mod paths;
mod picture;
mod repl;
mod report;
mod rewriting;
mod runner;
mod status;
mod testing;
mod user_folders;
mod worker;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::main()
}
