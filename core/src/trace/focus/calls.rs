//! The record of the nested calls of chosen predicates.

use super::HIDDEN;
use super::progress::{NestedCalls, Progress, recover};
use crate::picture::{Call, Drawing, NodeOutcome};
use crate::subsystems::Machine;
use crate::term::Cell;
use crate::words::{counted_with_commas, thousands};

/// This many results of one call are kept.
const RESULTS_LISTED: usize = 10;

pub(super) struct CallLog {
    pub(super) is_full: bool,
    limit: usize,
    clock: usize,
    calls: Vec<Entry>,
}

struct Entry {
    progress: Progress,
    goal: String,
    results: Vec<String>,
}

impl NestedCalls for CallLog {
    fn progress(&mut self, call: usize) -> Option<&mut Progress> {
        self.calls.get_mut(call).map(|it| &mut it.progress)
    }
}

impl CallLog {
    pub(super) fn new(limit: usize) -> CallLog {
        CallLog {
            is_full: false,
            limit,
            clock: 0,
            calls: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// Gives the number of the call, and the context inside it.
    pub(super) fn call(
        &mut self,
        m: &mut Machine,
        goal: Cell,
        outer: Option<usize>,
    ) -> (Option<usize>, Option<usize>) {
        recover(self, outer);
        if self.calls.len() == self.limit {
            // Without boxes, a long recursion runs in constant space again.
            self.is_full = true;
            m.watch_only(&[]);
            return (None, outer.or(Some(HIDDEN)));
        }
        self.calls.push(Entry {
            progress: Progress::new(outer, self.clock),
            goal: m.state_text(goal),
            results: Vec::new(),
        });
        self.clock += 1;
        (Some(self.calls.len() - 1), Some(self.calls.len() - 1))
    }

    pub(super) fn exit(&mut self, m: &Machine, call: usize, goal: Cell) {
        recover(self, Some(call));
        let entry = &mut self.calls[call];
        entry.progress.exit(self.clock);
        self.clock += 1;
        if entry.results.len() < RESULTS_LISTED {
            entry.results.push(m.state_text(goal));
        }
    }

    pub(super) fn close(&mut self, call: usize) {
        recover(self, Some(call));
        self.calls[call].progress.close(self.clock);
        self.clock += 1;
    }

    pub(super) fn drawing(self) -> (Drawing, String, Vec<String>) {
        let mut nodes = Vec::new();
        for Entry {
            progress,
            goal,
            results,
        } in self.calls
        {
            nodes.push(Call {
                id: nodes.len(),
                parent: progress.caller,
                goal,
                more_results: Some(progress.exits - results.len()).filter(|&more| more > 0),
                results,
                outcome: progress.outcome(),
                note: progress.note(),
                entered: progress.entered,
                left: progress.left,
            });
        }
        let mut summary = counted_with_commas(nodes.len(), "call");
        for (outcome, words) in [
            (NodeOutcome::Success, "succeeded"),
            (NodeOutcome::Failure, "failed"),
            (NodeOutcome::Error, "left by an exception"),
            (NodeOutcome::Unfinished, "unfinished"),
        ] {
            let count = nodes.iter().filter(|it| it.outcome == outcome).count();
            if count > 0 {
                summary += &format!(", {} {words}", thousands(count));
            }
        }
        let limit = thousands(self.limit);
        let gap =
            (self.is_full).then(|| format!("The node limit ({limit}) left the later calls out."));
        (Drawing::Calls { nodes }, summary, Vec::from_iter(gap))
    }
}
