//! Code that narrows a call down to the clauses that could succeed, so that most leave no choice point.
//!
//! It switches on the functor of an argument, and on the order of two integers that a guard compares.
//! Where a choice point would then outlast a clause, it goes on to the other arguments and their parts.
//! Whatever a switch has looked at, the clause checks again, so a switch only ever has to be cautious.

mod filter;

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Label, SCRATCH};
use super::ir::{Clause, Term};
use super::profile::{Path, Probe, Profile};
use crate::bytecode::{Instruction, NO_KEY, Orders, Register, Types, first_case};
use crate::program::INDEXED_LAYERS;
use crate::term::{Cell, Tag};
use filter::Examined;

/// How many bound arguments one call is switched on for the sake of speed alone.
const MAX_LEVELS: usize = 2;
/// The most instructions that a predicate gets for each kind of switch: those for speed, and those
/// that only avoid a choice point.
const MAX_SWITCH_CODE: usize = 8192;

/// Up to this many keys are tried one after the other. Which instruction comes next then follows
/// from predicted branches, where after hashing the processor has to wait for the key.
const MAX_LISTED_KEYS: usize = 12;

/// Code that has a label, and is still to be made.
enum Work {
    Choose(Choice, Examined),
    Clause {
        clause: usize,
        has_alternatives: bool,
    },
}

/// Emits the switches, and calls `generate` for each clause that they jump to, telling it whether
/// the clause has alternatives.
pub(super) fn choose_among(
    code: &mut Assembler,
    clauses: &[Clause],
    mut generate: impl FnMut(&mut Assembler, &Clause, bool),
) {
    let arity = clauses.first().map_or(0, |clause| clause.head.len());
    let profiles = clauses.iter().map(Profile::of).collect();
    let mut switches = Switches {
        code,
        profiles,
        arity,
        entries: FxHashMap::default(),
        labels: FxHashMap::default(),
        waiting: Vec::new(),
        switch_code: 0,
        refining_code: 0,
        examined: Examined::default(),
    };
    switches.label(Choice {
        clauses: (0..clauses.len()).collect(),
        next_argument: 0,
        levels: 0,
        known: None,
        unseen: (0..arity).map(Path::to_argument).collect(),
    });
    while let Some((label, work)) = switches.waiting.pop() {
        switches.code.place(label);
        match work {
            Work::Choose(choice, examined) => {
                switches.examined = examined;
                switches.choose(&choice)
            }
            Work::Clause {
                clause,
                has_alternatives,
            } => generate(switches.code, &clauses[clause], has_alternatives),
        }
    }
}

pub(super) fn types_of_key(key: Cell) -> u16 {
    match key.tag() {
        Tag::Header => Types::COMPOUND,
        Tag::Atom => Types::ATOM,
        Tag::Integer => Types::INTEGER,
        _ => Types::ATOMIC & !Types::ATOM,
    }
}

/// The clauses that are still candidates, and the parts of the call that may yet be switched on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Choice {
    clauses: Vec<usize>,
    next_argument: usize,
    levels: usize,
    /// An argument that has been found to have this functor.
    known: Option<(usize, Cell)>,
    /// The places that are within reach, and that no switch has looked at.
    unseen: Vec<Path>,
}

struct Switches<'a> {
    code: &'a mut Assembler,
    profiles: Vec<Profile<'a>>,
    arity: usize,
    entries: FxHashMap<(usize, bool), Label>,
    labels: FxHashMap<Choice, Label>,
    waiting: Vec<(Label, Work)>,
    switch_code: usize,
    /// The instructions spent on switches that serve only to avoid a choice point.
    refining_code: usize,
    /// What is known on the first way that was found to the code that is being made.
    examined: Examined,
}

