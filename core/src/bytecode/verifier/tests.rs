//! Each kind of fault is found in a block that is made by hand. That sound code passes is shown by
//! every other test, since each block that a debug build compiles is verified.

use super::{Fault, Verifier};
use crate::bytecode::{
    CodeStore, HEAP_MARGIN, Instruction as I, Liveness, NO_KEY, PredicateId, REGISTERS, Transfer,
    slot_operand,
};
use crate::term::Cell;

const UNARY: PredicateId = PredicateId(0);

/// The first fault of a block that has one argument.
fn fault(make: impl FnOnce(&mut CodeStore) -> Vec<I>) -> Option<(usize, Fault)> {
    let mut store = CodeStore::new();
    let code = &make(&mut store);
    let (store, arity_of) = (&store, &|_| 1);
    Verifier {
        code,
        store,
        arity_of,
    }
    .verify(1)
    .err()
}

/// The code of `p(X) :- q(X), q(X).`, with these slots live during the first call.
fn two_calls(store: &mut CodeStore, size: u16, live: &[u16]) -> Vec<I> {
    let safe = store.safe_point(Liveness {
        registers: Vec::new(),
        slots: Some(live.to_vec()),
    });
    vec![
        I::Allocate { size },
        I::Save(Transfer {
            to: slot_operand(0),
            from: 0,
        }),
        I::Call {
            predicate: UNARY,
            safe,
        },
        I::Load(Transfer {
            to: 0,
            from: slot_operand(0),
        }),
        I::DeallocateExecute { predicate: UNARY },
    ]
}

#[test]
fn slots_must_exist_and_be_live_exactly_while_they_are_set() {
    assert_eq!(fault(|store| two_calls(store, 3, &[0])), None);
    assert_eq!(
        fault(|store| two_calls(store, 2, &[0])),
        Some((1, Fault::NoSuchSlot))
    );
    assert_eq!(
        fault(|store| two_calls(store, 3, &[])),
        Some((3, Fault::UnsetSlot))
    );
    assert_eq!(
        fault(|store| two_calls(store, 4, &[0, 1])),
        Some((2, Fault::UnsetSlot))
    );
}

#[test]
fn a_frame_must_be_gone_at_the_end() {
    let code = vec![I::Allocate { size: 2 }, I::Proceed];
    assert_eq!(fault(|_| code), Some((1, Fault::WrongFrame)));
}

#[test]
fn a_register_that_is_not_live_at_a_safe_point_is_lost() {
    let poll = |store: &mut CodeStore| {
        let safe = store.safe_point(Liveness::default());
        vec![I::Poll { safe }, I::Execute { predicate: UNARY }]
    };
    assert_eq!(fault(poll), Some((1, Fault::UnsetRegister)));
}

#[test]
fn a_register_must_be_set_on_every_path() {
    let code = vec![
        I::TestRecording {
            clause: 0,
            otherwise: 2,
        },
        I::PutVariable { to: 1 },
        I::GetValue { left: 0, right: 1 },
        I::Proceed,
    ];
    assert_eq!(fault(|_| code), Some((2, Fault::UnsetRegister)));
    let code = vec![
        I::PutVariable {
            to: REGISTERS as u16,
        },
        I::Proceed,
    ];
    assert_eq!(fault(|_| code), Some((0, Fault::NoSuchRegister)));
}

#[test]
fn arguments_may_change_only_once_they_are_saved() {
    let clauses = |first: [I; 2]| {
        let choice = [
            I::Try {
                arity: 1,
                clause: 2,
            },
            I::Trust { clause: 3 },
        ];
        fault(|_| [&choice[..], &first, &[I::Proceed]].concat())
    };
    let change = I::PutVariable { to: 0 };
    assert_eq!(clauses([I::Neck, change]), None);
    assert_eq!(
        clauses([change, I::Neck]),
        Some((2, Fault::SpoilsAlternative))
    );
}

#[test]
fn control_stays_on_the_instructions_of_the_block() {
    assert_eq!(fault(|_| vec![I::MarkGoal]), Some((0, Fault::LeavesBlock)));
    assert_eq!(
        fault(|_| vec![I::Jump { to: -1 }]),
        Some((0, Fault::LeavesBlock))
    );
    assert_eq!(
        fault(|_| vec![I::MarkGoal, I::Jump { to: -1 }]),
        Some((0, Fault::Loops))
    );
    let case = I::Case { to: 1, key: NO_KEY };
    assert_eq!(
        fault(|_| vec![I::MarkGoal, case, I::Proceed]),
        Some((0, Fault::RunsData))
    );
}

#[test]
fn a_list_of_cases_must_end_after_an_even_number() {
    let with = |keys: &[Cell]| {
        let end = keys.len() as i32 + 1;
        let switch = I::SwitchKey {
            register: 0,
            on_variable: end,
            on_atomic: end,
            on_compound: end,
        };
        let cases = (1..)
            .zip(keys)
            .map(|(at, &key)| I::Case { to: end - at, key });
        fault(|_| {
            [switch]
                .into_iter()
                .chain(cases)
                .chain([I::Proceed])
                .collect()
        })
    };
    assert_eq!(with(&[Cell::NIL, NO_KEY]), None);
    assert_eq!(
        with(&[Cell::NIL, Cell::TRUE]),
        Some((0, Fault::WrongFollowers))
    );
    assert_eq!(with(&[NO_KEY]), Some((0, Fault::WrongFollowers)));
}

#[test]
fn a_term_gets_exactly_its_arguments() {
    let list = |count| {
        fault(|_| {
            vec![
                I::GetList { register: 0 },
                I::UnifyVoid { count },
                I::Proceed,
            ]
        })
    };
    assert_eq!(list(1), Some((2, Fault::WrongArguments)));
    assert_eq!(list(2), None);
    assert_eq!(list(3), Some((1, Fault::WrongArguments)));
}

#[test]
fn the_heap_is_checked_within_its_margin() {
    let variables =
        |count| fault(|_| [vec![I::PutVariable { to: 0 }; count], vec![I::Proceed]].concat());
    assert_eq!(variables(HEAP_MARGIN), None);
    assert_eq!(
        variables(HEAP_MARGIN + 1),
        Some((HEAP_MARGIN, Fault::ExceedsHeapMargin))
    );
}
