//! The host and the clock under which experiments run. They discard output, and end an experiment
//! that asks for anything else of the world.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::host::{
    Change, Clock, Console, File, Host, Metadata, OpenOptions, Platform, ProcessRequest,
    RunningCommand, StartedProcess,
};
use crate::outcome::Interruption;

/// How long experiments may go on after the time limit of the run, as drawing may.
const OVERTIME: Duration = Duration::from_secs(3);

/// What the experimenter and its host share.
pub(super) struct Isolation {
    /// The real host, which is only asked whether the user wants to stop.
    pub(super) outer: RefCell<Option<Box<dyn Host>>>,
    pub(super) clock: Arc<IsolatedClock>,
    pub(super) platform: Platform,
    /// How often the machine may still poll before the experiment is ended. Unlike a limit on
    /// inferences, that cannot be caught.
    pub(super) polls_left: Cell<u64>,
    /// The processor time at which all experiments end.
    pub(super) deadline: Duration,
    /// The monotonic time at which the run's own time limit was seen to have passed.
    pub(super) late_since: Cell<Option<Duration>>,
    pub(super) is_over: Cell<bool>,
}

pub(super) struct IsolatedClock {
    pub(super) real: Arc<dyn Clock>,
    /// Whether the experiment has asked for something that it cannot have.
    pub(super) has_refused: AtomicBool,
}

pub(super) struct IsolatedHost(pub(super) Rc<Isolation>);

impl Isolation {
    /// Whether the time is up, or the user has asked to stop.
    pub(super) fn must_stop(&self) -> bool {
        let asked = (self.outer.borrow_mut().as_mut()).and_then(|host| host.interruption());
        if asked.is_some() && self.late_since.get().is_none() {
            self.late_since.set(Some(self.clock.monotonic_time()));
        }
        if asked == Some(Interruption::Cancelled)
            || self.clock.processor_time() > self.deadline
            || (self.late_since.get()).is_some_and(|start| self.clock.since(start) > OVERTIME)
        {
            self.is_over.set(true);
        }
        self.is_over.get()
    }
}

impl Clock for IsolatedClock {
    fn wall_time(&self) -> Duration {
        self.real.wall_time()
    }

    fn monotonic_time(&self) -> Duration {
        self.real.monotonic_time()
    }

    fn processor_time(&self) -> Duration {
        self.real.processor_time()
    }

    fn sleep(&self, _: Duration) {
        self.has_refused.store(true, Ordering::Relaxed);
    }
}

impl IsolatedHost {
    fn refuse<T>(&self) -> io::Result<T> {
        self.0.clock.has_refused.store(true, Ordering::Relaxed);
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

// The methods that are left out refuse by default. Those here also note it, since a program may
// catch the error and fail.
impl Host for IsolatedHost {
    fn clock(&self) -> Arc<dyn Clock> {
        self.0.clock.clone()
    }

    fn random_seed(&mut self) -> u64 {
        self.refuse().unwrap_or(0)
    }

    fn platform(&self) -> Platform {
        self.0.platform
    }

    fn write(&mut self, _: Console, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn interruption(&mut self) -> Option<Interruption> {
        let left = self.0.polls_left.get();
        self.0.polls_left.set(left.saturating_sub(1));
        let has_refused = self.0.clock.has_refused.load(Ordering::Relaxed);
        (left == 0 || has_refused || self.0.must_stop()).then_some(Interruption::Cancelled)
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.refuse()
    }

    fn identify_file(&mut self, _: &Path) -> io::Result<PathBuf> {
        self.refuse()
    }

    fn open_file(&mut self, _: &Path, _: OpenOptions) -> io::Result<Box<dyn File>> {
        self.refuse()
    }

    fn metadata(&mut self, _: &Path) -> io::Result<Metadata> {
        self.refuse()
    }

    fn list_folder(&mut self, _: &Path) -> io::Result<Vec<String>> {
        self.refuse()
    }

    fn variable(&mut self, _: &str) -> io::Result<Option<String>> {
        self.refuse()
    }

    fn change(&mut self, _: Change<'_>) -> io::Result<()> {
        self.refuse()
    }

    fn start_command(&mut self, _: &str) -> io::Result<Box<dyn RunningCommand>> {
        self.refuse()
    }

    fn start_process(&mut self, _: ProcessRequest<'_>) -> io::Result<StartedProcess> {
        self.refuse()
    }
}
