//! The kinds of diagnostic, for the reader, the engine and the analysis alike.
//!
//! Users write the names in comments and in `resolvent.toml`, so a name never changes.
//! `docs/diagnostics.md` describes each, and a test holds that page to this table.

use std::fmt;

/// How serious a diagnostic is. The most serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// A clause or directive is lost, or is not read as it was meant.
    Error,
    /// The text is probably a mistake.
    Warning,
    /// The text has no effect, and does no harm.
    Hint,
}

/// How a user can silence the diagnostics of a code. A run reports its errors all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silencing {
    /// By `resolvent.toml` or by a comment, which an editor offers to add.
    QuickFix,
    /// By `resolvent.toml` or by a comment. No editor offers the comment, because the fault has to
    /// be mended for the program to load as it was meant.
    ByHand,
    /// Only by `resolvent.toml`.
    ProjectOnly,
    /// Not at all, because the diagnostic is about a run or a command and not about the text.
    Never,
}

impl Silencing {
    /// Whether a comment at the clause silences the diagnostic.
    pub fn allows_comment(self) -> bool {
        matches!(self, Self::QuickFix | Self::ByHand)
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $severity:ident, $silencing:ident;)*) => {
        /// A kind of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that users see and write, such as `missing-period`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The severity of a diagnostic with this code, unless its reporter names another.
            pub const fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }

            /// How a user can silence a diagnostic with this code.
            pub const fn silencing(self) -> Silencing {
                match self {
                    $(Self::$variant => Silencing::$silencing,)*
                }
            }
        }
    };
}

