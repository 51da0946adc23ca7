//! Follows a directive: conditional compilation, modules, operators, flags and loading.

use resolvent_core::library_exists;
use resolvent_core::rules::{
    Conditional, Declaration, FileSpec, Indicator, LOADING_PREDICATES, ListItem, LoadMode,
    SyntaxTerm, Term, Unknown, default_module_name, operator_declarations,
};
use resolvent_grammar::{Clause, Code, Node};

use super::computed_paths::Evaluation;
use super::conditions::evaluate;
use super::effects::{declare, note_effect, note_effects};
use super::library_offers::offer_of;
use super::loader::Loader;
use super::project::defines_aliases;
use super::reading::{Context, Reading};
use super::requests::Request;
use super::syntax_scopes::Scope;
use crate::model::diagnostic::Diagnostic;
use crate::model::program::USER;
use crate::model::swi;
use crate::model::terms::Key;

/// When a subterm of a directive runs. Any subterm is taken for a goal, since any might be called.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Timing {
    /// The subterm is one of the directive's own goals.
    Now,
    /// The subterm is within another goal, such as `catch/3`, which may run it at once.
    Perhaps,
    /// The subterm does not run before the file has ended.
    Later,
}

/// A subterm of a directive, without its module prefixes.
#[derive(Clone, Copy)]
struct Goal<'t> {
    term: SyntaxTerm<'t>,
    prefix: Option<SyntaxTerm<'t>>,
    timing: Timing,
}

