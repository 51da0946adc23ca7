//! The simulated time of a [`MemoryHost`].

use std::sync::Mutex;
use std::time::Duration;

use super::{MemoryHost, lock};
use crate::host::Clock;

/// The computing time that stands for the work between two polls for an interruption.
const TICK: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct SimulatedClock {
    computed: Mutex<Duration>,
    slept: Mutex<Duration>,
}

impl SimulatedClock {
    pub(super) fn tick(&self) {
        *lock(&self.computed) += TICK;
    }
}

impl Clock for SimulatedClock {
    fn wall_time(&self) -> Duration {
        MemoryHost::START_TIME + self.monotonic_time()
    }

    fn monotonic_time(&self) -> Duration {
        self.processor_time() + *lock(&self.slept)
    }

    fn processor_time(&self) -> Duration {
        *lock(&self.computed)
    }

    fn sleep(&self, duration: Duration) {
        *lock(&self.slept) += duration;
    }
}