codes! {
    /// The text cannot be read, and no other code says why.
    Syntax = "syntax", Error, ByHand;
    /// A clause does not end, or ends in a comma.
    MissingPeriod = "missing-period", Error, ByHand;
    /// A space parts a name from its arguments.
    SpaceBeforeParen = "space-before-paren", Error, ByHand;
    /// A quote or block comment is not closed.
    Unterminated = "unterminated", Error, ByHand;
    /// Typographic quotes stand for straight ones.
    SmartQuotes = "smart-quotes", Error, ByHand;
    /// An operator is spelled as in another language.
    OperatorSpelling = "operator-spelling", Error, ByHand;
    /// A variable stands for the name of a predicate.
    UppercasePredicate = "uppercase-predicate", Error, ByHand;
    /// A clause or declaration is for a protected predicate.
    RedefinesBuiltin = "redefines-builtin", Error, QuickFix;
    /// An operator needs an import, or an import names no library.
    MissingLibrary = "missing-library", Error, QuickFix;
    /// A file that is to be loaded does not exist.
    MissingFile = "missing-file", Error, QuickFix;
    /// A variable occurs once.
    Singleton = "singleton", Warning, QuickFix;
    /// The clauses of a predicate do not stand together.
    Discontiguous = "discontiguous", Warning, QuickFix;
    /// Nothing defines a predicate that is called or exported.
    Undefined = "undefined", Warning, QuickFix;
    /// A name is defined only with other numbers of arguments.
    WrongArity = "wrong-arity", Warning, QuickFix;
    /// A variable is evaluated before anything can have bound it.
    UnboundArithmetic = "unbound-arithmetic", Warning, QuickFix;
    /// A formula stays a term where a number is needed.
    UnevaluatedArithmetic = "unevaluated-arithmetic", Warning, QuickFix;
    /// A goal tries to give a variable a new value.
    SelfAssignment = "self-assignment", Warning, QuickFix;
    /// Arithmetic is given a term that is no number and no function.
    NotEvaluable = "not-evaluable", Warning, QuickFix;
    /// An argument is of a type that its predicate cannot work on.
    WrongType = "wrong-type", Warning, QuickFix;
    /// No clause of a predicate can match a call.
    NoMatchingClause = "no-matching-clause", Warning, QuickFix;
    /// A test runs before the goal that binds its variable.
    PrematureTest = "premature-test", Warning, QuickFix;
    /// A recursion counts past its base case when it is asked for another answer.
    EndlessRetry = "endless-retry", Warning, QuickFix;
    /// A list has a comma where a bar is meant, or the reverse.
    ListPattern = "list-pattern", Warning, QuickFix;
    /// A goal changes a predicate that has clauses and is not dynamic.
    ChangesStatic = "changes-static", Warning, QuickFix;
    /// A predicate that is declared `det` has a second answer, or none.
    Determinism = "determinism", Warning, QuickFix;
    /// A period is read as the dot of a dict, but cannot work as one.
    DictAccess = "dict-access", Warning, QuickFix;
    /// A predicate calls itself before it makes progress.
    LeftRecursion = "left-recursion", Warning, QuickFix;
    /// An earlier clause matches every call of this clause, and cuts.
    UnreachableClause = "unreachable-clause", Warning, QuickFix;
    /// A slip in its head makes a clause a predicate of its own.
    StrayClause = "stray-clause", Warning, QuickFix;
    /// A directive lacks its `:-`, or a grammar rule has `:-` for `-->`.
    WrongNeck = "wrong-neck", Warning, QuickFix;
    /// The directives and arguments of `format` do not agree.
    FormatArguments = "format-arguments", Warning, QuickFix;
    /// `not` is used as an operator.
    NonstandardOperator = "nonstandard-operator", Warning, QuickFix;
    /// A byte is not valid in the encoding of a file or stream.
    Encoding = "encoding", Warning, QuickFix;
    /// SWI-Prolog has a library or predicate, and the engine does not.
    Unsupported = "unsupported", Hint, QuickFix;
    /// A file is past a limit, and is not analysed.
    TooLarge = "too-large", Warning, QuickFix;
    /// `resolvent.toml` cannot be used, or a key or code is unknown.
    Configuration = "configuration", Error, ByHand;
    /// A directive raised an error, or a clause cannot be added.
    LoadError = "load-error", Error, ByHand;
    /// Two modules of the program export the same predicate.
    ImportConflict = "import-conflict", Error, ByHand;
    /// A directive or an initialization goal failed.
    DirectiveFailed = "directive-failed", Warning, QuickFix;
    /// An option list has a name that is no option.
    UnknownOption = "unknown-option", Warning, QuickFix;
    /// A clause replaces another file's predicate, or hides an imported one.
    Redefined = "redefined", Warning, QuickFix;
    /// A run reached its limit of time or memory within a recursion.
    RepeatingCalls = "repeating-calls", Warning, ProjectOnly;
    /// A run in an editor raised an error at a goal.
    RuntimeError = "runtime-error", Error, Never;
    /// The program itself printed a warning or an error.
    PrintMessage = "print-message", Warning, Never;
    /// A cleanup handler raised an error when the other answers of a query were given up.
    CleanupError = "cleanup-error", Warning, Never;
    /// A run in an editor wrote more than is shown.
    OutputLimit = "output-limit", Warning, Never;
    /// Tests could not be run.
    TestRun = "test-run", Error, Never;
    /// The answers of a run were not written into the buffer.
    NotRecorded = "not-recorded", Error, Never;
    /// A query waits for an earlier query of its session.
    SessionBusy = "session-busy", Hint, Never;
    /// A session keeps none of the changes of a query.
    SessionUnchanged = "session-unchanged", Hint, Never;
    /// A session has ended, and what its queries asserted is gone.
    SessionEnded = "session-ended", Warning, Never;
    /// The program of a session that had ended was loaded again.
    SessionReloaded = "session-reloaded", Warning, Never;
    /// An earlier query could not be repeated exactly for a picture of a past run.
    ReplayInexact = "replay-inexact", Warning, Never;
    /// The formatter left a clause that it can read as it was.
    Unformatted = "unformatted", Warning, Never;
    /// A fault in Resolvent kept a file from being analysed.
    InternalError = "internal-error", Warning, Never;
}

impl Code {
    /// The code that has this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
