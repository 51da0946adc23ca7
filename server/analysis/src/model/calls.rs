//! Finds the goals of an item: through control constructs, meta-calls, lambdas and grammar bodies.

use resolvent_core::rules::ArgumentKind::{self, Goal, GrammarBody, QuantifiedGoal};
use resolvent_grammar::{Clause, Node, NodeId};

use super::program::{Program, Resolution, Role};
use super::terms::{Key, Rule, atom, callable, conjuncts};

/// A goal that names its predicate.
pub struct Call<'c> {
    pub node: NodeId,
    /// The predicate, whose arity counts the arguments that a meta-call or the grammar translation
    /// adds.
    pub key: Key,
    pub module: &'c str,
    pub is_nonterminal: bool,
    /// The call stands under a `catch/3` for an existence error.
    pub may_be_missing: bool,
}

#[derive(Clone, Copy)]
struct Context<'c> {
    kind: ArgumentKind,
    module: &'c str,
    may_be_missing: bool,
}

/// A term that is called.
pub struct GoalTerm<'c> {
    pub node: NodeId,
    pub kind: ArgumentKind,
    pub module: &'c str,
}

impl<'c> GoalTerm<'c> {
    pub fn new(node: NodeId, kind: ArgumentKind, module: &'c str) -> Self {
        Self { node, kind, module }
    }
}

/// The goals that [`walk`] has found.
#[derive(Default)]
pub struct FoundGoals<'c> {
    /// The calls. A call comes before the calls in its arguments.
    pub calls: Vec<Call<'c>>,
    /// The goals that are variables.
    pub variables: Vec<GoalTerm<'c>>,
    /// The goals in a module that no file of the program declares. Such a module is a library's, or
    /// is made at run time.
    pub foreign: Vec<GoalTerm<'c>>,
}

/// The calls of an item that stands in `module`. A call comes before those in its arguments.
pub fn calls<'c>(
    program: &Program,
    module: &'c str,
    role: &Role,
    tree: &'c Clause<'_>,
) -> Vec<Call<'c>> {
    walk(program, tree, goals_of(module, role, tree)).calls
}

/// The outermost goals of an item.
pub fn goals_of<'c>(module: &'c str, role: &Role, tree: &Clause<'_>) -> Vec<GoalTerm<'c>> {
    let goal = |node| GoalTerm::new(node, Goal(0), module);
    match (role, callable(tree, tree.root())) {
        (Role::Query(_), _) => vec![goal(tree.root())],
        (Role::Directive, Some((_, &[body]))) => conjuncts(tree, body)
            .into_iter()
            .filter_map(|node| match callable(tree, node) {
                Some(("initialization", &[node, ..])) => Some(goal(node)),
                Some((name, _)) if is_read_by_loader(name) => None,
                _ => Some(goal(node)),
            })
            .collect(),
        _ => Rule::new(tree, tree.root()).map_or_else(Vec::new, |rule| {
            let kind = if rule.is_grammar {
                GrammarBody
            } else {
                Goal(0)
            };
            let goals = rule.guard.into_iter().chain(rule.body);
            goals
                .map(|node| GoalTerm::new(node, kind, module))
                .collect()
        }),
    }
}

/// Finds all that the goals in `starts` call.
pub fn walk<'c>(
    program: &Program,
    tree: &'c Clause<'_>,
    starts: Vec<GoalTerm<'c>>,
) -> FoundGoals<'c> {
    let pending = starts.into_iter().map(|GoalTerm { node, kind, module }| {
        let context = Context {
            kind,
            module,
            may_be_missing: false,
        };
        (node, context)
    });
    let mut walk = Walk {
        program,
        tree,
        pending: pending.collect(),
        found: FoundGoals::default(),
    };
    while let Some((node, context)) = walk.pending.pop() {
        walk.visit(node, context);
    }
    walk.found
}

/// Whether a directive of this name is read by the loader, and so need not be a predicate.
fn is_read_by_loader(name: &str) -> bool {
    matches!(
        name,
        "module" | "include" | "reexport" | "table" | "encoding" | "if" | "elif" | "else" | "endif"
    )
}

