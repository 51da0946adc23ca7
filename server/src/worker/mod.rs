//! The child process behind an editor run.

mod glimpses;
mod link;
mod pictures;
mod protocol;
mod suite;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use resolvent_core::Settings;

use crate::runner::event::{Done, Ending};
use crate::runner::{Client, Files, Outbox, Session, Strategy};
use link::{CappedReporter, Quota, Server, notify};
pub use protocol::{ClauseUse, Drawing, Job, Notice, Order, Proof, Question, Task, Wish};

/// The program of a job, yet to be loaded.
#[derive(Clone)]
struct Program {
    file: PathBuf,
    settings: Settings,
    files: Files,
}

impl Program {
    fn load(
        mut self,
        strategy: Strategy,
        client: impl Client + 'static,
        outbox: Outbox,
    ) -> Result<Session, Done> {
        self.settings.strategy = strategy.into();
        let mut session = Session::new(self.settings, self.files, Box::new(client), outbox, None);
        session.load(&[self.file])?;
        Ok(session)
    }
}

/// Serves one job over standard input and output.
pub fn serve() {
    let orders = Rc::new(link::listen());
    let Ok(Order::Start(job)) = orders.recv() else {
        return;
    };

    let mut settings = Settings::default();
    settings.memory_limit = job.memory_limit.unwrap_or(settings.memory_limit);
    settings.occurs_check = job.occurs_check;
    settings.library_folders = job.library_folders;
    let mut files = Files::default().with_buffers(job.buffers);
    if let Some(roots) = &job.sandbox {
        files = files.sandboxed(roots.iter().map(PathBuf::as_path));
    }
    let mut program = Program {
        file: job.file,
        settings,
        files,
    };
    match job.task {
        Task::Answers {
            question,
            limit,
            record_proofs,
        } => {
            program.settings.record_proofs = record_proofs;
            answer(program, question, limit, &orders);
        }
        Task::Picture {
            question,
            wish,
            time,
        } => pictures::draw(program, &question, &wish, Server::new(orders, time)),
        Task::Glimpses { questions, time } => glimpses::take(&program, &questions, time),
        Task::Tests {
            only,
            timeout,
            record,
        } => suite::run(program, only, timeout, record),
    }
}

fn answer(program: Program, question: Question, mut limit: usize, orders: &Rc<Receiver<Order>>) {
    let record_proofs = program.settings.record_proofs;
    let outbox = Outbox::new(Box::new(CappedReporter::default()));
    let server = Server::new(Rc::clone(orders), None);
    let Ok(mut session) = program.load(question.strategy, server, outbox) else {
        return;
    };
    let mut query = session.query(&question.text, question.place);
    loop {
        let (mut quota, mut owes_proof) = (Quota::default(), record_proofs);
        let done = query.take(limit, |answer, answers| {
            if std::mem::take(&mut owes_proof) {
                notify(&Notice::Proof(answers.proof().into()));
            }
            quota.spend(link::shorten(answer))
        });
        if !matches!(done.ending, Ending::Limit) {
            return;
        }
        let Ok(Order::More { limit: further }) = orders.recv() else {
            return;
        };
        limit = further;
    }
}
