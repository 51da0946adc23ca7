//! What can be known about a file without running any of it. Byte offsets go in and plain structs
//! come out; broken text is ordinary input.

mod assistance;
mod broken;
mod calls;
mod colouring;
mod conditions;
mod configuration;
mod diagnostic;
mod effects;
mod folding;
mod formatting;
mod fragment;
mod imports;
mod inspect;
mod lints;
mod loader;
mod navigation;
mod neighbours;
mod outline;
mod program;
mod records;
mod selection;
mod shelf;
mod sources;
mod store;
mod syntax_scopes;
mod terms;
mod test_units;
mod unify;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use assistance::{Block, Card, Home, Offer};
pub use colouring::{Colour, Origin};
pub use configuration::Configuration;
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use folding::FoldKind;
pub use formatting::format_file;
pub use inspect::{Definition, Goal, HeadMatch, Subject};
pub use navigation::{
    Calls, Navigator, Place, Routine, Symbol, SymbolKind, Usage, workspace_symbols,
};
pub use program::Query;
pub use sources::{Sources, is_prolog_file, read_source};
pub use store::Store;
pub use test_units::test_units_in;
pub use unify::Unifier;

use program::{File, Program, Resolution};
use sources::Inputs;
use terms::Key;

/// Byte offsets in a file.
pub type Span = std::ops::Range<usize>;

/// One file, seen together with the files that it loads.
pub struct Analysis {
    path: PathBuf,
    /// The one in which the file reads best: its own, unless another brings operators that it needs.
    program: Arc<Program>,
    /// The programs that load this file. They are looked for only when the file has a fault that
    /// they might explain.
    loaders: Vec<Arc<Program>>,
    diagnostics: Vec<Diagnostic>,
    configuration: Option<Configuration>,
    inputs: Inputs,
}

impl Analysis {
    /// Analyses `text` as the file at the normalized `path`.
    pub fn new(path: &Path, text: &str, sources: &Sources) -> Self {
        sources.pin(path, text);
        let (analysis, inputs) = sources.tracking(|sources| Self::of(path, sources));
        Self { inputs, ..analysis }
    }

    fn of(path: &Path, sources: &Sources) -> Self {
        let configuration = Configuration::of(path, sources);
        let diagnose = |program: &Program, path| {
            // An embedded library may do what a program may not.
            let file = program.file(path).filter(|_| !shelf::holds(path));
            let mut found = file.map_or_else(Vec::new, |file| lints::check(program, file));
            found.retain(|it| {
                !configuration
                    .as_ref()
                    .is_some_and(|project| project.ignores(it.code))
            });
            found
        };
        let own = sources.program(path);
        let mut diagnostics = diagnose(&own, path);
        let needs_context =
            !own.main_file().broken.is_empty() || diagnostics.iter().any(is_excusable);
        let loaders: Vec<_> = match needs_context {
            true => neighbours::loaders_of(path, sources).collect(),
            false => Vec::new(),
        };
        let faults = |program: &&Arc<Program>| program.file(path).map(|file| file.broken.len());
        let program = [&own].into_iter().chain(&loaders).min_by_key(faults);
        let program = Arc::clone(program.unwrap_or(&own));
        if !Arc::ptr_eq(&program, &own) {
            diagnostics = diagnose(&program, path);
        }
        // A file may leave predicates and operators to whoever loads it.
        for loader in loaders.iter().filter(|it| !Arc::ptr_eq(it, &program)) {
            if !diagnostics.iter().any(is_excusable) {
                break;
            }
            let in_context = diagnose(loader, path);
            let place = |diagnostic: &Diagnostic| diagnostic.span.start;
            diagnostics.retain(|own| {
                !is_excusable(own) || in_context.binary_search_by_key(&place(own), place).is_ok()
            });
        }
        Self {
            path: path.to_owned(),
            program,
            loaders,
            diagnostics,
            configuration,
            inputs: Inputs::default(),
        }
    }

    /// Whether analysing the file again would give the same.
    pub fn is_current(&self, sources: &Sources) -> bool {
        sources.still_has(&self.inputs)
    }

    /// The file, as it is read in the program that suits it best.
    pub fn view(&self) -> (&Program, &File) {
        let file = self.program.file(&self.path);
        (&self.program, file.expect("the program loads the file"))
    }

    /// What a call in this file would run, here or in a program that loads it.
    pub fn resolve(&self, module: &str, key: &Key) -> Resolution<'_> {
        let programs = [&self.program].into_iter().chain(&self.loaders);
        programs
            .map(|program| program.resolve(module, key))
            .find(|found| !matches!(found, Resolution::Unknown))
            .unwrap_or(Resolution::Unknown)
    }

    /// In source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Those of its fixes that are safe to offer, the likeliest first.
    pub fn fixes(&self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let proposed = diagnostic.fixes.iter().cloned();
        proposed
            .filter_map(|fix| lints::vetted(self.view().1, fix))
            .collect()
    }

    /// The fix that silences a diagnostic for its clause, unless that has to be mended to be read.
    pub fn silencing(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        let is_read = matches!(
            diagnostic.code,
            "missing-library" | "missing-file" | "redefines-builtin"
        );
        (diagnostic.severity == Severity::Warning || is_read)
            .then(|| lints::silencing(self.view().1, diagnostic))?
    }

    /// The `resolvent.toml` that holds for the file.
    pub fn configuration(&self) -> Option<&Configuration> {
        self.configuration.as_ref()
    }

    /// In source order.
    pub fn queries(&self) -> impl Iterator<Item = &Query> {
        self.view().1.queries()
    }

    /// The variable or goal at an offset.
    pub fn subject_at(&self, offset: usize) -> Option<Subject> {
        let (program, file) = self.view();
        inspect::subject_at(program, file, &self.loaders, offset)
    }
}

/// Whether a program that loads the file might show this to be no fault.
fn is_excusable(diagnostic: &Diagnostic) -> bool {
    !matches!(
        diagnostic.code,
        "singleton"
            | "missing-period"
            | "unbound-arithmetic"
            | "unevaluated-arithmetic"
            | "self-assignment"
            | "redefines-builtin"
            | "configuration"
    )
}
