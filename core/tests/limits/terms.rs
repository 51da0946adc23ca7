//! Every operation copes with deep, cyclic and heavily shared terms, or raises an error.
//!
//! The deep ones would overflow the small stack of a test's thread, if anything recursed over them.

use std::path::Path;

use resolvent_core::{Engine, Inquiry, View};

use crate::with_engine;

/// The shapes of term, each with a memory limit. The small ones are soon reached by writing out a
/// term that shares its parts.
const SHAPES: [(&str, usize); 4] = [
    ("right", 1 << 30),
    ("left", 1 << 30),
    ("shared", 4 << 20),
    ("cyclic", 4 << 20),
];

fn with_terms<T>(
    memory_limit: usize,
    record_proofs: bool,
    work: impl FnOnce(&mut Engine) -> T,
) -> T {
    with_engine(
        |it| (it.memory_limit, it.record_proofs) = (memory_limit, record_proofs),
        |engine| {
            engine.consult(Path::new("terms.pl")).unwrap();
            work(engine)
        },
    )
}

#[test]
fn operations_succeed_or_raise_an_error() {
    let trouble = SHAPES.map(|(shape, memory_limit)| {
        let query = format!("trouble({shape}, Trouble)");
        let answer = with_terms(memory_limit, false, |engine| {
            engine.query(&query).next_answer()
        });
        answer.unwrap().unwrap().bindings.remove(0).value
    });
    let expected = [
        "[evaluate-type_error,constrain-domain_error]",
        "[]",
        "[hash-resource_error,(table)-resource_error,write-resource_error,read-resource_error,\
         listing-resource_error,constrain-resource_error]",
        "[hash-type_error,(table)-type_error,read-false,evaluate-type_error,constrain-domain_error]",
    ];
    assert_eq!(trouble, expected);
}

#[test]
fn proofs_and_pictures_cut_them_short() {
    for (shape, memory_limit) in SHAPES {
        with_terms(memory_limit, true, |engine| {
            engine.run_goal(&format!("prepare({shape})")).unwrap();
            engine.keep_changes();
            let mut answers = engine.query("passes");
            answers.next_answer().unwrap().unwrap();
            let proof = format!("{:?}", answers.proof());
            assert!(proof.contains("Term") && proof.len() < 100_000, "{shape}");

            for (name, count) in [("passes", 1), ("clashes", 0)] {
                for view in [View::SldTree, View::Explanation] {
                    let mut inquiry = Inquiry::default();
                    inquiry.view = view;
                    let picture = engine.picture(name, &inquiry).unwrap();
                    assert_eq!((picture.stop(), picture.answers().len()), (None, count));
                    assert!(picture.json().len() < 100_000, "{name} {shape}");
                }
            }
        });
    }
}
