//! Code that narrows a call down to the clauses that could succeed, so that most leave no choice point.
//!
//! It switches on the functor of an argument, and on the order of two integers that a guard compares.
//! Whatever a switch has looked at, the clause checks again, so a switch only ever has to be cautious.

use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Label, SCRATCH};
use super::ir::{Action, Clause, Expression, Term, Test, Variable};
use crate::machine::{Instruction, NO_KEY, Orders, Register, Types, first_case};
use crate::term::{Cell, Tag};

/// How many bound arguments one call is switched on.
const MAX_LEVELS: usize = 2;
/// Beyond so many instructions, a predicate gets no further switches.
const MAX_SWITCH_CODE: usize = 8192;

/// So many keys are tried one after the other. Which instruction comes next then follows from predicted
/// branches, where after hashing the processor has to wait for the key.
const MAX_LISTED_KEYS: usize = 12;

/// Code that has a label, and is still to be made.
enum Work {
    Choose(Choice),
    Clause {
        clause: usize,
        has_alternatives: bool,
    },
}

/// Emits the switches, and has `generate` emit each clause that they jump to, given whether it has alternatives.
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
    };
    switches.label(Choice {
        clauses: (0..clauses.len()).collect(),
        next_argument: 0,
        levels: 0,
        known: None,
    });
    while let Some((label, work)) = switches.waiting.pop() {
        switches.code.place(label);
        let start = switches.code.len();
        match work {
            Work::Choose(choice) => {
                switches.choose(&choice);
                switches.switch_code += switches.code.len() - start;
            }
            Work::Clause {
                clause,
                has_alternatives,
            } => generate(switches.code, &clauses[clause], has_alternatives),
        }
    }
}

/// Something in a call that a guard can compare.
#[derive(Clone, Copy, PartialEq)]
enum Probe {
    Argument(usize),
    /// An argument of the call's argument, if that has this functor.
    Inside {
        argument: usize,
        functor: Cell,
        position: usize,
    },
    Constant(Cell),
}

/// What a clause asks of a call before it can have any effect.
struct Profile<'c> {
    /// For each argument, the head's term, or the one that its variable is unified with at once.
    patterns: Vec<&'c Term>,
    types: Vec<u16>,
    comparison: Option<(Probe, Probe, Orders)>,
}

impl<'c> Profile<'c> {
    fn of(clause: &'c Clause) -> Self {
        let mut profile = Profile {
            patterns: clause.head.iter().collect(),
            types: vec![u16::MAX; clause.head.len()],
            comparison: None,
        };
        for goal in &clause.body {
            match &goal.action {
                Action::CutLevel(_) => {}
                Action::Unify(Term::Variable(variable), pattern)
                | Action::Unify(pattern, Term::Variable(variable)) => {
                    if let (Some(Probe::Argument(at)), Some(_)) =
                        (profile.probe_of(*variable), pattern.key())
                    {
                        profile.patterns[at] = pattern;
                    }
                }
                Action::Test(Test::Type(types, Term::Variable(variable))) => {
                    if let Some(Probe::Argument(at)) = profile.probe_of(*variable) {
                        profile.types[at] &= types.0;
                    }
                }
                Action::Test(Test::Compare(orders, left, right, _)) => {
                    profile.comparison = profile
                        .operand(left)
                        .zip(profile.operand(right))
                        .map(|(left, right)| (left, right, *orders));
                    break;
                }
                _ => break,
            }
        }
        profile
    }

    fn operand(&self, expression: &Expression) -> Option<Probe> {
        match *expression {
            Expression::Term(Term::Variable(variable)) => self.probe_of(variable),
            Expression::Term(Term::Constant(cell)) if cell.is(Tag::Integer) => {
                Some(Probe::Constant(cell))
            }
            _ => None,
        }
    }

    fn probe_of(&self, variable: Variable) -> Option<Probe> {
        let is_it = |term: &Term| matches!(*term, Term::Variable(own) if own == variable);
        self.patterns
            .iter()
            .enumerate()
            .find_map(|(argument, pattern)| match pattern {
                Term::Compound(functor, inner) => {
                    inner.iter().position(is_it).map(|position| Probe::Inside {
                        argument,
                        functor: *functor,
                        position,
                    })
                }
                pattern => is_it(pattern).then_some(Probe::Argument(argument)),
            })
    }

    fn term_at(&self, probe: Probe) -> Option<Term> {
        match probe {
            Probe::Constant(cell) => Some(Term::Constant(cell)),
            Probe::Argument(at) => Some(self.patterns[at].clone()),
            Probe::Inside {
                argument,
                functor,
                position,
            } => match self.patterns[argument] {
                Term::Compound(own, inner) if *own == functor => Some(inner[position].clone()),
                _ => None,
            },
        }
    }

    /// The orders of two small integers in the call for which the clause could succeed.
    fn orders(&self, left: Probe, right: Probe) -> Orders {
        match (self.comparison, self.term_at(left), self.term_at(right)) {
            (Some((first, second, orders)), ..) if (first, second) == (left, right) => orders,
            (Some((first, second, orders)), ..) if (second, first) == (left, right) => {
                orders.mirrored()
            }
            (_, Some(Term::Variable(left)), Some(Term::Variable(right))) if left == right => {
                Orders(Orders::EQUAL)
            }
            (_, Some(Term::Constant(left)), Some(Term::Constant(right))) => Orders(
                left.as_integer()
                    .zip(right.as_integer())
                    .map_or(0, |(left, right)| 1 << (left.cmp(&right) as i8 + 1)),
            ),
            _ => Orders(0).negated(),
        }
    }

