//! How far a call has got, in a log of nested calls.

use crate::picture::NodeOutcome;

#[derive(Default)]
pub(super) struct Progress {
    /// The log's number for the call that made this one.
    pub(super) caller: Option<usize>,
    /// The times of the call and of the latest port at which it was left.
    pub(super) entered: usize,
    pub(super) left: Option<usize>,
    pub(super) exits: usize,
    is_closed: bool,
    /// The exception that is passing through the call. Only the innermost call has its words.
    exception: Option<Option<String>>,
}

impl Progress {
    pub(super) fn new(caller: Option<usize>, time: usize) -> Progress {
        Progress {
            caller,
            entered: time,
            ..Progress::default()
        }
    }

    pub(super) fn exit(&mut self, time: usize) {
        (self.left, self.exits) = (Some(time), self.exits + 1);
    }

    pub(super) fn close(&mut self, time: usize) {
        self.is_closed = true;
        self.left.get_or_insert(time);
    }

    pub(super) fn outcome(&self) -> NodeOutcome {
        match self {
            Progress {
                exception: Some(_), ..
            } => NodeOutcome::Error,
            Progress { exits: 1.., .. } => NodeOutcome::Success,
            Progress {
                is_closed: true, ..
            } => NodeOutcome::Failure,
            _ => NodeOutcome::Unfinished,
        }
    }

    pub(super) fn note(&self) -> Option<String> {
        self.exception.clone().flatten()
    }
}

pub(super) trait NestedCalls {
    /// The progress of a call, unless the picture leaves it out.
    fn progress(&mut self, call: usize) -> Option<&mut Progress>;
}

/// Takes an exception to leave a call and all its callers, until [`recover`] shows that it was caught.
pub(super) fn raise(log: &mut dyn NestedCalls, mut call: Option<usize>, words: String) {
    let mut words = Some(words);
    while let Some(progress) = call.and_then(|it| log.progress(it)) {
        if progress.exception.replace(words.take()).is_some() {
            return;
        }
        call = progress.caller;
    }
}

/// Notes that a call is running, so that no exception has left it or its callers.
pub(super) fn recover(log: &mut dyn NestedCalls, mut call: Option<usize>) {
    while let Some(progress) = call.and_then(|it| log.progress(it))
        && progress.exception.take().is_some()
    {
        call = progress.caller;
    }
}
