//! Random programs with cuts, negation, conditionals and coroutines give SWI-Prolog's answers.

use crate::support::oracle::Oracle;
use crate::support::{Folder, repository};

#[test]
fn random_programs_agree_with_swi_prolog() {
    let generator = repository().join("tests/random/programs.pl");
    let folder = Folder::with(&[]);
    for seed in 1..=8 {
        let goal = format!("write_program({seed}, 150)");
        let generated = folder.run(&["run", generator.to_str().unwrap(), "-g", &goal]);
        assert_eq!(generated.status, Some(0), "{}", generated.stderr);
        folder.write("random.pl", &generated.stdout);

        let Some(expected) =
            Oracle::SWIPL.output(&folder, &["-q", "-g", "main", "-t", "halt", "random.pl"])
        else {
            return;
        };
        let outcome = folder.run(&["run", "random.pl", "-g", "main"]);
        assert!(expected.lines().filter(|line| !line.is_empty()).count() > 500);
        for (number, (got, wanted)) in outcome.stdout.lines().zip(expected.lines()).enumerate() {
            assert_eq!(got, wanted, "query {} of {goal}", number + 1);
        }
        outcome.is(0, &expected);
    }
}
