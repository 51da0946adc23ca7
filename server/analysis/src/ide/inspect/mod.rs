//! What stands under the cursor.

use std::path::PathBuf;
use std::sync::Arc;

use resolvent_grammar::{LineIndex, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Span;
use super::calls::{Call, calls};
use super::program::{File, Parsed, Predicate, Program, Query, Resolution, Role};
use super::terms::Rule;
use super::unify::{Renaming, Unifier, unify};

/// Of a predicate with more clauses, this many are listed, those that match before those that do not.
const MAX_HEADS: usize = 12;

pub enum Subject {
    QueryVariable {
        name: String,
        span: Span,
        query: Query,
    },
    ClauseVariable {
        name: String,
        span: Span,
        clause: Span,
    },
    Goal(Goal),
}

pub struct Goal {
    pub span: Span,
    pub name_span: Span,
    pub text: String,
    /// Such as `append/3` or `sentence//1`.
    pub predicate: String,
    pub definition: Definition,
}

pub enum Definition {
    Clauses {
        /// Some or all of them, in source order.
        heads: Vec<HeadMatch>,
        total: usize,
        matching: usize,
        is_dynamic: bool,
    },
    /// By the files that load this one.
    Elsewhere(Vec<PathBuf>),
}

pub struct HeadMatch {
    /// `None` for the file of the goal.
    pub file: Option<PathBuf>,
    /// Counts from 1.
    pub line: u32,
    /// As written, with its variables renamed apart from those around the goal.
    pub head: String,
    pub unifier: Unifier,
}

pub(super) fn subject_at(
    program: &Program,
    file: &File,
    loaders: &[Arc<Program>],
    offset: usize,
) -> Option<Subject> {
    let item = file.item_at(offset)?;
    let parsed = file.parse(item)?;
    let variable = variables(&parsed).find(|&(node, _)| parsed.span(node).contains(&offset));
    if let Some((node, name)) = variable {
        let (name, span) = (name.to_owned(), parsed.span(node));
        return match &item.role {
            Role::Query(query) => Some(Subject::QueryVariable {
                name,
                span,
                query: query.clone(),
            }),
            Role::Clause => Some(Subject::ClauseVariable {
                name,
                span,
                clause: item.span.clone(),
            }),
            Role::Directive => None,
        };
    }

    // A goal is a better subject than the meta-call around it, and the later call is the inner one.
    let found = calls(program, &file.module, &item.role, &parsed.tree);
    let call = found
        .iter()
        .rfind(|call| parsed.span(call.node).contains(&offset))?;
    let mut is_nonterminal = call.is_nonterminal;
    let definition = match program.resolve(call.module, &call.key) {
        Resolution::User { predicate, .. } => {
            is_nonterminal |= predicate.is_nonterminal;
            match_heads(program, file, predicate, &parsed, call)
        }
        Resolution::Provided(_) => return None,
        Resolution::Unknown => Definition::Elsewhere(definers(loaders, call)?),
    };
    Some(Subject::Goal(Goal {
        span: parsed.span(call.node),
        name_span: parsed.name_span(call.node),
        text: parsed.text(call.node).to_owned(),
        predicate: call.key.spelled(is_nonterminal),
        definition,
    }))
}

fn variables<'p>(parsed: &'p Parsed<'_>) -> impl Iterator<Item = (NodeId, &'p str)> {
    parsed
        .tree
        .nodes()
        .filter_map(|node| match parsed.tree.node(node) {
            Node::Variable(name) if name != "_" => Some((node, name)),
            _ => None,
        })
}

fn definers(loaders: &[Arc<Program>], call: &Call<'_>) -> Option<Vec<PathBuf>> {
    let mut files = Vec::new();
    for loader in loaders {
        if let Resolution::User { predicate, .. } = loader.resolve(call.module, &call.key) {
            files.extend(
                predicate
                    .clauses
                    .first()
                    .map(|&(file, _)| loader.files[file].path.clone()),
            );
        }
    }
    files.sort();
    files.dedup();
    (!files.is_empty()).then_some(files)
}

fn match_heads(
    program: &Program,
    viewed: &File,
    predicate: &Predicate,
    goal: &Parsed<'_>,
    call: &Call<'_>,
) -> Definition {
    let taken: FxHashSet<&str> = variables(goal).map(|(_, name)| name).collect();
    let mut line_indexes = FxHashMap::default();
    let (mut matches, mut clashes, mut matching) = (Vec::new(), Vec::new(), 0);
    for (order, &(index, start)) in predicate.clauses.iter().enumerate() {
        let file = &program.files[index];
        let Some(clause) = file.item_at(start).and_then(|item| file.parse(item)) else {
            continue;
        };
        let Some(rule) = Rule::new(&clause.tree, clause.tree.root()) else {
            continue;
        };
        // No variable that can be read has a subscript, so the new names are free.
        let shared = variables(&clause).filter(|(_, name)| taken.contains(name));
        let renaming: Renaming = shared
            .map(|(_, name)| (name.to_owned(), format!("{name}₁")))
            .collect();
        let unifier = unify((goal, call.node), (&clause, rule.head), &renaming);
        let is_match = matches!(unifier, Unifier::Substitution(_));
        matching += usize::from(is_match);
        let kept = if is_match { &mut matches } else { &mut clashes };
        if kept.len() < MAX_HEADS {
            let lines = line_indexes
                .entry(index)
                .or_insert_with(|| LineIndex::new(&file.text));
            let head = HeadMatch {
                file: (file.path != viewed.path).then(|| file.path.clone()),
                line: lines.line_column(&file.text, start).0,
                head: renamed(&clause, rule.head, &renaming),
                unifier,
            };
            kept.push((order, head));
        }
    }
    matches.extend(clashes);
    matches.truncate(MAX_HEADS);
    matches.sort_by_key(|&(order, _)| order);
    Definition::Clauses {
        heads: matches.into_iter().map(|(_, head)| head).collect(),
        total: predicate.clauses.len(),
        matching,
        is_dynamic: predicate.is_dynamic || program.made_at_run_time.contains(&call.key),
    }
}

fn renamed(clause: &Parsed<'_>, head: NodeId, renaming: &Renaming) -> String {
    let extent = clause.tree.node_span(head);
    let (mut text, mut copied) = (String::new(), extent.start);
    for (node, name) in variables(clause) {
        let span = clause.tree.node_span(node);
        if let Some(new_name) = renaming
            .get(name)
            .filter(|_| (copied..extent.end).contains(&span.start))
        {
            text.push_str(&clause.source[copied..span.start]);
            text.push_str(new_name);
            copied = span.end;
        }
    }
    text + &clause.source[copied..extent.end]
}
