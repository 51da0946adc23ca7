//! Blocks of compiled code, and how long they live.
//!
//! Invariant: every [`Address`] that the machine holds as a continuation, an alternative or an entry
//! points into a static routine, a predicate's stub, or a block in the [`CodeStore`]. The store lets go
//! of a block only when no predicate or clause owns it and no such address points into it.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::instruction::{Offset, Register, Slot};
use super::{Encoded, PredicateId};
use crate::source::Site;
use crate::term::{AtomMarks, Cell, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address(pub(crate) *const Encoded);

/// A term without variables, owned by the block that mentions it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground(pub(crate) *const Stored);

// SAFETY: only needed so that instructions can be statics, and no static holds a `Ground`.
unsafe impl Sync for Ground {}

impl Ground {
    pub(crate) fn of(term: &Rc<Stored>) -> Ground {
        Ground(Rc::as_ptr(term))
    }
}

mod routines {
    use crate::bytecode::{Encoded, Instruction as I, SafePoint};

    macro_rules! routines {
        ($($name:ident: $($instruction:expr),+;)*) => {$(
            pub(super) static $name: [Encoded; [$($instruction),+].len()] = [$(Encoded::plain($instruction)),+];
        )*};
    }

    routines! {
        FAIL: I::Fail;
        SUCCEEDED: I::Live { safe: SafePoint::NOTHING }, I::Stop { succeeded: true };
        EXHAUSTED: I::Stop { succeeded: false };
        RESUME: I::Live { safe: SafePoint::FIRST_SLOT }, I::Resume;
        NEXT_CLAUSE: I::NextClause;
        NEXT_INTEGER: I::NextInteger;
        // These three routines are identical. Their addresses tell the kinds of choice point apart.
        DISABLED: I::Discard, I::Fail;
        CATCH: I::Discard, I::Fail;
        CLEANUP: I::Discard, I::Fail;
    }
}

impl Address {
    pub(crate) const FAIL: Address = Address(routines::FAIL.as_ptr());
    pub(crate) const SUCCEEDED: Address = Address(routines::SUCCEEDED.as_ptr().wrapping_add(1));
    pub(crate) const EXHAUSTED: Address = Address(routines::EXHAUSTED.as_ptr());
    pub(crate) const RESUME: Address = Address(routines::RESUME.as_ptr().wrapping_add(1));
    pub(crate) const NEXT_CLAUSE: Address = Address(routines::NEXT_CLAUSE.as_ptr());
    pub(crate) const NEXT_INTEGER: Address = Address(routines::NEXT_INTEGER.as_ptr());
    pub(crate) const DISABLED: Address = Address(routines::DISABLED.as_ptr());
    pub(crate) const CATCH: Address = Address(routines::CATCH.as_ptr());
    pub(crate) const CLEANUP: Address = Address(routines::CLEANUP.as_ptr());

    #[inline(always)]
    pub(crate) fn offset(self, instructions: isize) -> Address {
        Address(self.0.wrapping_offset(instructions))
    }

    /// Where the jump of an encoded instruction leads.
    #[inline(always)]
    pub(crate) fn after_jump(self, bytes: Offset) -> Address {
        Address(self.0.wrapping_byte_offset(bytes as isize))
    }

    #[inline(always)]
    pub(crate) fn to_cell(self) -> Cell {
        Cell(self.0.expose_provenance() as u64)
    }

    #[inline(always)]
    pub(crate) fn from_cell(cell: Cell) -> Address {
        Address(std::ptr::with_exposed_provenance(cell.0 as usize))
    }

    /// What is live at this instruction, which can be interrupted or is followed by a continuation.
    pub(crate) fn safe_point(self) -> SafePoint {
        // SAFETY: the invariant of this module; a continuation is never the first of its block.
        unsafe { *self.0 }
            .in_bytes()
            .safe_point()
            .unwrap_or(SafePoint::NOTHING)
    }
}

/// The number of a [`Liveness`] in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SafePoint(u32);

impl SafePoint {
    const NOTHING: SafePoint = SafePoint(0);
    const FIRST_SLOT: SafePoint = SafePoint(1);
}

/// The registers and slots that hold terms which are still needed.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Liveness {
    pub(crate) registers: Vec<Register>,
    /// The live slots, or `None` if the clause has no frame here.
    pub(crate) slots: Option<Vec<Slot>>,
}

