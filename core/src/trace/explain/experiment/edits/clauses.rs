//! The edits that change a clause's goals or its head as a whole.

use super::super::syntax::{Form, Role};
use super::{Editor, Kind, MAX_CHOICES, names, quoted};

impl Editor<'_> {
    /// Leaves a goal out, or calls another predicate in its place.
    pub(super) fn goal(&mut self, index: usize) {
        let (clause, part) = (self.clause, &self.clause.parts[index]);
        let nothing = if part.role == Role::NonTerminal {
            "[]"
        } else {
            "true"
        };
        let text = clause.spliced(0..clause.text.len(), &[(part.span.clone(), nothing)]);
        let (what, weight) = match part.is("!", 0) {
            true => ("this cut".to_owned(), 0.6),
            false if part.is("fail", 0) || part.is("false", 0) => return,
            false => (quoted(clause.text_of(index)), 0.1),
        };
        self.add(
            text,
            part.span.clone(),
            format!("Without {what}"),
            weight,
            Kind::Widens,
        );
        if part.is("\\+", 1) {
            self.replace(
                &part.span,
                clause.text_of(part.children[0]),
                0.1,
                Kind::Alters,
            );
        }
        let arity = part.children.len() + 2 * usize::from(part.role == Role::NonTerminal);
        let definitions = self.program.definitions[1..].iter();
        let alike: Vec<&str> = (definitions.filter(|it| it.arity == arity))
            .map(|it| it.name.as_str())
            .collect();
        for other in alike
            .iter()
            .take(MAX_CHOICES)
            .filter(|_| alike.contains(&&*part.name))
        {
            self.replace(
                &part.name_span,
                other,
                0.15 / alike.len() as f32,
                Kind::Alters,
            );
        }
    }

    /// Moves a goal behind the next one, or to the end.
    pub(super) fn order(&mut self) {
        let (clause, count) = (self.clause, self.clause.goals.len());
        for from in 0..count.saturating_sub(1) {
            let part = &clause.parts[clause.goals[from]];
            let is_negation = ["\\+", "not", "\\=", "\\=="].contains(&&*part.name);
            for to in (from + 1..count).filter(|&to| to == from + 1 || to + 1 == count) {
                let mut goals = clause.goal_texts();
                let words = format!(
                    "With {} moved after {}",
                    quoted(&goals[from]),
                    quoted(&goals[to])
                );
                goals[from..=to].rotate_left(1);
                let text = clause.assemble(clause.head_text(), &goals);
                let weight = if is_negation { 1.0 } else { 0.25 };
                self.add(text, part.span.clone(), words, weight, Kind::Alters);
            }
        }
    }

    /// Adds a test of the head's variables, or a cut.
    pub(super) fn guards(&mut self) {
        let clause = self.clause;
        let Some(head) = clause.head else { return };
        let own = names(clause, &|it| {
            it.role == Role::InHead && it.form == Form::Variable && it.name != "_"
        });
        let numeric = names(clause, &|it| it.role == Role::Arithmetic);
        let mut tests = vec![("!".to_owned(), 0.1)];
        for (at, left) in own.iter().enumerate() {
            if numeric.contains(left) {
                tests.extend([(format!("{left} > 0"), 0.4), (format!("{left} > 1"), 0.1)]);
            }
            for right in &own[at + 1..] {
                for operator in ["\\==", "<", "=<", ">", ">="] {
                    tests.push((format!("{left} {operator} {right}"), 0.2 / own.len() as f32));
                }
            }
        }
        for (test, weight) in tests {
            let mut goals = clause.goal_texts();
            let is_last = test == "!" || test.contains("\\==");
            let (at, place) = if is_last {
                (goals.len(), "last")
            } else {
                (0, "first")
            };
            goals.insert(
                at,
                if test == "!" {
                    test.clone()
                } else {
                    clause.plain_goal(&test)
                },
            );
            let words = format!(
                "With {} as the {place} goal of this clause",
                quoted(&goals[at])
            );
            let text = clause.assemble(clause.head_text(), &goals);
            self.add(
                text,
                clause.parts[head].span.clone(),
                words,
                weight,
                Kind::Narrows,
            );
        }
    }

    /// Makes two arguments of the head the same variable, or unifies its last one after the cut.
    pub(super) fn head(&mut self) {
        let clause = self.clause;
        let Some(head) = clause.head.map(|it| &clause.parts[it]) else {
            return;
        };
        let Some(fresh) = ["X", "Result", "Same"]
            .into_iter()
            .find(|it| !self.variables.contains(it))
        else {
            return;
        };
        let is_plain = |&&it: &&usize| {
            clause.parts[it].children.is_empty() && !self.variables.contains(&clause.text_of(it))
        };
        let plain: Vec<usize> = head
            .children
            .iter()
            .filter(is_plain)
            .copied()
            .take(MAX_CHOICES)
            .collect();
        for (at, &left) in plain.iter().enumerate() {
            for &right in &plain[at + 1..] {
                let new = [left, right].map(|it| (clause.parts[it].span.clone(), fresh));
                let weight = if clause.text_of(left) == clause.text_of(right) {
                    0.5
                } else {
                    0.05
                };
                self.replace(
                    &head.span,
                    &clause.spliced(head.span.clone(), &new),
                    weight,
                    Kind::Alters,
                );
            }
        }
        let cut = clause
            .goals
            .iter()
            .position(|&it| clause.parts[it].is("!", 0));
        if let (Some(cut), Some(&last)) = (cut, head.children.last()) {
            let new = clause.spliced(
                head.span.clone(),
                &[(clause.parts[last].span.clone(), fresh)],
            );
            let mut goals = clause.goal_texts();
            let equation = clause.plain_goal(&format!("{fresh} = {}", clause.text_of(last)));
            let words = format!(
                "With the head {}, and {} after the cut",
                quoted(&new),
                quoted(&equation)
            );
            goals.insert(cut + 1, equation);
            self.add(
                clause.assemble(&new, &goals),
                head.span.clone(),
                words,
                2.0,
                Kind::Narrows,
            );
        }
    }
}
