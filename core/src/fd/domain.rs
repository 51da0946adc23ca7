//! Sets of integers off the heap: the general form, in which anything can be worked out.

use smallvec::{SmallVec, smallvec};

use super::int::{Int, ONE, ZERO};
use crate::term::{Atom, Cell, Heap};

/// The integers from `low` to `high`, both included.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Interval {
    pub(super) low: Int,
    pub(super) high: Int,
}

impl Interval {
    pub(super) const ALL: Interval = Interval::new(Int::Inf, Int::Sup);
    pub(super) const TRUTH: Interval = Interval::new(ZERO, ONE);

    #[inline]
    pub(super) const fn new(low: Int, high: Int) -> Interval {
        Interval { low, high }
    }

    pub(super) fn point(value: Int) -> Interval {
        Interval::new(value.clone(), value)
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.low > self.high || self.low == Int::Sup || self.high == Int::Inf
    }

    #[inline]
    pub(super) fn is_point(&self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub(super) fn at_least(&mut self, bound: Int) {
        if bound > self.low {
            self.low = bound;
        }
    }

    #[inline]
    pub(super) fn at_most(&mut self, bound: Int) {
        if bound < self.high {
            self.high = bound;
        }
    }

    #[inline]
    pub(super) fn keep_within(&mut self, other: &Interval) {
        self.at_least(other.low.clone());
        self.at_most(other.high.clone());
    }

    #[inline]
    pub(super) fn negated_if(&self, negate: bool) -> Interval {
        if negate {
            Interval::new(-&self.high, -&self.low)
        } else {
            self.clone()
        }
    }

    #[inline]
    pub(super) fn shifted(&self, offset: &Int) -> Interval {
        Interval::new(&self.low + offset, &self.high + offset)
    }
}

/// A set of integers as ascending intervals, none of them empty, with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Domain(SmallVec<[Interval; 2]>);

impl Domain {
    pub(super) fn intervals(&self) -> &[Interval] {
        &self.0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds an interval that begins no earlier than the last one does.
    #[inline]
    fn push(&mut self, interval: Interval) {
        match self.0.last_mut() {
            _ if interval.is_empty() => {}
            Some(last) if interval.low <= &last.high + ONE => {
                if interval.high > last.high {
                    last.high = interval.high;
                }
            }
            _ => self.0.push(interval),
        }
    }

    /// The values `least + n` for each bit `n` of the mask.
    pub(super) fn from_mask(least: i64, mut mask: u64) -> Domain {
        let mut intervals = SmallVec::new();
        while mask != 0 {
            let start = mask.trailing_zeros();
            let end = start + (mask >> start).trailing_ones();
            let value = |bit| Int::Small(least + i64::from(bit));
            intervals.push(Interval::new(value(start), value(end - 1)));
            mask &= u64::MAX << end;
        }
        Domain(intervals)
    }

    /// The converse of [`Domain::from_mask`], for the values from `least` to `greatest`.
    pub(super) fn mask(&self, least: i64, greatest: i64) -> u64 {
        let bits = |interval: &Interval| {
            let low = interval.low.saturated().max(least);
            let high = interval.high.saturated().min(greatest);
            if low > high {
                0
            } else {
                ones(high - low + 1) << (low - least)
            }
        };
        self.0
            .iter()
            .fold(0, |mask, interval| mask | bits(interval))
    }

    /// Reads what [`Domain::write`] made.
    pub(super) fn read(heap: &Heap, term: Cell) -> Domain {
        let interval =
            |ends: &[Cell]| Interval::new(Int::read(heap, ends[0]), Int::read(heap, ends[1]));
        Domain(heap.arguments(term).chunks_exact(2).map(interval).collect())
    }

    /// A term whose arguments are the ends of the intervals.
    pub(super) fn write(&self, heap: &mut Heap) -> Cell {
        let ends: SmallVec<[Cell; 16]> = self
            .0
            .iter()
            .flat_map(|interval| [interval.low.write(heap), interval.high.write(heap)])
            .collect();
        heap.callable(Atom::TUPLE, &ends)
    }

    pub(super) fn size(&self) -> Int {
        self.0.iter().fold(ZERO, |size, interval| {
            size + &interval.high - &interval.low + ONE
        })
    }

    /// The values of the domain, which must be finite.
    pub(super) fn values(&self) -> impl Iterator<Item = Int> {
        self.0.iter().flat_map(|interval| {
            let next = |value: &Int| (*value < interval.high).then(|| value + ONE);
            std::iter::successors(Some(interval.low.clone()), next)
        })
    }

    pub(super) fn intersection(&self, other: &Domain) -> Domain {
        let mut common = SmallVec::new();
        let (mut lefts, mut rights) = (self.intervals(), other.intervals());
        while let ([left, later_lefts @ ..], [right, later_rights @ ..]) = (lefts, rights) {
            let mut interval = left.clone();
            interval.keep_within(right);
            if !interval.is_empty() {
                common.push(interval);
            }
            if left.high < right.high {
                lefts = later_lefts;
            } else {
                rights = later_rights;
            }
        }
        Domain(common)
    }

    pub(super) fn union(&self, other: &Domain) -> Domain {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub(super) fn complement(&self) -> Domain {
        let (mut gaps, mut low) = (Domain::default(), Int::Inf);
        for interval in &self.0 {
            gaps.push(Interval::new(low, &interval.low - ONE));
            low = &interval.high + ONE;
        }
        gaps.push(Interval::new(low, Int::Sup));
        gaps
    }

    pub(super) fn negated_if(&self, negate: bool) -> Domain {
        let mut intervals: SmallVec<_> = self
            .0
            .iter()
            .map(|interval| interval.negated_if(negate))
            .collect();
        if negate {
            intervals.reverse();
        }
        Domain(intervals)
    }

    pub(super) fn shifted(&self, offset: &Int) -> Domain {
        Domain(
            self.0
                .iter()
                .map(|interval| interval.shifted(offset))
                .collect(),
        )
    }
}

/// A mask of the `count` lowest bits, where `count` is less than 64.
#[inline]
pub(super) fn ones(count: i64) -> u64 {
    (1 << count) - 1
}

impl From<Interval> for Domain {
    fn from(interval: Interval) -> Domain {
        if interval.is_empty() {
            Domain::default()
        } else {
            Domain(smallvec![interval])
        }
    }
}

/// The union of any intervals.
impl FromIterator<Interval> for Domain {
    fn from_iter<I: IntoIterator<Item = Interval>>(intervals: I) -> Domain {
        let mut intervals: SmallVec<[Interval; 4]> = intervals.into_iter().collect();
        intervals.sort_unstable_by(|left, right| left.low.cmp(&right.low));
        let mut union = Domain::default();
        intervals
            .into_iter()
            .for_each(|interval| union.push(interval));
        union
    }
}
