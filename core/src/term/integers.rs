//! Integers beyond a cell's range, read and made in place. A [`Number`](super::Number) would copy them twice.

use std::borrow::Cow;

use dashu_int::{UBig, Word};

use super::{BoxKind, Cell, Heap, Tag};

/// The number that 64-bit words spell, the lowest first. Under WebAssembly, dashu's own words are
/// half as wide.
#[inline]
pub(crate) fn magnitude_of(words: &[u64]) -> UBig {
    const { assert!(cfg!(target_endian = "little") || Word::BITS == 64) };
    UBig::from_words(bytemuck::cast_slice(words))
}

/// The 64-bit words of a magnitude, the lowest first.
#[inline]
pub(super) fn wide_words(words: &[Word]) -> Cow<'_, [u64]> {
    if let Ok(wide) = bytemuck::try_cast_slice(words) {
        return Cow::Borrowed(wide);
    }
    let mut wide = vec![0; size_of_val(words).div_ceil(size_of::<u64>())];
    bytemuck::cast_slice_mut(&mut wide)[..words.len()].copy_from_slice(words);
    Cow::Owned(wide)
}

/// The remainder of a long magnitude by a divisor of half a word. Each word is multiplied by the
/// remainder of its weight, so that no step has to wait for a division.
pub(super) fn folded_remainder(words: &[u64], divisor: u64) -> Option<u64> {
    const FEWEST_WORDS: usize = 4;
    if words.len() < FEWEST_WORDS || !(1..1 << 32).contains(&divisor) {
        return None;
    }
    let base = divisor.wrapping_neg() % divisor;
    let mut weights = [1, base, 0, 0, 0, 0];
    for at in 2..weights.len() {
        weights[at] = weights[at / 2] * weights[at.div_ceil(2)] % divisor;
    }
    let weighted = |words: &[u64]| -> u128 {
        let product = |(&word, weight)| u128::from(word) * u128::from(weight);
        words.iter().zip(weights).map(product).sum()
    };
    let (blocks, highest) = words.as_chunks();
    let sum = blocks
        .iter()
        .rfold(weighted(highest), |higher, &[a, b, c, d]| {
            weighted(&[a, b, c, d, higher as u64, (higher >> 64) as u64])
        });
    Some(((sum >> 64) as u64 % divisor * base + sum as u64 % divisor) % divisor)
}

impl Heap {
    /// The value of a dereferenced integer, if it fits.
    #[inline]
    pub(crate) fn as_wide_integer(&self, cell: Cell) -> Option<i128> {
        if !cell.is(Tag::Boxed) {
            return cell.as_integer().map(i128::from);
        }
        let (header, low, high) = match *self.box_cells(cell) {
            [header, low] => (header, low.0, 0),
            [header, low, high] => (header, low.0, high.0),
            _ => return None,
        };
        let magnitude = i128::try_from(u128::from(high) << 64 | u128::from(low)).ok()?;
        match header.box_kind() {
            BoxKind::PositiveBig => Some(magnitude),
            BoxKind::NegativeBig => Some(-magnitude),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn wide_integer(&mut self, value: i128) -> Cell {
        if let Some(small) = i64::try_from(value).ok().and_then(Cell::try_integer) {
            return small;
        }
        let kind = if value < 0 {
            BoxKind::NegativeBig
        } else {
            BoxKind::PositiveBig
        };
        let magnitude = value.unsigned_abs();
        match [magnitude as u64, (magnitude >> 64) as u64] {
            [low, 0] => self.boxed(kind, &[low]),
            words => self.boxed(kind, &words),
        }
    }

    /// A dereferenced long integer modulo a positive small one; `None` for any other terms.
    pub(crate) fn big_modulo(&self, left: Cell, right: Cell) -> Option<Cell> {
        let divisor = u64::try_from(right.as_integer()?).ok()?;
        let kind = left
            .is(Tag::Boxed)
            .then(|| self.cells[left.index()].box_kind())?;
        let remainder = || folded_remainder(self.box_words(left), divisor);
        Some(Cell::integer(match kind {
            BoxKind::PositiveBig => remainder()?,
            BoxKind::NegativeBig => (divisor - remainder()?) % divisor,
            _ => return None,
        } as i64))
    }

    /// The sum of two dereferenced big integers of one sign; `None` for any other terms.
    pub(crate) fn big_sum(&mut self, left: Cell, right: Cell) -> Option<Cell> {
        let header = |cell: Cell| cell.is(Tag::Boxed).then(|| self.cells[cell.index()]);
        let headers = [header(left)?, header(right)?];
        let kind = headers[0].box_kind();
        if kind != headers[1].box_kind()
            || !matches!(kind, BoxKind::PositiveBig | BoxKind::NegativeBig)
        {
            return None;
        }
        let words = |cell: Cell| cell.index() + 1..cell.index() + self.box_cells(cell).len();
        let mut operands = [words(left), words(right)];
        if operands[0].len() > operands[1].len() {
            operands.reverse();
        }
        let [shorter, longer] = operands;

        let start = self.len();
        self.cells.extend_from_within(longer.start - 1..longer.end);
        let (older, sum) = self.cells.split_at_mut(start + 1);
        if add_to(sum, &older[shorter]) {
            self.cells.push(Cell(1));
            self.cells[start] = Cell::box_header(kind, longer.len() + 1);
        }
        Some(Cell::pointer(Tag::Boxed, start))
    }
}

/// Adds `addend` to `sum`, which is at least as long, and says whether a carry is left over.
fn add_to(sum: &mut [Cell], addend: &[Cell]) -> bool {
    // Within a block the carry stays in the processor's flag.
    const BLOCK: usize = 8;
    let add = |sum: &mut [Cell], addend: &[Cell], mut carry| {
        for (word, other) in sum.iter_mut().zip(addend) {
            (word.0, carry) = word.0.carrying_add(other.0, carry);
        }
        carry
    };
    let (low, high) = sum.split_at_mut(addend.len());
    let ((blocks, rest), (others, other_rest)) =
        (low.as_chunks_mut::<BLOCK>(), addend.as_chunks::<BLOCK>());
    let pairs = blocks.iter_mut().zip(others);
    let carry = pairs.fold(false, |carry, (block, other)| add(block, other, carry));
    let carries_on = |word: &mut Cell| {
        word.0 = word.0.wrapping_add(1);
        word.0 == 0
    };
    add(rest, other_rest, carry) && high.iter_mut().all(carries_on)
}

/// A number that is not negative, as a count. A cast would wrap it where addresses have 32 bits.
#[inline(always)]
pub(crate) fn clamped_count(value: i64) -> usize {
    value.min(isize::MAX as i64) as usize
}

#[test]
fn a_folded_remainder_is_the_true_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 4..16 {
        let mixed = Vec::from_iter((0..length).map(|_| random.u64(..)));
        for words in [mixed, vec![u64::MAX; length]] {
            for divisor in [
                1,
                2,
                3,
                1_000_003,
                1 << 31,
                random.u64(1..1 << 32),
                (1 << 32) - 1,
            ] {
                let expected = magnitude_of(&words) % divisor;
                assert_eq!(folded_remainder(&words, divisor), Some(expected));
            }
        }
    }
}