impl Switches<'_> {
    fn label(&mut self, mut choice: Choice) -> Label {
        let may_leave_choice =
            (choice.clauses.iter().rev().skip(1)).any(|&it| !self.profiles[it].commits);
        choice
            .unseen
            .retain(|path| may_leave_choice && self.may_rule_out(&choice.clauses, path));
        match choice.clauses[..] {
            [] => Assembler::FAIL,
            [clause] => self.entry(clause, false),
            _ => *self.labels.entry(choice).or_insert_with_key(|choice| {
                let label = self.code.label();
                self.waiting
                    .push((label, Work::Choose(choice.clone(), self.examined.clone())));
                label
            }),
        }
    }

    fn entry(&mut self, clause: usize, has_alternatives: bool) -> Label {
        *self
            .entries
            .entry((clause, has_alternatives))
            .or_insert_with(|| {
                let label = self.code.label();
                self.waiting.push((
                    label,
                    Work::Clause {
                        clause,
                        has_alternatives,
                    },
                ));
                label
            })
    }

    /// Arranges for the code of a label to be emitted next, or jumps to it if it is no longer
    /// waiting.
    fn fall_through_to(&mut self, label: Label) {
        match self.waiting.iter().rposition(|&(own, _)| own == label) {
            Some(at) => self.waiting[at..].rotate_left(1),
            None => self.code.emit(Instruction::Jump { to: label }),
        }
    }

    fn choose(&mut self, choice: &Choice) {
        let start = self.code.len();
        if self.switch_code < MAX_SWITCH_CODE && self.switch_for_speed(choice) {
            self.switch_code += self.code.len() - start;
        } else if let Some(path) = choice
            .unseen
            .first()
            .filter(|_| self.refining_code < MAX_SWITCH_CODE)
        {
            let refined = Choice {
                levels: usize::MAX,
                ..choice.clone()
            };
            self.switch_on_key(&refined, path);
            self.refining_code += self.code.len() - start;
        } else {
            self.try_in_turn(choice);
            self.switch_code += self.code.len() - start;
        }
    }

    /// Emits a switch that speeds up the call. Gives false if no argument and no comparison is
    /// worth one.
    fn switch_for_speed(&mut self, choice: &Choice) -> bool {
        if choice.levels > MAX_LEVELS {
            return false;
        }
        let argument = (choice.next_argument..self.arity)
            .find(|&argument| self.discriminates(choice, &Path::to_argument(argument)));
        match (
            argument.filter(|_| choice.levels < MAX_LEVELS),
            self.comparison(choice),
        ) {
            (Some(argument), None) | (Some(argument @ 0), _) => {
                self.switch_on_key(choice, &Path::to_argument(argument))
            }
            (_, Some((left, right))) => self.switch_on_order(choice, left, right),
            (None, None) => return false,
        }
        true
    }

    /// Whether a term at this place, or a part of it, could suit one clause and not a later one.
    fn may_rule_out(&self, clauses: &[usize], path: &Path) -> bool {
        let profiles = || clauses.iter().map(|&clause| &self.profiles[clause]);
        let demands = || profiles().map(|it| (it.key(path), it.types(path)));
        let mut later = demands()
            .skip(1)
            .filter(|&demand| demand != (None, u16::MAX));
        if later.any(|demand| Some(demand) != demands().next()) {
            return true;
        }
        // Here all the clauses that ask for a functor ask for the same one.
        let functor = profiles().skip(1).find_map(|it| match it.pattern(path)? {
            Term::Compound(functor, _) => Some(*functor),
            _ => None,
        });
        let has_gap = || {
            demands()
                .skip_while(|it| it.0.is_some())
                .any(|it| it.0.is_some())
        };
        has_gap()
            || path.steps.len() + 1 < INDEXED_LAYERS
                && functor.is_some_and(|functor| {
                    path.inside(functor)
                        .any(|inner| self.may_rule_out(clauses, &inner))
                })
    }

    fn discriminates(&self, choice: &Choice, path: &Path) -> bool {
        let demand = |clause: usize| {
            (
                self.profiles[clause].key(path),
                self.profiles[clause].types(path),
            )
        };
        choice
            .clauses
            .iter()
            .any(|&clause| demand(clause) != demand(choice.clauses[0]))
    }

    fn comparison(&self, choice: &Choice) -> Option<(Probe, Probe)> {
        let is_available = |probe: Probe| match probe {
            Probe::Inside {
                argument, functor, ..
            } => choice.known == Some((argument, functor)),
            _ => true,
        };
        let mut comparisons = choice
            .clauses
            .iter()
            .filter_map(|&clause| self.profiles[clause].comparison);
        comparisons
            .find(|&(left, right, _)| is_available(left) && is_available(right))
            .map(|(left, right, _)| (left, right))
    }

    fn narrowed(&self, choice: &Choice, keep: impl Fn(&Profile<'_>) -> bool) -> Vec<usize> {
        choice
            .clauses
            .iter()
            .copied()
            .filter(|&clause| keep(&self.profiles[clause]))
            .collect()
    }

    fn switch_on_key(&mut self, choice: &Choice, path: &Path) {
        let mut keys: Vec<Cell> = choice
            .clauses
            .iter()
            .filter_map(|&clause| self.profiles[clause].key(path))
            .collect();
        keys.order_by_key(|key| key.0);
        keys.dedup();
        let mut rest = Choice {
            next_argument: path.argument + 1,
            ..choice.clone()
        };
        rest.unseen.retain(|other| other != path);
        self.examined.unbound.push(path.clone());
        let on_variable = self.label(rest.clone());
        self.examined.bound.extend(self.examined.unbound.pop());
        let target = |this: &mut Self, key: Option<Cell>, types: u16| {
            let functor = key.filter(|key| key.is(Tag::Header));
            let known = functor.filter(|_| path.steps.is_empty());
            let inside = functor.filter(|_| path.steps.len() + 1 < INDEXED_LAYERS);
            let inside = inside.into_iter().flat_map(|functor| path.inside(functor));
            this.label(Choice {
                clauses: this.narrowed(choice, |profile| profile.admits(path, key, types)),
                next_argument: rest.next_argument,
                levels: choice.levels.saturating_add(1),
                known: known
                    .map(|functor| (path.argument, functor))
                    .or(choice.known),
                unseen: inside.chain(rest.unseen.iter().cloned()).collect(),
            })
        };
        let register = self.fetch_at(path);

        // Lists have a switch of their own, if at most one clause is for anything else.
        let not_for_lists = self.narrowed(choice, |profile| profile.key(path) != Some(Cell::CONS));
        if keys.contains(&Cell::CONS) && not_for_lists.len() <= 1 {
            let on_list = target(self, Some(Cell::CONS), Types::COMPOUND);
            let otherwise = self.label(Choice {
                clauses: not_for_lists,
                ..choice.clone()
            });
            self.code.emit(Instruction::SwitchList {
                register,
                on_variable,
                otherwise,
            });
            return self.fall_through_to(on_list);
        }

        let is_listed = keys.len() <= MAX_LISTED_KEYS;
        let bits = if is_listed {
            0
        } else {
            (3 * keys.len()).next_power_of_two().ilog2() as u8
        };
        let places = match is_listed {
            true => (keys.len() + 1).next_multiple_of(2),
            false => 1 << bits,
        };
        let mut cases = vec![(NO_KEY, Assembler::FAIL); places];
        for key in keys {
            let mut at = if is_listed { 0 } else { first_case(key, bits) };
            while cases[at].0 != NO_KEY {
                at = (at + 1) % cases.len();
            }
            cases[at] = (key, target(self, Some(key), types_of_key(key)));
        }
        let (on_atomic, on_compound) = (
            target(self, None, Types::ATOMIC),
            target(self, None, Types::COMPOUND),
        );
        self.code.emit(match is_listed {
            true => Instruction::SwitchKey {
                register,
                on_variable,
                on_atomic,
                on_compound,
            },
            false => Instruction::SwitchHash {
                bits,
                register,
                on_variable,
                on_atomic,
                on_compound,
            },
        });
        cases
            .into_iter()
            .for_each(|(key, to)| self.code.emit(Instruction::Case { to, key }));
    }

    fn switch_on_order(&mut self, choice: &Choice, left: Probe, right: Probe) {
        let among = |this: &mut Self, clauses| {
            this.label(Choice {
                clauses,
                next_argument: 0,
                levels: usize::MAX,
                known: None,
                unseen: choice.unseen.clone(),
            })
        };
        let otherwise = among(self, choice.clauses.clone());
        let targets = [Orders::LESS, Orders::EQUAL, Orders::GREATER].map(|order| {
            let clauses =
                self.narrowed(choice, |profile| profile.orders(left, right).0 & order != 0);
            among(self, clauses)
        });
        let (left, right) = (self.fetch(left, SCRATCH[0]), self.fetch(right, SCRATCH[1]));
        self.code.emit(Instruction::SwitchOrder {
            left,
            right,
            otherwise,
        });
        targets
            .into_iter()
            .for_each(|to| self.code.emit(Instruction::Case { to, key: NO_KEY }));
    }

    /// Fetches the term at a path. Earlier switches have checked the functors on the way to it.
    fn fetch_at(&mut self, path: &Path) -> Register {
        let step = |from, &(functor, position): &(Cell, usize)| {
            self.code.emit(Instruction::Argument {
                to: SCRATCH[0],
                from,
                position: position as u16 + u16::from(functor != Cell::CONS),
            });
            SCRATCH[0]
        };
        path.steps.iter().fold(path.argument as Register, step)
    }

    fn fetch(&mut self, probe: Probe, to: Register) -> Register {
        self.code.emit(match probe {
            Probe::Argument(at) => return at as Register,
            Probe::Constant(value) => Instruction::PutConstant { to, value },
            Probe::Inside {
                argument,
                functor,
                position,
            } => Instruction::Argument {
                to,
                from: argument as Register,
                position: position as u16 + u16::from(functor != Cell::CONS),
            },
        });
        to
    }
}
