//! Completing the moves of each position, so that those which the search never tried can be shown.

use super::game::{GameLog, GameMove};
use super::pattern::Pattern;
use super::states::intern;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::variants::VariantId;

/// Runs each generator again that a cut stopped before its last move. Its moves count only if they
/// begin with those that it gave in the search.
pub(super) fn complete_moves(m: &mut Machine, log: &mut GameLog, patterns: &[Pattern]) {
    m.roll_back();
    let (mut places, mut goals) = (Vec::new(), Vec::new());
    for (at, visit) in log.visits.iter().enumerate().filter(|it| it.1.has_children) {
        for (number, generator) in visit
            .generators
            .iter()
            .enumerate()
            .filter(|it| !it.1.is_exhausted)
        {
            let module = m.program[patterns[generator.pattern].predicate].module;
            let goal = m.heap.unpack(log.terms.get(generator.goal as VariantId));
            goals.push(m.heap.compound(Atom::COLON, &[module.into(), goal]));
            places.push((at, number));
        }
    }
    if goals.is_empty() {
        return;
    }
    let (goals, lists) = (m.heap.list(goals), m.heap.variable());
    let goal = m.term("$quiet_solutions", &[goals, lists]);
    m.start(Atom::SYSTEM, goal, lists);
    if m.solve() != Ok(true) {
        return;
    }
    let lists: Vec<Cell> = m.heap.items(m.outcome()[0]).collect();
    for ((at, number), list) in places.into_iter().zip(lists) {
        let Ok(answers) = m.list_items(list) else {
            continue;
        };
        let (pattern, mut moves) = (
            &patterns[log.visits[at].generators[number].pattern],
            Vec::new(),
        );
        for answer in answers {
            moves.extend(log.moves_in(m, pattern, answer));
        }
        let generator = &mut log.visits[at].generators[number];
        if moves.starts_with(&generator.moves) {
            (generator.moves, generator.is_exhausted) = (moves, true);
        }
    }
}

/// Takes an answer for a list of moves, where the search went on with an item of that list.
pub(super) fn spread_lists(m: &mut Machine, log: &mut GameLog) {
    for child in 0..log.visits.len() {
        let (caller, state) = (log.visits[child].progress.caller, log.visits[child].state);
        let Some(parent) = caller.and_then(|it| log.index(it)) else {
            continue;
        };
        for generator in &mut log.visits[parent].generators {
            let [GameMove { state: list, .. }] = generator.moves[..] else {
                continue;
            };
            let (length, term) = (
                m.heap.len(),
                m.heap.unpack(log.terms.get(list as VariantId)),
            );
            let mut moves = Vec::new();
            for item in m.list_items(term).unwrap_or_default() {
                moves.extend(
                    intern(&mut log.terms, m, item).map(|state| GameMove { name: None, state }),
                );
            }
            m.heap.cells.truncate(length);
            if list != state && moves.iter().any(|it| it.state == state) {
                generator.moves = moves;
            }
        }
    }
}
