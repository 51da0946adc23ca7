//! Collects instructions, fuses neighbours, and turns labels into offsets.

use std::rc::Rc;

use super::peephole;
use crate::bytecode::{Code, Encoded, Ground, Instruction, Offset, REGISTERS, Register};
use crate::program::PredicateId;
use crate::source::Site;
use crate::term::Stored;

/// A jump target, which stands in for the offset until the block is finished.
pub(super) type Label = Offset;

/// Registers that are never allocated, and so are free for a value that lasts one instruction or is
/// not needed at all.
pub(super) const SCRATCH: [Register; 2] = [REGISTERS as Register - 1, REGISTERS as Register - 2];

pub(super) struct Assembler {
    instructions: Vec<Instruction>,
    labels: Vec<usize>,
    /// Nothing may be fused with an instruction before this one, because a jump lands here.
    fence: usize,
    ground_terms: Vec<Rc<Stored>>,
    sites: Vec<(usize, Site)>,
    arithmetic_goals: Vec<(usize, &'static str)>,
    largest_frame: usize,
}

impl Assembler {
    /// Where to jump in order to backtrack.
    pub(super) const FAIL: Label = 0;

    pub(super) fn new() -> Self {
        Assembler {
            instructions: Vec::new(),
            labels: vec![0],
            fence: 0,
            ground_terms: Vec::new(),
            sites: Vec::new(),
            arithmetic_goals: Vec::new(),
            largest_frame: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.instructions.len()
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub(super) fn place(&mut self, label: Label) {
        self.fence = self.len();
        self.labels[label as usize] = self.fence;
    }

    pub(super) fn begin_goal(&mut self, site: Option<Site>) {
        self.sites
            .extend(site.map(|site| (self.instructions.len(), site)));
    }

    /// Marks the start of arithmetic for the built-in `name`, which its errors are to name.
    pub(super) fn begin_arithmetic(&mut self, name: &'static str) {
        self.arithmetic_goals.push((self.instructions.len(), name));
    }

    pub(super) fn ground(&mut self, term: &Rc<Stored>) -> Ground {
        self.ground_terms.push(Rc::clone(term));
        Ground::of(term)
    }

    pub(super) fn emit(&mut self, next: Instruction) {
        match fuse(&self.instructions[self.fence..], next) {
            Some((replaced, fused)) => {
                self.instructions.truncate(self.len() - replaced);
                self.instructions.push(fused);
            }
            None => self.instructions.push(next),
        }
    }

    /// Sets the size of each frame that is made from instruction `start` on.
    pub(super) fn size_frames(&mut self, start: usize, words: u16) {
        self.largest_frame = self.largest_frame.max(words.into());
        for instruction in &mut self.instructions[start..] {
            if let Instruction::Allocate { size } | Instruction::AllocateSave { size, .. } =
                instruction
            {
                *size = words;
            }
        }
    }

    /// Moves the arm that follows each `TestRecording` to the end of the block, and lets the test jump to it. In
    /// a long run that arm is seldom taken, and the rest of the clause then needs no jump.
    fn move_recording_aside(&mut self) {
        if !(self.instructions.iter()).any(|it| matches!(it, Instruction::TestRecording { .. })) {
            return;
        }
        let (mut is_aside, mut arms) = (vec![false; self.len()], Vec::new());
        for at in 0..self.len() {
            if let Instruction::TestRecording { clause, otherwise } = self.instructions[at] {
                is_aside[at + 1..self.labels[otherwise as usize]].fill(true);
                let site = self.sites[..self.sites.partition_point(|it| it.0 <= at)].last();
                arms.extend(site.map(|it| (at + 1, it.1)));
                let otherwise = self.label();
                self.labels[otherwise as usize] = at + 1;
                self.instructions[at] = Instruction::TestRecording { clause, otherwise };
            }
        }
        let old = std::mem::take(&mut self.instructions);
        let mut moved_to = vec![0; old.len() + 1];
        for aside in [false, true] {
            for at in (0..old.len()).filter(|&at| is_aside[at] == aside) {
                moved_to[at] = self.len();
                self.instructions.push(old[at]);
            }
        }
        moved_to[old.len()] = self.len();
        self.labels.iter_mut().for_each(|at| *at = moved_to[*at]);
        // An arm has no site and no arithmetic of its own, so these stay in order.
        self.sites.append(&mut arms);
        let sites = self.sites.iter_mut().map(|it| &mut it.0);
        for at in sites.chain(self.arithmetic_goals.iter_mut().map(|it| &mut it.0)) {
            *at = moved_to[*at];
        }
    }

    pub(super) fn finish(mut self, owner: PredicateId) -> Code {
        self.move_recording_aside();
        self.place(Assembler::FAIL);
        self.emit(Instruction::Fail);
        for (at, instruction) in self.instructions.iter_mut().enumerate() {
            instruction.for_each_jump(|label| {
                *label = self.labels[*label as usize] as Offset - at as Offset
            });
        }
        peephole::improve(&mut self.instructions);
        Code {
            instructions: Encoded::block(&self.instructions),
            ground_terms: self.ground_terms,
            sites: self.sites,
            arithmetic_goals: self.arithmetic_goals,
            owner,
            largest_frame: self.largest_frame,
        }
    }
}

/// One instruction that does the work of `next` and of the last few of `before`, with the number of
/// those that it replaces.
fn fuse(before: &[Instruction], next: Instruction) -> Option<(usize, Instruction)> {
    use Instruction as I;
    Some(match (before, next) {
        (&[.., I::GetList { register }, I::UnifyVariable(head)], I::UnifyVariable(tail)) => (
            2,
            I::GetListVariables {
                register,
                head,
                tail,
            },
        ),
        (&[.., I::GetList { register }, I::UnifyValue { from: head }], I::UnifyVariable(tail)) => (
            2,
            I::GetListValue {
                register,
                head,
                tail,
            },
        ),
        (
            &[
                ..,
                I::GetList { register },
                I::UnifyConstant { value: head },
            ],
            I::UnifyVariable(tail),
        ) => (
            2,
            I::GetListConstant {
                register,
                head,
                tail,
            },
        ),
        (
            &[
                ..,
                I::GetStructure { register, functor },
                I::UnifyVariable(first),
            ],
            I::UnifyVariable(second),
        ) if functor.arity() == 2 => (
            2,
            I::GetPairVariables {
                register,
                first,
                second,
                functor,
            },
        ),
        (&[.., I::UnifyVariable(a)], I::UnifyVariable(b)) => (1, I::UnifyVariable2([a, b])),
        (&[.., I::UnifyVariable2([a, b])], I::UnifyVariable(c)) => {
            (1, I::UnifyVariable3([a, b, c]))
        }
        (&[.., I::UnifyVoid { count }], I::UnifyVoid { count: more }) => (
            1,
            I::UnifyVoid {
                count: count + more,
            },
        ),
        (&[.., I::SetValue(a)], I::SetValue(b)) => (1, I::SetValue2([a, b])),
        (&[.., I::SetValue2([a, b])], I::SetValue(c)) => (1, I::SetValue3([a, b, c])),
        (&[.., I::Move(a)], I::Move(b)) => (1, I::Move2([a, b])),
        (&[.., I::Move2([a, b])], I::Move(c)) => (1, I::Move3([a, b, c])),
        (&[.., I::Load(a)], I::Load(b)) => (1, I::Load2([a, b])),
        (&[.., I::Load2([a, b])], I::Load(c)) => (1, I::Load3([a, b, c])),
        (&[.., I::Save(a)], I::Save(b)) => (1, I::Save2([a, b])),
        (&[.., I::Save2([a, b])], I::Save(c)) => (1, I::Save3([a, b, c])),
        // Saving the same value twice does no harm, so spare places repeat the last save.
        (&[.., I::Allocate { size }], I::Save(a)) => (
            1,
            I::AllocateSave {
                size,
                saves: [a; 3],
            },
        ),
        (
            &[
                ..,
                I::AllocateSave {
                    size,
                    saves: [a, b, c],
                },
            ],
            I::Save(next),
        ) if b.to == c.to => (
            1,
            I::AllocateSave {
                size,
                saves: [a, if a.to == b.to { next } else { b }, next],
            },
        ),
        (&[.., I::PutVariable { to }], I::Save(save)) if save.from == to => {
            (1, I::PutSavedVariable { to, slot: save.to })
        }
        (&[.., I::Deallocate], I::Execute { predicate }) => (1, I::DeallocateExecute { predicate }),
        (&[.., I::Deallocate], I::Proceed) => (1, I::DeallocateProceed),
        _ => return None,
    })
}
