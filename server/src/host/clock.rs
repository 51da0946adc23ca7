//! The clocks of the operating system.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use cpu_time::ProcessTime;
use resolvent_core::Clock;

struct OsClock {
    origin: Instant,
}

/// The process has one clock, so that all its monotonic times can be compared.
pub fn clock() -> Arc<dyn Clock> {
    static CLOCK: LazyLock<Arc<dyn Clock>> = LazyLock::new(|| {
        let origin = Instant::now();
        Arc::new(OsClock { origin })
    });
    Arc::clone(&CLOCK)
}

impl Clock for OsClock {
    fn wall_time(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn monotonic_time(&self) -> Duration {
        self.origin.elapsed()
    }

    fn processor_time(&self) -> Duration {
        ProcessTime::now().as_duration()
    }

    fn sleep(&self, duration: Duration) {
        thread::sleep(duration);
    }
}
