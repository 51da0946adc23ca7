//! Stable sorts that share one compiled routine.
//!
//! The standard sorts are compiled anew for each call, at several kilobytes each, which slows the
//! build. They remain the choice where a run spends its time sorting.

use std::cmp::Ordering;

/// Stable sorts of a slice that add little code at each call.
pub trait Sort<T> {
    /// Sorts as `sort_by` does.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts as `sort_by_key` does.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }

    /// Sorts as `sort` does.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let mut compare = |left: usize, right: usize| compare(&self[left], &self[right]);
        for (left, right) in sorting_swaps(self.len(), &mut compare) {
            self.swap(left, right);
        }
    }
}

/// The swaps that sort `length` items, which `compare` knows by their positions.
#[inline(never)]
fn sorting_swaps(
    length: usize,
    compare: &mut dyn FnMut(usize, usize) -> Ordering,
) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..length).all(|at| compare(at - 1, at).is_le()) {
        return swaps;
    }
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    // Each cycle of the permutation is followed once. A position is done when it is its own source.
    for start in 0..length {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            swaps.push((at, source));
            at = source;
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::Sort;

    #[test]
    fn every_short_list_is_sorted_stably() {
        for digits in 0..4_usize.pow(6) {
            let mut items: Vec<_> = (0..6).map(|at| ((digits >> (2 * at)) & 3, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|it| it.0);
            items.order_by_key(|it| it.0);
            assert_eq!(items, expected);
        }
    }
}
