//! Domains as the user writes them, such as `inf..3\/5`.

use std::fmt;

use super::domain::{Domain, Interval};
use super::int::Int;
use crate::exception::{Outcome, domain_error, instantiation_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Heap};
use crate::text::number_text;

enum Task {
    Read(Cell),
    /// Complements the intervals that have been read from this position on.
    Complement(usize),
}

pub(super) fn parse(heap: &Heap, term: Cell) -> Outcome<Domain> {
    let fault = || {
        if heap.is_ground(term) {
            domain_error("clpfd_domain", term)
        } else {
            instantiation_error()
        }
    };
    if !heap.cycle_entries(term).is_empty() {
        return Err(fault());
    }
    let end = |cell: Cell, name: Atom, infinity: Int| {
        let infinity = (cell == name.into()).then_some(infinity);
        Int::from_term(heap, cell).or(infinity).ok_or_else(fault)
    };
    let (mut tasks, mut intervals) = (vec![Task::Read(term)], Vec::new());
    while let Some(task) = tasks.pop() {
        let part = match task {
            Task::Read(part) => heap.deref(part),
            Task::Complement(start) => {
                let inner: Domain = intervals.drain(start..).collect();
                intervals.extend_from_slice(inner.complement().intervals());
                continue;
            }
        };
        if let Some([low, high]) = heap.matching(part, Atom::RANGE) {
            intervals.push(Interval::new(
                end(low, Atom::INF, Int::Inf)?,
                end(high, Atom::SUP, Int::Sup)?,
            ));
        } else if let Some([left, right]) = heap.matching(part, Atom::UNION) {
            tasks.extend([Task::Read(left), Task::Read(right)]);
        } else if let Some([inner]) = heap.matching(part, Atom::BACKSLASH) {
            tasks.extend([Task::Complement(intervals.len()), Task::Read(inner)]);
        } else {
            intervals.push(Interval::point(
                Int::from_term(heap, part).ok_or_else(fault)?,
            ));
        }
    }
    Ok(intervals.into_iter().collect())
}

impl Machine {
    /// The term for a domain. A single value is written as a range only if it is the whole domain,
    /// and the empty domain as `1..0`.
    pub(super) fn domain_term(&mut self, domain: &Domain) -> Cell {
        let heap = &mut self.heap;
        let mut union = None;
        for interval in domain.intervals() {
            let ends = [interval.low.write(heap), interval.high.write(heap)];
            let part = if interval.is_point() && domain.intervals().len() > 1 {
                ends[0]
            } else {
                heap.compound(Atom::RANGE, &ends)
            };
            union =
                Some(union.map_or(part, |earlier| heap.compound(Atom::UNION, &[earlier, part])));
        }
        union.unwrap_or_else(|| heap.compound(Atom::RANGE, &[Cell::count(1), Cell::count(0)]))
    }
}

/// The text of a domain for messages, which have no heap to make a term on.
impl fmt::Display for Domain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let behind_symbol = |end: &Int| match end {
            Int::Inf => "inf".to_owned(),
            Int::Sup => "sup".to_owned(),
            _ if end.is_negative() => format!(" {}", number_text(&end.to_number())),
            _ => number_text(&end.to_number()),
        };
        let text = |interval: &Interval| match [&interval.low, &interval.high].map(behind_symbol) {
            [only, _] if interval.is_point() => only,
            [low, high] => format!("{low}..{high}"),
        };
        let intervals: Vec<_> = self.intervals().iter().map(text).collect();
        out.write_str(intervals.join("\\/").trim_start())
    }
}
