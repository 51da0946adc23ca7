//! `cumulative/2`, by a timetable of what the tasks use at the times when they must be running.

use crate::fd::domain::{Domain, Interval};
use crate::fd::int::{Int, ONE, ZERO};
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step};
use crate::fd::variable::Var;

struct Task {
    start: Var,
    duration: Var,
    usage: Var,
    least_duration: Int,
    least_usage: Int,
    /// The compulsory part: the times at which the task runs wherever it starts.
    compulsory: Interval,
}

/// The periods over which the compulsory parts of the tasks use a constant amount other than zero,
/// each with that amount.
fn timetable(tasks: &[Task]) -> Vec<(Interval, Int)> {
    let mut changes = Vec::new();
    for task in tasks.iter().filter(|task| !task.compulsory.is_empty()) {
        changes.push((task.compulsory.low.clone(), task.least_usage.clone()));
        changes.push((&task.compulsory.high + ONE, -&task.least_usage));
    }
    changes.sort_unstable();
    let (mut periods, mut load) = (Vec::new(), ZERO);
    for pair in changes.windows(2) {
        let [(from, change), (until, _)] = [&pair[0], &pair[1]];
        load = load + change;
        if from < until && load > ZERO {
            periods.push((Interval::new(from.clone(), until - ONE), load.clone()));
        }
    }
    periods
}

impl Solver<'_> {
    pub(super) fn cumulative(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let arguments = propagator.arguments(heap);
        let task = |&operands: &[_; 3]| {
            let [start, duration, usage] = operands.map(Var::at);
            let least_duration = duration.least(heap);
            let compulsory = Interval::new(
                start.greatest(heap),
                start.least(heap) + &least_duration - ONE,
            );
            let least_usage = usage.least(heap);
            Task {
                start,
                duration,
                usage,
                least_duration,
                least_usage,
                compulsory,
            }
        };
        let tasks: Vec<_> = arguments[1..].as_chunks().0.iter().map(task).collect();
        let limit = Var::at(arguments[0]);
        let (capacity, periods) = (limit.greatest(heap), timetable(&tasks));
        self.charge(tasks.len() * periods.len());
        if let Some(peak) = periods.iter().map(|(_, load)| load).max() {
            self.at_least(limit, peak.clone())?;
        }
        for task in &tasks {
            self.fit(task, &periods, &capacity)?;
        }
        Ok(())
    }

    fn fit(&mut self, task: &Task, periods: &[(Interval, Int)], capacity: &Int) -> Step {
        let mut blocked = Vec::new();
        for (period, load) in periods {
            if task.compulsory.low <= period.low && period.high <= task.compulsory.high {
                self.at_most(task.usage, capacity - load + &task.least_usage)?;
            } else if load + &task.least_usage > *capacity {
                let earliest = &period.low - &task.least_duration + ONE;
                blocked.push(Interval::new(earliest, period.high.clone()));
                if task.compulsory.low <= period.high {
                    let room = &period.low - task.start.least(self.heap());
                    self.at_most(task.duration, room)?;
                }
            }
        }
        if blocked.is_empty() {
            return Ok(());
        }
        self.restrict(
            task.start,
            &blocked.into_iter().collect::<Domain>().complement(),
        )
    }
}
