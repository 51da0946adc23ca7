//! Checks, in debug builds, that a block keeps the promises on which the unchecked inner loop relies.
//!
//! It follows every path through the block, and assumes the worst at each safe point: that an interrupt
//! has spoilt all that is not named as live. So it finds a fault whether or not a test happens to collect there.

mod effects;
mod state;
#[cfg(test)]
mod tests;

use super::{CodeStore, Instruction as I, NO_KEY, Offset, PredicateId, first_case};
use state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    LeavesBlock,
    Loops,
    RunsData,
    /// The instructions that this one reads or skips are not the ones that it expects.
    WrongFollowers,
    NoSuchRegister,
    UnsetRegister,
    /// A register is overwritten that the next clause or branch needs, and that has not been saved.
    SpoilsAlternative,
    WrongFrame,
    NoSuchSlot,
    UnsetSlot,
    /// A compound term gets more or fewer arguments than it has.
    WrongArguments,
    ExceedsHeapMargin,
}

type Verdict<T = ()> = Result<T, Fault>;

fn require(holds: bool, fault: Fault) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

pub(crate) struct Verifier<'a> {
    pub(crate) code: &'a [I],
    pub(crate) store: &'a CodeStore,
    pub(crate) arity_of: &'a dyn Fn(PredicateId) -> usize,
}

impl Verifier<'_> {
    /// Gives the first fault of a block that is entered with `arity` arguments, and its position.
    pub(crate) fn verify(&self, arity: usize) -> Result<(), (usize, Fault)> {
        let (successors, mut ways_in) = self.graph()?;
        let mut states = vec![None; self.code.len()];
        states[0] = Some(State::at_entry(arity));
        // An instruction is ready once all ways into it are known, which in a loop never happens.
        let mut ready = Vec::from_iter((ways_in[0] == 0).then_some(0));
        while let Some(at) = ready.pop() {
            let mut state = states[at].take();
            if let Some(state) = &mut state {
                self.apply(at, state).map_err(|fault| (at, fault))?;
            }
            for &next in &successors[at] {
                // Failure discards the state, so the ways to it need not agree.
                if let Some(state) = &state
                    && !matches!(self.code[next], I::Fail)
                {
                    let passed = self.along_edge(at, next, state.clone());
                    let joined = passed.and_then(|passed| passed.join(states[next].take()));
                    states[next] = Some(joined.map_err(|fault| (at, fault))?);
                }
                ways_in[next] -= 1;
                ready.extend((ways_in[next] == 0).then_some(next));
            }
        }
        let in_loop = ways_in.iter().position(|&ways| ways > 0);
        in_loop.map_or(Ok(()), |at| Err((at, Fault::Loops)))
    }

    /// The successors of each instruction that can be reached, and the number of ways into it.
    #[expect(clippy::type_complexity, reason = "it has one caller")]
    fn graph(&self) -> Result<(Vec<Vec<usize>>, Vec<usize>), (usize, Fault)> {
        let mut successors = vec![Vec::new(); self.code.len()];
        let (mut ways_in, mut pending) = (vec![0; self.code.len()], vec![0]);
        while let Some(at) = pending.pop() {
            for offset in self.jumps(at).map_err(|fault| (at, fault))? {
                let next = at.wrapping_add_signed(offset as isize);
                *ways_in.get_mut(next).ok_or((at, Fault::LeavesBlock))? += 1;
                pending.extend((ways_in[next] == 1 && next != 0).then_some(next));
                successors[at].push(next);
            }
        }
        Ok((successors, ways_in))
    }

    /// Where control may go from an instruction. A switch goes to its cases, and they go on.
    fn jumps(&self, at: usize) -> Verdict<Vec<Offset>> {
        let mut instruction = self.code[at];
        let mut jumps = Vec::new();
        instruction.for_each_jump(|to| jumps.push(*to));
        let followers = &self.code[at + 1..];
        let keys = Vec::from_iter(followers.iter().map_while(|it| match *it {
            I::Case { key, .. } if is_switch(instruction) => Some(key),
            _ => None,
        }));
        let cases = (1..).zip(&keys).filter(|it| *it.1 != NO_KEY);
        let cases = cases.map(|(ahead, _)| ahead);
        match (instruction, followers) {
            (I::SwitchKey { .. }, _) if keys.last() == Some(&NO_KEY) && keys.len() % 2 == 0 => {
                jumps.extend(cases)
            }
            (I::SwitchHash { bits, .. }, _)
                if keys.len() == 1 << bits && keys.contains(&NO_KEY) =>
            {
                for &key in keys.iter().filter(|&&key| key != NO_KEY) {
                    let mut probes = keys.iter().cycle().skip(first_case(key, bits));
                    let found = probes.find(|&&other| other == key || other == NO_KEY);
                    require(found == Some(&key), Fault::WrongFollowers)?;
                }
                jumps.extend(cases)
            }
            (I::SwitchOrder { .. }, _) if keys.len() == 3 => jumps.extend([1, 2, 3]),
            (I::SwitchListVariables { .. }, [I::GetListVariables { .. }, ..]) => jumps.push(2),
            // Each of these may do the work of some of its followers, and then leaves the same state as they.
            (
                I::TryArg { .. } | I::TryCompare { .. } | I::TryFunctor { .. },
                [I::Builtin { .. }, ..],
            )
            | (I::PutArg { .. }, [I::TryArg { .. }, ..])
            | (I::PutOrder { .. }, [I::TryCompare { .. }, ..]) => jumps.push(1),
            (I::UnifyValue2([_, b]), [next, ..]) if first_value(next) == Some(b) => jumps.push(1),
            (I::UnifyValue3([_, b, c]), [next, last, ..])
                if [next, last].map(first_value) == [Some(b), Some(c)] =>
            {
                jumps.push(1)
            }
            (
                I::SwitchKey { .. }
                | I::SwitchHash { .. }
                | I::SwitchOrder { .. }
                | I::SwitchListVariables { .. }
                | I::TryArg { .. }
                | I::TryCompare { .. }
                | I::TryFunctor { .. }
                | I::PutArg { .. }
                | I::PutOrder { .. }
                | I::UnifyValue2(_)
                | I::UnifyValue3(_),
                _,
            ) => return Err(Fault::WrongFollowers),
            (I::TestUnifiable { .. }, _) => jumps.extend([1, 2]),
            (
                I::Jump { .. }
                | I::Case { .. }
                | I::Trust { .. }
                | I::Execute { .. }
                | I::DeallocateExecute { .. }
                | I::ExecuteGoal { .. }
                | I::Proceed
                | I::DeallocateProceed
                | I::Fail,
                _,
            ) => {}
            _ => jumps.push(1),
        }
        Ok(jumps)
    }
}

fn is_switch(instruction: I) -> bool {
    matches!(
        instruction,
        I::SwitchKey { .. } | I::SwitchHash { .. } | I::SwitchOrder { .. }
    )
}

fn first_value(instruction: &I) -> Option<u16> {
    match *instruction {
        I::UnifyValue { from } | I::UnifyValue2([from, ..]) | I::UnifyValue3([from, ..]) => {
            Some(from)
        }
        _ => None,
    }
}
