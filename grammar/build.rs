//! With the feature `generate-parser`, makes `generated/clauses.rs` from `src/clauses.lalrpop`.
//!
//! The result is committed, because compiling LALRPOP would lengthen every first build.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "generate-parser")]
    lalrpop::Configuration::new()
        .emit_rerun_directives(true)
        .force_build(true)
        .set_in_dir("src")
        .set_out_dir("generated")
        .process()
        .expect("the grammar is valid");
}
