//! The child process behind an editor run.

mod glimpses;
mod link;
mod pictures;
mod protocol;
mod queries;
mod replay;
mod suite;

use std::path::PathBuf;

use resolvent_core::Settings;
use resolvent_runner::event::Done;
use resolvent_runner::{Client, Environment, Outbox, Session, Strategy};

use crate::host;
use link::Server;
pub use protocol::{
    Caveats, Demand, Drawing, Job, Notice, Order, Proof, Question, Replay, Step, Task, Wish, digest,
};

/// The program of a job, yet to be loaded.
#[derive(Clone)]
struct Program {
    file: PathBuf,
    settings: Settings,
    environment: Environment,
    /// A trial has none, so that it can tell whether its answers are left to chance.
    seed: Option<u64>,
}

impl Program {
    fn load(
        mut self,
        strategy: Strategy,
        client: impl Client + 'static,
        outbox: Outbox,
    ) -> Result<Session, Done> {
        self.settings.strategy = strategy.into();
        let mut session = Session::new(self.settings, self.environment, Box::new(client), outbox);
        if let Some(seed) = self.seed {
            session.engine().seed_random(seed);
        }
        session.load(&[self.file])?;
        Ok(session)
    }
}

/// Serves one job over standard input and output, or all the jobs of a session.
pub fn serve() {
    let server = Server::connect();
    let Some(job) = server.next_job() else {
        return;
    };

    let mut settings = Settings::default();
    settings.memory_limit = job.memory_limit.unwrap_or(settings.memory_limit);
    settings.occurs_check = job.occurs_check;
    settings.library_folders = job.library_folders;
    let mut environment = host::environment();
    environment.set_buffers(job.buffers);
    if let Some(roots) = &job.sandbox {
        environment = environment.sandboxed(roots);
    }
    let program = Program {
        file: job.file,
        settings,
        environment,
        seed: (!matches!(job.task, Task::Glimpses { .. })).then_some(job.seed),
    };
    match job.task {
        Task::Answers { .. } | Task::Picture { .. } => {
            queries::serve(program, job.task, job.is_session, &server);
        }
        Task::Replay(replay) => replay::draw(program, &replay, &server),
        Task::Glimpses {
            questions,
            limit,
            time,
        } => glimpses::take(&program, &questions, limit, time),
        Task::Tests {
            only,
            timeout,
            record,
        } => suite::run(program, only, timeout, record),
    }
}