pub(crate) struct Code {
    pub(crate) owner: PredicateId,
    pub(crate) instructions: Box<[Encoded]>,
    pub(crate) ground_terms: Vec<Rc<Stored>>,
    /// The source goals, each with the position of its first instruction.
    pub(crate) sites: Vec<(usize, Site)>,
    /// The names of the arithmetic built-ins, each with the position of its first instruction.
    pub(crate) arithmetic_goals: Vec<(usize, &'static str)>,
    /// The size in words of the largest frame that the block makes.
    pub(crate) largest_frame: usize,
}

impl Code {
    pub(crate) fn start(&self) -> Address {
        Address(self.instructions.as_ptr())
    }
}

pub(crate) struct CodeStore {
    blocks: BTreeMap<usize, Rc<Code>>,
    liveness: Vec<Liveness>,
    safe_points: FxHashMap<Liveness, SafePoint>,
}

impl CodeStore {
    pub(crate) fn new() -> Self {
        let mut store = CodeStore {
            blocks: BTreeMap::new(),
            liveness: Vec::new(),
            safe_points: FxHashMap::default(),
        };
        store.safe_point(Liveness::default());
        store.safe_point(Liveness {
            registers: Vec::new(),
            slots: Some(vec![0]),
        });
        store
    }

    pub(crate) fn safe_point(&mut self, liveness: Liveness) -> SafePoint {
        *self
            .safe_points
            .entry(liveness)
            .or_insert_with_key(|liveness| {
                self.liveness.push(liveness.clone());
                SafePoint(self.liveness.len() as u32 - 1)
            })
    }

    pub(crate) fn liveness(&self, point: SafePoint) -> &Liveness {
        &self.liveness[point.0 as usize]
    }

    pub(crate) fn add(&mut self, code: Code) -> Rc<Code> {
        let code = Rc::new(code);
        self.blocks.insert(code.start().0.addr(), Rc::clone(&code));
        code
    }

    pub(crate) fn len(&self) -> usize {
        self.blocks.len()
    }

    /// The block that an address is in, and its position there. Any address may be asked about.
    pub(crate) fn block_at(&self, address: Address) -> Option<(&Rc<Code>, usize)> {
        let (start, code) = self.blocks.range(..=address.0.addr()).next_back()?;
        let position = (address.0.addr() - start) / size_of::<Encoded>();
        (position < code.instructions.len()).then_some((code, position))
    }

    /// The goal in the user's text that an instruction belongs to.
    pub(crate) fn site(&self, address: Address) -> Option<Site> {
        let (code, position) = self.block_at(address)?;
        let following = code.sites.partition_point(|&(first, _)| first <= position);
        Some(code.sites[following.checked_sub(1)?].1)
    }

    /// The name of the arithmetic built-in that an instruction belongs to.
    pub(crate) fn arithmetic_goal(&self, address: Address) -> Option<&'static str> {
        let (code, position) = self.block_at(address)?;
        let goals = &code.arithmetic_goals;
        let following = goals.partition_point(|&(first, _)| first <= position);
        Some(goals[following.checked_sub(1)?].1)
    }

    /// The predicate that an instruction belongs to.
    pub(crate) fn owner(&self, address: Address) -> Option<PredicateId> {
        self.block_at(address).map(|(code, _)| code.owner)
    }

    /// Frees the blocks that have no owner, unless one of `words` could be an address in them.
    pub(crate) fn reclaim(&mut self, words: impl Iterator<Item = Cell>) {
        let is_orphan = |it: &(&usize, &Rc<Code>)| Rc::strong_count(it.1) == 1;
        let span =
            |(&start, code): (&usize, &Rc<Code>)| (start, start + size_of_val(&*code.instructions));
        let orphans: Vec<(usize, usize)> = self.blocks.iter().filter(is_orphan).map(span).collect();
        let mut is_used = vec![false; orphans.len()];
        for word in words {
            let address = word.0 as usize;
            let following = orphans.partition_point(|&(start, _)| start <= address);
            if let Some(at) = following.checked_sub(1) {
                is_used[at] |= address <= orphans[at].1;
            }
        }
        for ((start, _), _) in orphans.iter().zip(is_used).filter(|it| !it.1) {
            self.blocks.remove(start);
        }
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        for code in self.blocks.values() {
            code.instructions
                .iter()
                .filter_map(|it| it.in_bytes().constant())
                .for_each(|cell| marks.cells(&[cell]));
            code.ground_terms
                .iter()
                .for_each(|term| marks.cells(term.cells()));
        }
    }
}
