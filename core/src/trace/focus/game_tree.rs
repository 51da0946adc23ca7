//! The game tree that a record of a game search shows.

use super::game::{GameLog, GameMove, Visit};
use super::pattern::{Duty, Pattern, Role};
use super::players::{self, Scheme};
use super::untried::{complete_moves, spread_lists};
use crate::picture::{Bound, Drawing, GameCounts, GameTree, NodeOutcome, Player, Position};
use crate::subsystems::Machine;
use crate::trace::document::portrayals;
use crate::trace::game::renumber_steps;
use crate::variants::VariantId;
use crate::words::{counted_with_commas, thousands};

#[derive(Default)]
struct Tree {
    nodes: Vec<Position>,
    /// For each node, its depth, its state and its children.
    depths: Vec<usize>,
    states: Vec<VariantId>,
    children: Vec<Vec<usize>>,
    /// The number of positions of which it is not known what moves they left untried.
    unknown: usize,
}

pub(super) fn drawing(
    m: &mut Machine,
    mut log: GameLog,
    patterns: &[Pattern],
) -> (Drawing, String, Vec<String>) {
    complete_moves(m, &mut log, patterns);
    spread_lists(m, &mut log);
    let shows_moves = patterns
        .iter()
        .any(|it| it.duty == Duty::Plays && it.has_fitted);
    let mut tree = Tree::of(m, &log, shows_moves);
    let scheme = players::infer(&tree.nodes, &tree.depths);
    tree.judge(scheme);
    renumber_steps(&mut tree.nodes);
    for (node, picture) in tree
        .nodes
        .iter_mut()
        .zip(portrayals(m, &log.terms, tree.states))
    {
        node.picture = picture;
    }
    let nodes = tree.nodes;
    let roots = nodes.iter().filter(|it| it.parent.is_none()).count();
    let pruned = nodes
        .iter()
        .filter(|it| it.outcome == Some(NodeOutcome::Pruned))
        .count();
    let line = nodes
        .iter()
        .filter(|it| it.best && it.parent.is_some() && roots == 1);
    let game = GameTree {
        algorithm: match patterns
            .iter()
            .any(|it| it.has(Role::Alpha) || it.has(Role::Beta))
        {
            true => "alphabeta",
            false => "minimax",
        },
        observed: Some(true),
        negamax: (scheme == Some(Scheme::Negamax)).then_some(true),
        score: nodes[0].value.filter(|_| roots == 1),
        line: line
            .map(|it| it.r#move.clone())
            .collect::<Option<_>>()
            .unwrap_or_default(),
        counts: GameCounts {
            visited: log.visited,
            pruned: shows_moves.then_some(pruned),
        },
        nodes,
    };
    let mut summary = format!(
        "{}: {} visited",
        patterns[0].name(m),
        counted_with_commas(log.visited, "position")
    );
    let is_whole = log.levels.is_none() && tree.unknown == 0;
    if shows_moves && (is_whole || pruned > 0) {
        let bound = if is_whole { "" } else { "at least " };
        summary += &format!(", {bound}{} pruned", counted_with_commas(pruned, "move"));
    }
    if let Some(score) = game.score {
        let root = &game.nodes[0];
        let words = match root.bound {
            Some(Bound::Lower) => "the value is at least",
            Some(Bound::Upper) => "the value is at most",
            None if root.outcome.is_none() && bound_of(root).is_some() => "the search returned",
            None => "the value is",
        };
        summary += &format!("; {words} {score}");
    }
    if game.negamax.is_some() {
        summary += "; each value is for the player to move";
    }
    let mut gaps = Vec::new();
    if let Some(levels) = log.levels {
        let (limit, moves) = (
            thousands(log.limit),
            counted_with_commas(levels - 1, "move"),
        );
        gaps.push(format!(
            "The node limit ({limit}) cut the tree off {moves} deep."
        ));
    }
    let is_unread = |it: &Visit| it.progress.exits > 0 && it.value.is_none();
    if log.visits.iter().any(is_unread) {
        gaps.push(
            "Some values are missing, because no single number stood in the place of Value."
                .to_owned(),
        );
    }
    if tree.unknown > 0 {
        let positions = counted_with_commas(tree.unknown, "position");
        gaps.push(format!(
            "For {positions}, it is not known which moves were never tried."
        ));
    }
    (Drawing::Game(game), summary, gaps)
}

/// A value that does not lie inside its window is only a bound.
fn bound_of(position: &Position) -> Option<Bound> {
    let value = position.value?;
    match (position.alpha, position.beta) {
        (Some(alpha), _) if value <= alpha => Some(Bound::Upper),
        (_, Some(beta)) if value >= beta => Some(Bound::Lower),
        _ => None,
    }
}

impl Tree {
    fn of(m: &mut Machine, log: &GameLog, shows_moves: bool) -> Tree {
        let mut tree = Tree::default();
        for visit in &log.visits {
            let outcome = match visit.progress.outcome() {
                NodeOutcome::Success => (!visit.has_children).then_some(NodeOutcome::Leaf),
                other => Some(other),
            };
            let is_cut_off = visit.has_children && log.levels == Some(visit.depth + 1);
            let position = Position {
                parent: visit.progress.caller.and_then(|it| log.index(it)),
                alpha: visit.window[0],
                beta: visit.window[1],
                value: visit.value,
                outcome,
                note: (visit.progress.note())
                    .or(is_cut_off.then(|| "its moves are not shown".to_owned())),
                entered: visit.progress.entered,
                left: visit.progress.left,
                ..Position::default()
            };
            tree.add(m, log, visit.state, position);
        }
        for at in (0..log.visits.len()).filter(|_| shows_moves) {
            if !tree.children[at].is_empty() && !tree.add_moves(m, log, at) {
                tree.unknown += 1;
            }
        }
        tree
    }

    fn add(&mut self, m: &mut Machine, log: &GameLog, state: usize, position: Position) {
        let (id, state) = (self.nodes.len(), state as VariantId);
        self.depths
            .push(position.parent.map_or(0, |parent| self.depths[parent] + 1));
        if let Some(parent) = position.parent {
            self.children[parent].push(id);
        }
        self.states.push(state);
        self.children.push(Vec::new());
        self.nodes.push(Position {
            id,
            state: m.packed_state_text(log.terms.get(state)),
            ..position
        });
    }

    /// Names the moves to a position's children, and adds those that it never tried. Says whether all
    /// of its moves are known.
    fn add_moves(&mut self, m: &mut Machine, log: &GameLog, parent: usize) -> bool {
        let visit = &log.visits[parent];
        let mut moves: Vec<GameMove> = Vec::new();
        for generator in &visit.generators {
            let new: Vec<_> = generator
                .moves
                .iter()
                .filter(|it| !moves.contains(it))
                .collect();
            moves.extend(new);
        }
        let name = |m: &mut Machine, it: GameMove| {
            it.name
                .map(|name| m.packed_state_text(log.terms.get(name as VariantId)))
        };
        let mut untried = moves.clone();
        for &child in &self.children[parent] {
            let leads_there = |it: &GameMove| it.state as VariantId == self.states[child];
            let taken = untried
                .iter()
                .position(leads_there)
                .map(|at| untried.remove(at));
            let Some(taken) = taken.or_else(|| moves.iter().copied().find(leads_there)) else {
                return false;
            };
            self.nodes[child].r#move = name(m, taken);
        }
        // A search that has not returned may yet have tried the other moves.
        let Some(left) = visit
            .progress
            .left
            .filter(|_| visit.progress.outcome() == NodeOutcome::Success)
        else {
            return true;
        };
        if self.nodes.len() + untried.len() > log.limit.saturating_mul(2) {
            return false;
        }
        for untried in untried {
            let position = Position {
                parent: Some(parent),
                r#move: name(m, untried),
                outcome: Some(NodeOutcome::Pruned),
                entered: left - 1,
                left: Some(left - 1),
                ..Position::default()
            };
            self.add(m, log, untried.state, position);
        }
        visit.generators.iter().all(|it| it.is_exhausted)
    }

    /// Adds what follows from the values: the players, the bounds, the windows and the best line.
    fn judge(&mut self, scheme: Option<Scheme>) {
        let is_single = self.nodes.iter().filter(|it| it.parent.is_none()).count() == 1;
        for id in 0..self.nodes.len() {
            let node = &mut self.nodes[id];
            node.player = scheme.map(|it| it.player(self.depths[id]));
            let (Some(value), Some(scheme)) = (node.value, scheme) else {
                continue;
            };
            if node.outcome.is_none() {
                node.bound = bound_of(node);
            }
            node.best |= node.parent.is_none() && is_single;
            let (mut window, mut is_open) = ([node.alpha, node.beta], node.best);
            let has_window = window != [None; 2] || self.has_windows_below(id);
            let is_max = scheme.player(self.depths[id]) == Player::Max;
            for &child in &self.children[id] {
                let child = &mut self.nodes[child];
                let Some(own) = child.value.map(|it| scheme.seen_from_above(it)) else {
                    continue;
                };
                child.best = is_open && own == value;
                is_open &= !child.best;
                let side = &mut window[usize::from(!is_max)];
                if side.is_none_or(|it| (own > it) == is_max) {
                    *side = Some(own);
                }
                if has_window {
                    [child.parent_alpha, child.parent_beta] = window;
                }
            }
        }
    }

    fn has_windows_below(&self, id: usize) -> bool {
        let has_window =
            |&child: &usize| self.nodes[child].alpha.or(self.nodes[child].beta).is_some();
        self.children[id].iter().any(has_window)
    }
}