struct Walk<'p, 'c, 't> {
    program: &'p Program,
    tree: &'c Clause<'t>,
    pending: Vec<(NodeId, Context<'c>)>,
    found: FoundGoals<'c>,
}

impl<'c> Walk<'_, 'c, '_> {
    fn visit(&mut self, node: NodeId, context: Context<'c>) {
        let Some((name, arguments)) = callable(self.tree, node) else {
            if let (Node::Variable(_), Goal(_) | QuantifiedGoal | GrammarBody) =
                (self.tree.node(node), context.kind)
            {
                self.found
                    .variables
                    .push(GoalTerm::new(node, context.kind, context.module));
            }
            return;
        };
        if self.tree.notation(node).is_some() {
            return;
        }
        let with = |kind| Context { kind, ..context };
        match (context.kind, name, arguments) {
            (_, ":", &[module, goal]) => match atom(self.tree, module) {
                Some(module) if self.program.modules.contains_key(module) => {
                    self.pending.push((goal, Context { module, ..context }));
                }
                module => (self.found.foreign)
                    .extend(module.map(|it| GoalTerm::new(goal, context.kind, it))),
            },
            (_, "[]", []) | (GrammarBody, "!" | "{}", []) => {}
            (Goal(0) | QuantifiedGoal, "^", &[_, goal]) => self.pending.push((goal, context)),
            (Goal(0) | QuantifiedGoal | GrammarBody, "," | ";" | "|" | "->" | "*->", [_, _])
            | (GrammarBody, "\\+", [_]) => self
                .pending
                .extend(arguments.iter().map(|&goal| (goal, context))),
            (GrammarBody, "{}", &[goal]) => self.pending.push((goal, with(Goal(0)))),
            (GrammarBody, "call", &[goal, ..]) => {
                self.pending.push((goal, with(Goal(arguments.len() + 1))))
            }
            (Goal(extra), ">>", &[parameters, body]) => {
                let left_over = self
                    .count_parameters(parameters)
                    .map(|count| extra.saturating_sub(count));
                self.pending
                    .extend(left_over.map(|extra| (body, with(Goal(extra)))));
            }
            (Goal(extra), ..) => self.call(
                node,
                Key::new(name, arguments.len() + extra),
                arguments,
                context,
            ),
            (QuantifiedGoal, ..) => {
                self.call(node, Key::new(name, arguments.len()), arguments, context)
            }
            (GrammarBody, ..) => self.call(
                node,
                Key::new(name, arguments.len() + 2),
                arguments,
                context,
            ),
            _ => {}
        }
    }

    fn call(&mut self, node: NodeId, key: Key, arguments: &[NodeId], context: Context<'c>) {
        let kinds = match self.program.resolve(context.module, &key) {
            Resolution::User { arguments, .. } => arguments,
            Resolution::Provided(description) => &description.arguments,
            Resolution::Unknown => &[],
        };
        let expects_missing = match (&*key.name, arguments) {
            ("catch", &[_, catcher, _]) => self.names_existence_error(catcher),
            _ => false,
        };
        let may_be_missing = context.may_be_missing || expects_missing;
        let inner = |(&argument, &kind)| {
            (
                argument,
                Context {
                    kind,
                    may_be_missing,
                    ..context
                },
            )
        };
        self.pending.extend(arguments.iter().zip(kinds).map(inner));
        let is_nonterminal = matches!(context.kind, GrammarBody);
        self.found.calls.push(Call {
            node,
            key,
            module: context.module,
            is_nonterminal,
            may_be_missing,
        });
    }

    /// The number of parameters of a lambda, written as `[X, Y]` or `Free/[X, Y]`.
    fn count_parameters(&self, node: NodeId) -> Option<usize> {
        let list = match callable(self.tree, node) {
            Some(("/", &[_free, list])) => list,
            _ => node,
        };
        match self.tree.node(list) {
            Node::List { items, tail: None } => Some(items.len()),
            Node::Atom("[]") => Some(0),
            _ => None,
        }
    }

    fn names_existence_error(&self, catcher: NodeId) -> bool {
        let Some(("error", &[formal, _])) = callable(self.tree, catcher) else {
            return false;
        };
        matches!(callable(self.tree, formal), Some(("existence_error", _)))
    }
}
