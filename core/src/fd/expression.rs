//! Reading an arithmetic expression as a weighted sum of variables.
//!
//! Each part that is not linear becomes a new variable, with a propagator of its own.

use smallvec::{SmallVec, smallvec};

use super::domain::Interval;
use super::int::{Int, ONE, ZERO};
use super::operation::Operation;
use super::propagator::Kind;
use super::solver::{Solver, Step};
use super::sum::{Relation, Sum};
use super::variable::{Event, Var};
use crate::exception::{domain_error, type_error};
use crate::term::{Cell, Tag};

/// About how many heap cells a propagator and its result take.
const CELLS_PER_PART: usize = 32;

enum Task {
    Read(Cell),
    Add,
    Subtract,
    Negate,
    /// The bitwise complement.
    Invert,
    Apply(Operation),
}

/// The sums that have been read and not yet used. Their terms lie side by side, so that adding two
/// sums moves nothing.
#[derive(Default)]
struct Operands {
    terms: SmallVec<[(Int, Cell); 4]>,
    /// For each sum, where its terms begin, and its constant.
    sums: SmallVec<[(usize, Int); 4]>,
}

impl Operands {
    fn push(&mut self, sum: Sum) {
        self.sums.push((self.terms.len(), sum.constant));
        self.terms.extend(sum.terms);
    }

    fn pop(&mut self) -> Sum {
        let (start, constant) = self.sums.pop().unwrap_or((0, ZERO));
        let terms = self.terms.drain(start..).collect();
        Sum { terms, constant }
    }

    fn add(&mut self) {
        if let (Some((_, right)), Some((_, left))) = (self.sums.pop(), self.sums.last_mut()) {
            *left = &*left + right;
        }
    }

    /// Replaces the last sum by `offset` minus that sum.
    fn subtract_from(&mut self, offset: Int) {
        if let Some((start, constant)) = self.sums.last_mut() {
            *constant = offset - &*constant;
            for (factor, _) in &mut self.terms[*start..] {
                *factor = -&*factor;
            }
        }
    }
}

