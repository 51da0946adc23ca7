//! The predicates that a clause calls without a goal: functions on dicts, and the syntaxes of
//! quasi-quotations.

use resolvent_grammar::{Clause, Node, NodeId, Notation};

use super::program::{Predicate, Program};
use super::terms::{Key, Rule, atom, callable, unqualified};

/// A `Dict.name(...)` that calls a function of the program.
pub struct FunctionCall<'c> {
    /// The `name(...)`.
    pub node: NodeId,
    pub key: Key,
    /// The tag, if the dict is written out and has one. It names the module of the function.
    pub tag: Option<&'c str>,
}

pub fn function_calls<'c>(tree: &'c Clause<'_>) -> impl Iterator<Item = FunctionCall<'c>> {
    tree.written_as(Notation::Access).filter_map(|(_, sides)| {
        let (dict, node) = (sides[0], sides[1]);
        let Node::Compound { name, arguments } = tree.node(node) else {
            return None;
        };
        let key = Key::new(name, arguments.len() + 2);
        let is_head = Rule::new(tree, tree.root()).is_some_and(|rule| rule.head == node);
        let tag = callable(tree, dict)
            .filter(|_| tree.notation(dict) == Some(Notation::Dict))
            .and_then(|(_, parts)| atom(tree, parts[0]));
        (!is_head && !is_built_in_function(&key)).then_some(FunctionCall { node, key, tag })
    })
}

/// Whether every dict has this function, whatever its tag.
pub fn is_built_in_function(key: &Key) -> bool {
    matches!((&*key.name, key.arity), ("get" | "put", 3 | 4))
}

/// Whether the predicate is defined with `:=`.
pub fn is_function(program: &Program, predicate: &Predicate) -> bool {
    predicate.clauses.first().is_some_and(|&(file, start)| {
        let file = &program.files[file];
        let parsed = file.item_at(start).and_then(|item| file.parse(item));
        parsed
            .is_some_and(|it| Rule::new(&it.tree, it.tree.root()).is_some_and(|it| it.is_function))
    })
}

/// The modules whose function a dict with an unknown tag may call. An ordinary predicate can serve
/// as a function too, but counts only if none is defined with `:=`.
pub fn function_modules<'p>(program: &'p Program, key: &Key) -> Vec<&'p str> {
    let (functions, others): (Vec<_>, _) = (program.modules_defining(key).into_iter())
        .partition(|&module| is_function(program, &program.modules[module].predicates[key]));
    if functions.is_empty() {
        others
    } else {
        functions
    }
}

/// A `{|Syntax||Text|}` whose syntax has a name.
pub struct Quotation<'c> {
    /// The syntax, without its module.
    pub syntax: NodeId,
    pub module: Option<&'c str>,
    /// The predicate that parses the text.
    pub key: Key,
    pub arguments: &'c [NodeId],
    pub text: NodeId,
}

impl Quotation<'_> {
    /// Whether the syntax is the engine's own `string`.
    pub fn is_built_in(&self, program: &Program) -> bool {
        &*self.key.name == "string" && !program.quotation_syntaxes.contains("string")
    }
}

pub fn quotations<'c>(tree: &'c Clause<'_>) -> impl Iterator<Item = Quotation<'c>> {
    tree.written_as(Notation::Quotation)
        .filter_map(|(_, parts)| {
            let (module, syntax) = unqualified(tree, parts[0]);
            let (name, arguments) = callable(tree, syntax)?;
            Some(Quotation {
                syntax,
                module,
                key: syntax_predicate(name),
                arguments,
                text: parts[1],
            })
        })
}

/// The predicate that parses the quasi-quotations of a syntax.
pub fn syntax_predicate(name: &str) -> Key {
    Key::new(name, 4)
}
