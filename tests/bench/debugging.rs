//! Runs to a spy point behind a long computation, beside SWI-Prolog in debug mode.

mod systems;

use std::path::Path;

use systems::{resolvent, swipl, timed};

fn main() {
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/bench/debugging.pl");
    for work in [
        "naive_reverse",
        "fibonacci",
        "queens",
        "sentences",
        "closure",
        "countdown",
    ] {
        let goal = format!("leash(-all), spy(arrived/0), {work}, arrived");
        let mut best = [f64::INFINITY; 2];
        for _ in 0..3 {
            for (system, best) in [swipl, resolvent].into_iter().zip(&mut best) {
                *best = best.min(timed(&mut system(Some(&program), &goal)).0);
            }
        }
        let [theirs, ours] = best;
        println!(
            "{work}: swipl {theirs:.2} s, resolvent {ours:.2} s, {:.1}x",
            theirs / ours
        );
    }
}
