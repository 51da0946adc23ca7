//! The plunit tests that a file spells out.

use super::program::Role;
use super::terms::{Rule, atom, callable};
use super::{Analysis, Span};

pub struct TestUnit {
    pub name: String,
    /// Of its `begin_tests` directive.
    pub span: Span,
    /// The name and the clause of each test.
    pub tests: Vec<(String, Span)>,
}

impl Analysis {
    /// In source order.
    pub fn test_units(&self) -> Vec<TestUnit> {
        let (_, file) = self.view();
        let (mut units, mut open) = (Vec::<TestUnit>::new(), Vec::new());
        for item in &file.items {
            let is_wanted = match item.role {
                Role::Directive => true,
                Role::Clause => !open.is_empty(),
                Role::Query(_) => false,
            };
            let Some(parsed) = is_wanted.then(|| file.parse(item)).flatten() else {
                continue;
            };
            let tree = &parsed.tree;
            let name_of = |node| atom(tree, node).unwrap_or(parsed.text(node)).to_owned();
            if let Some((":-" | "?-", &[goal])) = callable(tree, tree.root()) {
                match callable(tree, goal) {
                    Some(("begin_tests", &[name] | &[name, _])) => {
                        open.push(units.len());
                        units.push(TestUnit {
                            name: name_of(name),
                            span: item.span.clone(),
                            tests: Vec::new(),
                        });
                    }
                    Some(("end_tests", [_])) => drop(open.pop()),
                    _ => {}
                }
            } else if let Some(rule) = Rule::new(tree, tree.root()).filter(|rule| !rule.is_grammar)
                && let Some(("test", &[name] | &[name, _])) = callable(tree, rule.head)
                && let Some(&unit) = open.last()
            {
                units[unit].tests.push((name_of(name), item.span.clone()));
            }
        }
        units
    }
}