impl Loader<'_> {
    /// Follows a directive. The spans of `tree` count from `base`.
    pub fn directive(&mut self, reading: &mut Reading, tree: &Clause<'_>, base: usize) {
        let root = SyntaxTerm::root(tree);
        if let Some(conditional) = Conditional::parse(root) {
            self.conditional(reading, conditional, tree, base);
        } else {
            let is_about_aliases = |node| matches!(tree.node(node), Node::Compound { name, .. } if defines_aliases(name));
            if !reading.is_skipping() {
                if tree.nodes().any(is_about_aliases) {
                    self.program.alias_files.insert(reading.context.file);
                }
                let only_links = (root.argument(0).functor()).is_some_and(|(name, _)| {
                    name == "module" || LOADING_PREDICATES.contains(&name)
                });
                if !self.program.alias_files.is_empty() && !only_links {
                    (self.evaluation(&reading.context))
                        .aliases(root.argument(0), &reading.context.scope.module);
                }
            }
            let mut pending = vec![(None, root.argument(0), Timing::Now)];
            while let Some((outer, term, timing)) = pending.pop() {
                let (prefix, term) = term.strip_module(outer);
                let Some((name, arity)) = term.functor() else {
                    continue;
                };
                let inner = match (name, arity) {
                    (",", 2) => timing,
                    _ if self.goal(
                        reading,
                        Goal {
                            term,
                            prefix,
                            timing,
                        },
                        base,
                    ) =>
                    {
                        continue;
                    }
                    ("initialization" | "assert" | "asserta" | "assertz", _) => Timing::Later,
                    _ => timing.max(Timing::Perhaps),
                };
                pending.extend(
                    (0..arity)
                        .rev()
                        .map(|at| (prefix, term.argument(at), inner)),
                );
            }
        }
        if !reading.is_skipping() {
            reading.syntax = self.scopes.table(&reading.context.scope, &self.program);
        }
    }

    /// An evaluation of a directive, under the aliases that have been defined before it.
    fn evaluation(&mut self, context: &Context) -> Evaluation<'_> {
        self.follow_alias_clauses();
        Evaluation::new(
            &self.program,
            self.sources,
            &mut self.search_paths,
            context.file,
        )
    }

    /// The requests of a goal whose file is a variable, with the values that its directive gives that.
    fn with_computed_files(
        &mut self,
        requests: Vec<Request>,
        goal: SyntaxTerm<'_>,
        context: &Context,
    ) -> Vec<Request> {
        let [request @ Request { spec: None, .. }] = &requests[..] else {
            return requests;
        };
        let mut computed = Vec::new();
        let directive = SyntaxTerm::root(goal.tree()).argument(0);
        for (node, spec) in self
            .evaluation(context)
            .loads(directive, &context.scope.module)
        {
            if node == goal.node() {
                computed.push(request.for_computed(spec));
            }
        }
        if computed.is_empty() {
            requests
        } else {
            computed
        }
    }

    fn conditional(
        &mut self,
        reading: &mut Reading,
        conditional: Conditional<SyntaxTerm<'_>>,
        tree: &Clause<'_>,
        base: usize,
    ) {
        let span = base + tree.span().start..base + tree.span().end;
        match reading.conditionals.enter(conditional, span.clone()) {
            Ok(Some(condition)) => {
                note_effects(&mut self.program, &reading.context, tree);
                (reading.conditionals).decide(evaluate(tree, condition.node()));
            }
            Ok(None) => {}
            Err(error) => {
                let stray = Diagnostic::new(span, Code::Syntax, error.to_string());
                (self.program.files[reading.context.file].diagnostics).push(stray);
            }
        }
        reading.context.is_certain = reading.is_file_certain && !reading.may_skip();
    }

    /// Follows one goal, and tells whether that has dealt with its arguments too.
    fn goal(&mut self, reading: &mut Reading, goal: Goal<'_>, base: usize) -> bool {
        let Goal { term, timing, .. } = goal;
        let (name, arity) = term.functor().unwrap_or_default();
        // A list within another goal is far more likely to be data than to load files.
        if name == "." && timing != Timing::Now {
            return false;
        }
        let context = Context {
            scope: (reading.context.scope).or_prefix(goal.prefix.and_then(Term::atom)),
            is_certain: reading.context.is_certain && timing == Timing::Now,
            ..reading.context
        };
        let requests = Request::of_goal(term, &context, base);
        if reading.is_skipping() {
            self.skipped_goal(reading, term, &requests);
            return !requests.is_empty();
        }
        if !requests.is_empty() {
            for request in self.with_computed_files(requests, term, &context) {
                self.request(reading, request, timing, &context);
            }
            return true;
        }
        let (source, first) = (&mut reading.context, || term.argument(0));
        match (name, arity, timing) {
            ("module", 2 | 3, Timing::Now) => self.begin_module(reading, first(), term.argument(1)),
            ("op", 3, _) => self.declare_operators(&source.scope, term),
            ("set_prolog_flag", 2, _) => self.set_flag(&source.scope, first(), term.argument(1)),
            ("set_module", 1, _) => self.set_base(&context.scope, first()),
            ("style_check" | "no_style_check", 1, _) => source.style.follow(term),
            ("export", 1, _) => self.export(&context.scope.module, first()),
            ("end_tests", 1, Timing::Now) => drop(source.scope.units.pop()),
            _ => {
                if let (Some(declaration), Timing::Now) =
                    (Declaration::of_goal(name, arity), timing)
                {
                    declare(&mut self.program, &context, declaration, first(), |_| true);
                    return true;
                }
                if matches!((name, arity, timing), ("begin_tests", 1 | 2, Timing::Now)) {
                    self.scopes.enter_unit(&mut source.scope);
                }
                note_effect(&mut self.program, &context, term);
                return false;
            }
        }
        true
    }

    /// A goal in a skipped branch changes nothing in the program. The operators that it would
    /// bring hold until the branch ends, so that the branch can still be coloured and formatted.
    fn skipped_goal(&mut self, reading: &mut Reading, goal: SyntaxTerm<'_>, requests: &[Request]) {
        let declared = goal.matching("op").and_then(operator_declarations);
        let mut operators: Vec<_> = declared.into_iter().flatten().map(|(_, it)| it).collect();
        for request in requests {
            self.link_only(request);
            if let Some(FileSpec::Library(name)) = &request.spec
                && (library_exists(name) || swi::library(name).is_some())
            {
                operators.extend(request.selection.list.operators(&offer_of(name).operators));
            }
        }
        for (name, operator) in operators {
            reading.syntax.declare(&name, operator);
        }
    }

    fn request(
        &mut self,
        reading: &mut Reading,
        request: Request,
        timing: Timing,
        context: &Context,
    ) {
        if timing == Timing::Later {
            return self.defer(reading, request);
        }
        let mut inner = Context {
            scope: request.into.clone(),
            is_certain: context.is_certain && !request.is_computed,
            ..*context
        };
        let lacked_operators = self.lacking_operators.contains(&request.into.module);
        let faults = self.follow(&request, &mut inner);
        let is_missing =
            |it: &Diagnostic| matches!(it.code, Code::MissingFile | Code::MissingLibrary);
        if timing == Timing::Perhaps && !lacked_operators && faults.iter().any(is_missing) {
            // The term may be data, such as an option `autoload(true)`, so it excuses no syntax error.
            self.lacking_operators.remove(&request.into.module);
        }
        if timing == Timing::Now && !reading.may_skip() && !request.is_computed {
            self.program.files[context.file].diagnostics.extend(faults);
        }
        if request.mode == LoadMode::Include {
            reading.context.style = inner.style;
        }
        // If an included text has begun a module or a test unit, the file goes on within that.
        if request.mode == LoadMode::Include && inner.scope != request.into {
            reading.context.scope = inner.scope;
        }
    }

    fn begin_module(&mut self, reading: &mut Reading, name: SyntaxTerm<'_>, list: SyntaxTerm<'_>) {
        let (context, files) = (&mut reading.context, &self.program.files);
        let name = &*match name.atom() {
            _ if context.is_module_imposed => context.scope.module.to_string(),
            Some(name) => name.to_owned(),
            None if name.functor().is_none() && name.text().is_none() => {
                default_module_name(&files[context.owner].path)
            }
            None => return,
        };
        let declares_it = |at: usize| files[at].declares_module && files[at].module == name;
        let mut others = (0..files.len()).filter(|&at| at != context.owner);
        if name == "system" || context.is_module_imposed && others.any(declares_it) {
            return;
        }
        context.scope = Scope::of(name);
        for file in [context.file, context.owner] {
            name.clone_into(&mut self.program.files[file].module);
        }
        self.program.files[context.owner].declares_module = true;
        let module = self.program.module_mut(name);
        if context.is_certain {
            module.exports.clear();
            module.exported_operators.clear();
            if module.base.take().is_some() {
                self.scopes.forget_tables();
            }
            if self.histories[context.owner].read_into.len() > 1 && name != USER {
                module.unknown = None;
                self.scopes.reset(name);
            }
        }
        for item in list.list_items().unwrap_or_default() {
            match ListItem::parse(item) {
                ListItem::Predicate(it) => module.exports.extend(Key::of_indicator(it)),
                ListItem::Operator(arguments) => {
                    for (prefix, it) in operator_declarations(arguments).unwrap_or_default() {
                        let home = context.scope.or_prefix(prefix.and_then(Term::atom));
                        self.scopes.declare(&home, std::slice::from_ref(&it));
                        module.exported_operators.push(it);
                    }
                }
                ListItem::Renamed(..) | ListItem::Malformed => {}
            }
        }
    }

    fn export(&mut self, module: &str, indicator: SyntaxTerm<'_>) {
        if let Some(indicator) = Indicator::parse(indicator) {
            let module = indicator.module.and_then(Term::atom).unwrap_or(module);
            (self.program.module_mut(module).exports).extend(Key::of_indicator(indicator));
        }
    }

    fn set_base(&mut self, scope: &Scope, property: SyntaxTerm<'_>) {
        let (prefix, property) = property.strip_module(None);
        let module = prefix.and_then(Term::atom).unwrap_or(&scope.module);
        if let Ok(Some(base)) = resolvent_core::rules::base_set_by(property)
            && self.program.lookup_order(base).all(|it| it != module)
        {
            self.program.module_mut(module).base = Some(base.to_owned());
            self.scopes.forget_tables();
        }
    }

    fn declare_operators(&mut self, source: &Scope, goal: SyntaxTerm<'_>) {
        let arguments = [0, 1, 2].map(|at| goal.argument(at));
        if arguments.iter().any(|it| it.is_variable()) {
            self.lacking_operators.insert(source.module.clone());
        }
        for (prefix, operator) in operator_declarations(arguments).unwrap_or_default() {
            let scope = source.or_prefix(prefix.and_then(Term::atom));
            self.scopes.declare(&scope, &[operator]);
        }
    }

    fn set_flag(&mut self, source: &Scope, flag: SyntaxTerm<'_>, value: SyntaxTerm<'_>) {
        let (prefix, flag) = flag.strip_module(None);
        let scope = source.or_prefix(prefix.and_then(Term::atom));
        match flag.atom().zip(value.atom()) {
            Some(("unknown", value)) => {
                let unknown = &mut self.program.module_mut(&scope.module).unknown;
                *unknown = Unknown::from_name(value).or(*unknown);
            }
            Some((flag, value)) => self.scopes.set_flag(&scope, flag, value),
            None => {}
        }
    }
}