impl Solver<'_> {
    pub(super) fn read_sum(&mut self, expression: Cell) -> Step<Sum> {
        self.read(smallvec![Task::Read(expression)])
    }

    pub(super) fn read_difference(&mut self, left: Cell, right: Cell) -> Step<Sum> {
        self.read(smallvec![
            Task::Subtract,
            Task::Read(right),
            Task::Read(left)
        ])
    }

    fn read(&mut self, mut tasks: SmallVec<[Task; 16]>) -> Step<Sum> {
        let mut operands = Operands::default();
        // No finite term is deeper than the heap is long.
        let max_tasks = 2 * self.heap().len() + tasks.len();
        let mut parts = 0;
        while let Some(task) = tasks.pop() {
            match task {
                Task::Read(term) => {
                    let term = self.unmarked(term)?;
                    if term.is_variable() {
                        operands.sums.push((operands.terms.len(), ZERO));
                        operands.terms.push((ONE, term));
                    } else if let Some(value) = Int::from_term(self.heap(), term) {
                        operands.sums.push((operands.terms.len(), value));
                    } else if tasks.len() > max_tasks {
                        return Err(type_error("expression", term)
                            .because("it is cyclic")
                            .into());
                    } else {
                        // A part that is shared is read each time, and may need a propagator.
                        parts += 1;
                        if parts > self.heap().len() {
                            self.machine.check_room(parts * CELLS_PER_PART)?;
                        }
                        tasks.push(self.task_for(term)?);
                        let arguments = self.heap().arguments(term).iter().rev();
                        tasks.extend(arguments.map(|&argument| Task::Read(argument)));
                    }
                }
                Task::Add => operands.add(),
                Task::Subtract => {
                    operands.subtract_from(ZERO);
                    operands.add();
                }
                Task::Negate => operands.subtract_from(ZERO),
                Task::Invert => operands.subtract_from(-ONE),
                Task::Apply(operation) => {
                    let right = (operation.arity() == 2).then(|| operands.pop());
                    let left = operands.pop();
                    operands.push(self.combine(operation, left, right)?);
                }
            }
        }
        Ok(operands.pop())
    }

    /// Strips `#(X)` or `?(X)`, which say that X is an integer and not an expression.
    #[inline]
    fn unmarked(&self, term: Cell) -> Step<Cell> {
        let heap = self.heap();
        let term = heap.deref(term);
        if term.is(Tag::Structure)
            && let [inner] = *heap.arguments(term)
            && let "#" | "?" = self.machine.atoms.text(heap.cells[term.index()].name())
        {
            let inner = heap.deref(inner);
            if !inner.is_variable() && Int::from_term(heap, inner).is_none() {
                return Err(type_error("integer", inner).into());
            }
            return Ok(inner);
        }
        Ok(term)
    }

    fn task_for(&self, term: Cell) -> Step<Task> {
        let unknown = || domain_error("clpfd_expression", term);
        let functor = self.heap().functor(term).ok_or_else(unknown)?;
        Ok(
            match (self.machine.atoms.text(functor.name()), functor.arity()) {
                ("+", 2) => Task::Add,
                ("-", 2) => Task::Subtract,
                ("-", 1) => Task::Negate,
                ("\\", 1) => Task::Invert,
                ("/", 2) => {
                    return Err(unknown()
                        .because("integers are divided with // or div")
                        .into());
                }
                ("**", 2) => return Err(unknown().because("a power is written with ^").into()),
                (name, arity) => Task::Apply(Operation::named(name, arity).ok_or_else(unknown)?),
            },
        )
    }

    fn combine(&mut self, operation: Operation, left: Sum, right: Option<Sum>) -> Step<Sum> {
        let known_right = right.as_ref().unwrap_or(&left).value().cloned();
        Ok(match (operation, left.value(), known_right, right) {
            (_, Some(left), Some(right), _) => Sum::of(self.apply(operation, left, &right)?),
            (Operation::Times, Some(factor), _, Some(right)) => right.scaled(factor),
            (Operation::Times, _, Some(factor), _) => left.scaled(&factor),
            (Operation::ShiftLeft | Operation::ShiftRight, _, Some(places), _) => {
                let factor = self.apply(Operation::ShiftLeft, &ONE, &places.abs())?;
                if (operation == Operation::ShiftLeft) != places.is_negative() {
                    left.scaled(&factor)
                } else {
                    self.result_of(Operation::Floored, left, Some(Sum::of(factor)))?
                }
            }
            (.., right) => self.result_of(operation, left, right)?,
        })
    }

    fn result_of(&mut self, operation: Operation, left: Sum, right: Option<Sum>) -> Step<Sum> {
        let left = self.operand(left)?;
        let right = right.map_or(Ok(left), |right| self.operand(right))?;
        let result = self.new_variable()?;
        self.clip(left, &Interval::new(operation.least_operand(), Int::Sup))?;
        if operation.divides() {
            self.remove(right, &ZERO)?;
        }
        let (operation, operands) = match operation {
            Operation::Exact => (Operation::Times, [result, right, left]),
            _ => (operation, [left, right, result]),
        };
        let [x, y, z] = operands.map(Var::record);
        self.add(
            Kind::Operation,
            &[x, y, z, operation.cell()],
            &[Event::Values],
        );
        Ok(Sum {
            terms: smallvec![(ONE, result.owner(self.heap()))],
            constant: ZERO,
        })
    }

    /// A record that stands for the sum.
    fn operand(&mut self, mut sum: Sum) -> Step<Var> {
        let term = match sum.terms[..] {
            [] => sum.constant.write(&mut self.machine.heap),
            [(Int::Small(1), variable)] if sum.constant == ZERO => variable,
            _ => {
                let total = self.machine.heap.variable();
                sum.terms.push((-ONE, total));
                self.post_sum(sum, Relation::Equal, None)?;
                total
            }
        };
        Ok(self.machine.record(term)?)
    }

    fn new_variable(&mut self) -> Step<Var> {
        let variable = self.machine.heap.variable();
        Ok(self.machine.record(variable)?)
    }
}
