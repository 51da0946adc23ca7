//! Sets of integers off the heap: the general form, in which anything can be worked out.

use smallvec::{SmallVec, smallvec};

use super::int::{Int, ONE, ZERO};
use crate::term::{Atom, Cell, Heap};

/// The integers from `low` to `high`, both included.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) low: Int,
    pub(super) high: Int,
}

impl Span {
    pub(super) const ALL: Span = Span::new(Int::Inf, Int::Sup);
    pub(super) const TRUTH: Span = Span::new(ZERO, ONE);

    #[inline]
    pub(super) const fn new(low: Int, high: Int) -> Span {
        Span { low, high }
    }

    pub(super) fn point(value: Int) -> Span {
        Span::new(value.clone(), value)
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
    pub(super) fn keep_within(&mut self, other: &Span) {
        self.at_least(other.low.clone());
        self.at_most(other.high.clone());
    }

    #[inline]
    pub(super) fn negated_if(&self, negate: bool) -> Span {
        if negate {
            Span::new(-&self.high, -&self.low)
        } else {
            self.clone()
        }
    }

    #[inline]
    pub(super) fn shifted(&self, offset: &Int) -> Span {
        Span::new(&self.low + offset, &self.high + offset)
    }
}

/// A set of integers as ascending intervals, none of them empty, with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Domain(SmallVec<[Span; 2]>);

impl Domain {
    pub(super) fn spans(&self) -> &[Span] {
        &self.0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a span that begins no earlier than the last one does.
    #[inline]
    fn push(&mut self, span: Span) {
        match self.0.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if span.low <= &last.high + ONE => {
                if span.high > last.high {
                    last.high = span.high;
                }
            }
            _ => self.0.push(span),
        }
    }

    /// The values `least + n` for each bit `n` of the mask.
    pub(super) fn from_mask(least: i64, mut mask: u64) -> Domain {
        let mut spans = SmallVec::new();
        while mask != 0 {
            let start = mask.trailing_zeros();
            let end = start + (mask >> start).trailing_ones();
            let value = |bit| Int::Small(least + i64::from(bit));
            spans.push(Span::new(value(start), value(end - 1)));
            mask &= u64::MAX << end;
        }
        Domain(spans)
    }

    /// The converse of [`Domain::from_mask`], for the values from `least` to `greatest`.
    pub(super) fn mask(&self, least: i64, greatest: i64) -> u64 {
        let bits = |span: &Span| {
            let low = span.low.saturated().max(least);
            let high = span.high.saturated().min(greatest);
            if low > high {
                0
            } else {
                ones(high - low + 1) << (low - least)
            }
        };
        self.0.iter().fold(0, |mask, span| mask | bits(span))
    }

    /// Reads what [`Domain::write`] made.
    pub(super) fn read(heap: &Heap, term: Cell) -> Domain {
        let span = |ends: &[Cell]| Span::new(Int::read(heap, ends[0]), Int::read(heap, ends[1]));
        Domain(heap.arguments(term).chunks_exact(2).map(span).collect())
    }

    /// A term whose arguments are the ends of the spans.
    pub(super) fn write(&self, heap: &mut Heap) -> Cell {
        let ends: SmallVec<[Cell; 16]> = self
            .0
            .iter()
            .flat_map(|span| [span.low.write(heap), span.high.write(heap)])
            .collect();
        heap.callable(Atom::TUPLE, &ends)
    }

    pub(super) fn size(&self) -> Int {
        self.0
            .iter()
            .fold(ZERO, |size, span| size + &span.high - &span.low + ONE)
    }

    /// The values of the domain, which must be finite.
    pub(super) fn values(&self) -> impl Iterator<Item = Int> {
        self.0.iter().flat_map(|span| {
            let next = |value: &Int| (*value < span.high).then(|| value + ONE);
            std::iter::successors(Some(span.low.clone()), next)
        })
    }

    pub(super) fn intersection(&self, other: &Domain) -> Domain {
        let mut common = SmallVec::new();
        let (mut lefts, mut rights) = (self.spans(), other.spans());
        while let ([left, later_lefts @ ..], [right, later_rights @ ..]) = (lefts, rights) {
            let mut span = left.clone();
            span.keep_within(right);
            if !span.is_empty() {
                common.push(span);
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
        for span in &self.0 {
            gaps.push(Span::new(low, &span.low - ONE));
            low = &span.high + ONE;
        }
        gaps.push(Span::new(low, Int::Sup));
        gaps
    }

    pub(super) fn negated_if(&self, negate: bool) -> Domain {
        let mut spans: SmallVec<_> = self.0.iter().map(|span| span.negated_if(negate)).collect();
        if negate {
            spans.reverse();
        }
        Domain(spans)
    }

    pub(super) fn shifted(&self, offset: &Int) -> Domain {
        Domain(self.0.iter().map(|span| span.shifted(offset)).collect())
    }
}

/// A mask of the `count` lowest bits, where `count` is less than 64.
#[inline]
pub(super) fn ones(count: i64) -> u64 {
    (1 << count) - 1
}

impl From<Span> for Domain {
    fn from(span: Span) -> Domain {
        if span.is_empty() {
            Domain::default()
        } else {
            Domain(smallvec![span])
        }
    }
}

/// The union of any spans.
impl FromIterator<Span> for Domain {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Domain {
        let mut spans: SmallVec<[Span; 4]> = spans.into_iter().collect();
        spans.sort_unstable_by(|left, right| left.low.cmp(&right.low));
        let mut union = Domain::default();
        spans.into_iter().for_each(|span| union.push(span));
        union
    }
}