    /// Whether the clause could take an argument with this key, or with an unlisted one of these types.
    fn admits(&self, argument: usize, key: Option<Cell>, types: u16) -> bool {
        self.types[argument] & types != 0
            && self.patterns[argument]
                .key()
                .is_none_or(|own| Some(own) == key)
    }
}

fn types_of_key(key: Cell) -> u16 {
    match key.tag() {
        Tag::Header => Types::COMPOUND,
        Tag::Atom => Types::ATOM,
        Tag::Integer => Types::INTEGER,
        _ => Types::ATOMIC & !Types::ATOM,
    }
}

/// Clauses that are still in question, and what may yet be looked at.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Choice {
    clauses: Vec<usize>,
    next_argument: usize,
    levels: usize,
    /// An argument that has been found to have this functor.
    known: Option<(usize, Cell)>,
}

struct Switches<'a> {
    code: &'a mut Assembler,
    profiles: Vec<Profile<'a>>,
    arity: usize,
    entries: FxHashMap<(usize, bool), Label>,
    labels: FxHashMap<Choice, Label>,
    waiting: Vec<(Label, Work)>,
    switch_code: usize,
}

impl Switches<'_> {
    fn label(&mut self, choice: Choice) -> Label {
        match choice.clauses[..] {
            [] => Assembler::FAIL,
            [clause] => self.entry(clause, false),
            _ => *self.labels.entry(choice).or_insert_with_key(|choice| {
                let label = self.code.label();
                self.waiting.push((label, Work::Choose(choice.clone())));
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

    /// Has the code of a label follow here, or else jumps to it.
    fn go_on_with(&mut self, label: Label) {
        match self.waiting.iter().rposition(|&(own, _)| own == label) {
            Some(at) => self.waiting[at..].rotate_left(1),
            None => self.code.emit(Instruction::Jump { to: label }),
        }
    }

    fn choose(&mut self, choice: &Choice) {
        if choice.levels <= MAX_LEVELS && self.switch_code < MAX_SWITCH_CODE {
            let argument = (choice.next_argument..self.arity)
                .find(|&argument| self.tells_apart(choice, argument));
            match (
                argument.filter(|_| choice.levels < MAX_LEVELS),
                self.comparison(choice),
            ) {
                (Some(argument), None) | (Some(argument @ 0), _) => {
                    return self.switch_on_key(choice, argument);
                }
                (_, Some((left, right))) => return self.switch_on_order(choice, left, right),
                (None, None) => {}
            }
        }
        for (at, &clause) in choice.clauses.iter().enumerate() {
            let is_last = at + 1 == choice.clauses.len();
            let clause = self.entry(clause, !is_last);
            self.code.emit(match at {
                0 => Instruction::Try {
                    arity: self.arity as u16,
                    clause,
                },
                _ if is_last => Instruction::Trust { clause },
                _ => Instruction::Retry { clause },
            });
        }
    }

    fn tells_apart(&self, choice: &Choice, argument: usize) -> bool {
        let demand = |clause: usize| {
            (
                self.profiles[clause].patterns[argument].key(),
                self.profiles[clause].types[argument],
            )
        };
        choice
            .clauses
            .iter()
            .any(|&clause| demand(clause) != demand(choice.clauses[0]))
    }

    fn comparison(&self, choice: &Choice) -> Option<(Probe, Probe)> {
        let is_at_hand = |probe: Probe| match probe {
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
            .find(|&(left, right, _)| is_at_hand(left) && is_at_hand(right))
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

    fn switch_on_key(&mut self, choice: &Choice, argument: usize) {
        let mut keys: Vec<Cell> = choice
            .clauses
            .iter()
            .filter_map(|&clause| self.profiles[clause].patterns[argument].key())
            .collect();
        keys.sort_by_key(|key| key.0);
        keys.dedup();
        let (register, next_argument) = (argument as Register, argument + 1);
        let on_variable = self.label(Choice {
            next_argument,
            ..choice.clone()
        });
        let target = |this: &mut Self, key: Option<Cell>, types: u16| {
            let clauses = this.narrowed(choice, |profile| profile.admits(argument, key, types));
            let known = key
                .filter(|key| key.is(Tag::Header))
                .map(|functor| (argument, functor));
            this.label(Choice {
                clauses,
                next_argument,
                levels: choice.levels + 1,
                known: known.or(choice.known),
            })
        };

        // Lists have a switch of their own, if at most one clause is for anything else.
        let not_for_lists = self.narrowed(choice, |profile| {
            profile.patterns[argument].key() != Some(Cell::CONS)
        });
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
            return self.go_on_with(on_list);
        }

        let is_listed = keys.len() <= MAX_LISTED_KEYS;
        let bits = if is_listed {
            0
        } else {
            (3 * keys.len()).next_power_of_two().ilog2() as u8
        };
        let mut cases =
            vec![(NO_KEY, Assembler::FAIL); if is_listed { keys.len() + 1 } else { 1 << bits }];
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
        self.code.emit(Instruction::SwitchKey {
            bits,
            register,
            on_variable,
            on_atomic,
            on_compound,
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
