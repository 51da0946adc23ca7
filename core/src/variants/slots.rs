//! The numbers of a set's terms, by hash.
//!
//! A large set is far larger than the processor's cache. This table has one array, where a general one has two, so
//! a search waits for memory once. It is in the order of the hashes, so growing it reads and writes in sequence.

use super::VariantId;

/// Each slot has a hash above a number plus one, or is 0. Collisions go to the next free slot.
#[derive(Default)]
pub(super) struct Slots(Vec<u64>);

const MIN_SLOTS: usize = 4;

fn slot_of(hash: u32, id: VariantId) -> u64 {
    u64::from(hash) << 32 | u64::from(id + 1)
}

impl Slots {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Where the search for a slot's hash begins.
    #[inline(always)]
    fn home(&self, slot: u64) -> usize {
        (((slot >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.0.len() - 1)
    }

    /// Gives the number with this hash that `is_it` accepts, or else adds the next, which is `count`.
    #[inline(always)]
    pub(super) fn find_or_add(
        &mut self,
        hash: u32,
        count: VariantId,
        is_it: impl Fn(VariantId) -> bool,
    ) -> VariantId {
        if 5 * u64::from(count + 1) > 4 * self.0.len() as u64 {
            self.grow();
        }
        let new = slot_of(hash, count);
        let mut at = self.home(new);
        while self.0[at] != 0 {
            let id = self.0[at] as u32 - 1;
            if (self.0[at] >> 32) as u32 == hash && is_it(id) {
                return id;
            }
            at = self.after(at);
        }
        self.0[at] = new;
        count
    }

    #[cold]
    fn grow(&mut self) {
        let room = vec![0; (2 * self.0.len()).max(MIN_SLOTS)];
        for slot in std::mem::replace(&mut self.0, room) {
            if slot != 0 {
                let mut at = self.home(slot);
                while self.0[at] != 0 {
                    at = self.after(at);
                }
                self.0[at] = slot;
            }
        }
    }

    /// Removes a number that is there with this hash.
    pub(super) fn remove(&mut self, hash: u32, id: VariantId) {
        let mut gap = self.home(slot_of(hash, id));
        while self.0[gap] != slot_of(hash, id) {
            gap = self.after(gap);
        }
        // A later slot moves up if its search would otherwise end at the gap.
        let (mut at, mask) = (self.after(gap), self.0.len() - 1);
        while self.0[at] != 0 {
            if at.wrapping_sub(self.home(self.0[at])) & mask >= at.wrapping_sub(gap) & mask {
                (self.0[gap], gap) = (self.0[at], at);
            }
            at = self.after(at);
        }
        self.0[gap] = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_through_collisions_growth_and_removal() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut slots, mut keys) = (Slots::default(), Vec::<u32>::new());
        // Few hashes, and some at the very end, so that runs are long and wrap round.
        let hash_of = |key: u32| u32::MAX - (key % 23) * (u32::MAX / 23);
        for _ in 0..20_000 {
            if random.u8(..5) < 2
                && let Some(key) = keys.pop()
            {
                slots.remove(hash_of(key), keys.len() as VariantId);
                continue;
            }
            let key = random.u32(..300);
            let expected = keys.iter().position(|&it| it == key).unwrap_or(keys.len());
            let is_it = |id: VariantId| keys[id as usize] == key;
            let found = slots.find_or_add(hash_of(key), keys.len() as VariantId, is_it);
            assert_eq!(found as usize, expected);
            keys.extend((expected == keys.len()).then_some(key));
        }
    }
}
