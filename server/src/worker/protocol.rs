//! What the server and a worker say to each other: one JSON value a line, an [`Order`] inwards and a
//! [`Notice`] outwards.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use resolvent_core::{Role, ValueCount};
use resolvent_runner::Strategy;
use resolvent_runner::event::{self, Answer, Bindings, Ending, Event, Place};
use resolvent_runner::testing::{AnswerLimit, Case, Edit, Selection};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The worker of a session gets one for each query, and takes only the buffers and the task from
    /// those after the first.
    Start(Box<Job>),
    /// Go on from `Ending::Limit`.
    More(Demand),
    /// The reply to `Notice::NeedsInput`; `None` is the end of input.
    Input(Option<String>),
    /// End the query that is under way, and keep the session.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub file: PathBuf,
    pub buffers: Vec<(PathBuf, String)>,
    /// What may be read; `None` lifts the sandbox.
    pub sandbox: Option<Vec<PathBuf>>,
    pub library_folders: Vec<PathBuf>,
    pub memory_limit: Option<usize>,
    pub occurs_check: bool,
    /// Whether the worker stays for further queries, which see what this one changes.
    pub is_session: bool,
    /// Decides the random numbers of a query that the user asks, so that it can be replayed.
    pub seed: u64,
    pub task: Task,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Answers {
        question: Question,
        demand: Demand,
    },
    Picture {
        question: Question,
        wish: Wish,
        /// Past it, there is a picture of the run so far.
        time: Option<Duration>,
    },
    Replay(Box<Replay>),
    /// The first answers of each query, in silence and within `time` for each.
    Glimpses {
        questions: Vec<Question>,
        limit: usize,
        time: Duration,
    },
    /// See [`resolvent_runner::testing::Suite`].
    Tests {
        only: Selection,
        timeout: Duration,
        record: Option<AnswerLimit>,
    },
}

/// How many answers one request wants.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Demand {
    /// 0 is all.
    pub limit: usize,
    /// Whether one is enough once the query has read input, since the next may take more questions.
    pub pauses_dialogue: bool,
}

/// A picture of a past run.
#[derive(Serialize, Deserialize)]
pub struct Replay {
    /// The queries that came before it in its session.
    pub earlier: Vec<Step>,
    pub run: Step,
    pub wish: Wish,
    pub time: Option<Duration>,
}

/// A query as it was asked, and what came of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub question: Question,
    /// Present if it was drawn.
    pub wish: Option<Wish>,
    /// The replies to its requests for input.
    pub input: Vec<Option<String>>,
    /// The [`digest`] of each.
    pub answers: Vec<u64>,
    /// `None` while it runs, and if it was killed.
    pub ending: Option<Ending>,
    pub seconds: f64,
    /// Whether it is known to have changed no clause and no global variable.
    pub is_inert: bool,
}

impl Step {
    pub fn new(question: &Question, wish: Option<&Wish>) -> Self {
        Self {
            question: question.clone(),
            wish: wish.cloned(),
            input: Vec::new(),
            answers: Vec::new(),
            ending: None,
            seconds: 0.0,
            is_inert: false,
        }
    }

    pub fn was_interrupted(&self) -> bool {
        matches!(
            self.ending,
            None | Some(Ending::Cancelled | Ending::Timeout)
        )
    }
}

/// Stands for an answer, so that many can be remembered.
pub fn digest(answer: &Answer) -> u64 {
    let mut hasher = DefaultHasher::new();
    answer.goals().hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// Where the query stands, unless it was given as text.
    pub place: Option<Place>,
    pub strategy: Strategy,
}

/// What a picture is to show. See [`resolvent_core::Inquiry`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Wish {
    pub is_explanation: bool,
    /// The SLD tree even of a query that calls a search.
    pub sld: bool,
    pub answers: Option<usize>,
    pub nodes: Option<NonZeroUsize>,
    /// The answer to explain.
    pub answer: Option<NonZeroUsize>,
}

#[derive(Serialize, Deserialize)]
pub struct Drawing {
    pub picture: Value,
    pub outline: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub depth: usize,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    Event(Event),
    /// The proof of the answer that follows, the first since `Start` or `More`.
    Proof(Proof),
    /// The run read a file: a buffer, or from the disk where it had this time of change.
    Read {
        file: PathBuf,
        modified: Option<SystemTime>,
    },
    /// The run looked for a Prolog file that is not there.
    Missed(PathBuf),
    NeedsInput,
    /// The query before this one changed no clause and no global variable.
    PreviousWasInert,
    /// What came of the question with this index.
    Glimpse {
        index: usize,
        answers: Vec<Answer>,
        ending: Ending,
        caveats: Caveats,
    },
    /// With the outline as one text.
    Drawing(Drawing, String),
    Case(Box<Case>),
    Edits(Vec<Edit>),
}

/// Why a trial may not tell what a run would.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Caveats {
    /// It ended where the program asked for input.
    pub needs_input: bool,
    /// It has used random numbers or the clock.
    pub may_vary: bool,
    /// The sandbox has refused it something.
    pub was_refused: bool,
    pub has_load_error: bool,
}

/// See [`resolvent_core::Proof`].
#[derive(Serialize, Deserialize)]
pub struct Proof {
    pub uses: Vec<ClauseUse>,
    pub tried: Vec<TriedClause>,
}

#[derive(Serialize, Deserialize)]
pub struct ClauseUse {
    pub place: Place,
    pub role: Role,
    pub bindings: Bindings,
}

#[derive(Serialize, Deserialize)]
pub struct TriedClause {
    pub place: Place,
    pub counts: Vec<ValueCount>,
    pub has_gaps: bool,
}

impl From<resolvent_core::Proof> for Proof {
    fn from(proof: resolvent_core::Proof) -> Self {
        let uses = proof.uses.into_iter().map(|used| ClauseUse {
            place: used.location.into(),
            role: used.role,
            bindings: event::bindings(used.bindings),
        });
        let tried = proof.tried.into_iter().map(|clause| TriedClause {
            place: clause.location.into(),
            counts: clause.counts,
            has_gaps: clause.has_gaps,
        });
        Self {
            uses: uses.collect(),
            tried: tried.collect(),
        }
    }
}
