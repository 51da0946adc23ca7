//! Propagators that tie a truth value, or an order, to what is known of other variables.

use crate::fd::domain::Domain;
use crate::fd::int::Int;
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step, require};
use crate::fd::variable::Var;
use crate::term::{Atom, Cell};

/// The connectives, each with its truth table, whose bit `2p + q` is the value for `p` and `q`.
const CONNECTIVES: &[(&str, u8)] = &[
    ("#/\\", 0b1000),
    ("#\\/", 0b1110),
    ("#\\", 0b0110),
    ("#==>", 0b1011),
    ("#<==>", 0b1001),
];

#[derive(Clone, Copy)]
pub(in crate::fd) struct Connective(usize);

impl Connective {
    pub(in crate::fd) fn named(name: &str) -> Option<Connective> {
        CONNECTIVES
            .iter()
            .position(|row| row.0 == name)
            .map(Connective)
    }

    pub(in crate::fd) fn read(cell: Cell) -> Connective {
        Connective(cell.value() as usize)
    }

    pub(in crate::fd) fn cell(self) -> Cell {
        Cell::count(self.0)
    }

    pub(in crate::fd) fn name(self) -> &'static str {
        CONNECTIVES[self.0].0
    }
}

impl Solver<'_> {
    pub(super) fn connective(&mut self, propagator: Propagator) -> Step {
        let [truth, p, q, connective] = propagator.leading(self.heap());
        // For each operand, the rows of the table in which it is true.
        let table = CONNECTIVES[Connective::read(connective).0].1;
        let columns = [
            (Var::at(truth), table),
            (Var::at(p), 0b1100),
            (Var::at(q), 0b1010),
        ];
        let mut rows: u8 = if p == q { 0b1001 } else { 0b1111 };
        for (operand, column) in columns {
            if let Some(holds) = operand.truth(self.heap()) {
                rows &= if holds { column } else { !column };
            }
        }
        require(rows != 0)?;
        let mut combinations = 1;
        for (operand, column) in columns {
            if rows & column == 0 || rows & !column == 0 {
                self.decide(operand, rows & column != 0)?;
            } else {
                combinations *= 2;
            }
        }
        if rows.count_ones() == combinations && truth != p && truth != q {
            self.mark_entailed(propagator);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn has_value(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let [truth, x, value, sense] = propagator.leading(heap);
        let (truth, x, value) = (Var::at(truth), Var::at(x), Int::read(heap, value));
        let sense = sense == Cell::TRUE;
        if let Some(holds) = truth.truth(heap) {
            self.mark_entailed(propagator);
            return if holds == sense {
                self.fix(x, &value)
            } else {
                self.remove(x, &value)
            };
        }
        let is_possible = x.contains(heap, &value);
        if is_possible && !x.is_fixed(heap) {
            return Ok(());
        }
        self.mark_entailed(propagator);
        self.decide(truth, is_possible == sense)
    }

    pub(super) fn member(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let [truth, x, domain] = propagator.leading(heap);
        let (truth, x, domain) = (Var::at(truth), Var::at(x), Domain::read(heap, domain));
        if let Some(holds) = truth.truth(heap) {
            self.mark_entailed(propagator);
            return self.restrict(x, &if holds { domain } else { domain.complement() });
        }
        let own = x.domain(heap);
        let common = own.intersection(&domain);
        if !common.is_empty() && common != own {
            return Ok(());
        }
        self.mark_entailed(propagator);
        self.decide(truth, !common.is_empty())
    }

    /// Binds the order of `zcompare/3` once the bounds decide it. The other direction, from the
    /// order to the operands, is a goal that waits for the order.
    pub(super) fn order(&mut self, propagator: Propagator) -> Step {
        let [x, y, order] = propagator.leading(self.heap());
        let [left, right] = [x, y].map(|operand| Var::at(operand).bounds(self.heap()));
        let verdict = if left.high < right.low {
            Atom::LESS
        } else if left.low > right.high {
            Atom::GREATER
        } else if x == y || left.is_point() && right.is_point() {
            Atom::EQUAL
        } else {
            return Ok(());
        };
        self.mark_entailed(propagator);
        require(self.machine.unify(order, verdict.into()))
    }
}
