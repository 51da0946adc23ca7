//! A picture in the language of Graphviz.

use std::fmt::Write;

use super::outline;
use super::*;

const GOOD: &str = r##"color="#1a7f37",penwidth=2"##;
const BAD: &str = r##"color="#cf222e""##;
const FAINT: &str = r##"style=dashed,color="#8c959f",fontcolor="#6e7781""##;

struct Graph(String);

pub(super) fn graph(document: &Document) -> String {
    let title = [Some(&document.summary), document.partial.as_ref()];
    let mut graph = Graph(format!(
        "digraph resolvent {{\n  graph [ordering=out,labelloc=t,label={}];\n  \
         node [shape=box,style=rounded,fontname=monospace];\n  \
         edge [fontname=monospace,fontsize=10];\n",
        label(title.map(|part| part.cloned()))
    ));
    match &document.drawing {
        Drawing::Sld { nodes } => nodes
            .iter()
            .for_each(|node| graph.resolvent(node, document)),
        Drawing::Search(search) => graph.search(search),
        Drawing::Game(game) => game.nodes.iter().for_each(|node| graph.position(node)),
        Drawing::Calls { nodes } => {
            for call in nodes {
                graph.node(
                    call.id,
                    [Some(outline::call(call, "\n"))],
                    style(Some(call.outcome)),
                );
                graph.edge(call.parent, call.id, [None], "");
            }
        }
        Drawing::Explanation { nodes, .. } => {
            graph.0 += "  rankdir=LR;\n";
            for line in nodes {
                graph.node(line.id, [Some(outline::line(line))], style(line.outcome));
                graph.edge(line.parent, line.id, [None], "");
            }
        }
    }
    graph.0 + "}\n"
}

/// A quoted string of left-aligned lines. Graphviz reads escapes and entities in it, so both are guarded.
fn label(lines: impl IntoIterator<Item = Option<String>>) -> String {
    let mut quoted = String::from('"');
    for line in lines.into_iter().flatten() {
        for character in line.trim_end_matches('\n').chars().chain(['\n']) {
            match character {
                '\n' => quoted += "\\l",
                '"' | '\\' => quoted.extend(['\\', character]),
                '&' => quoted += "&amp;",
                _ if character.is_control() => quoted.push(' '),
                _ => quoted.push(character),
            }
        }
    }
    quoted + "\""
}

fn style(outcome: Option<NodeOutcome>) -> &'static str {
    match outcome {
        Some(NodeOutcome::Success) => GOOD,
        Some(NodeOutcome::Failure | NodeOutcome::Error) => BAD,
        Some(NodeOutcome::Pruned | NodeOutcome::Unfinished) => FAINT,
        _ => "",
    }
}

impl Graph {
    fn node(&mut self, id: usize, lines: impl IntoIterator<Item = Option<String>>, style: &str) {
        let _ = writeln!(self.0, "  n{id} [label={} {style}];", label(lines));
    }

    fn edge(
        &mut self,
        from: Option<usize>,
        to: usize,
        lines: impl IntoIterator<Item = Option<String>>,
        style: &str,
    ) {
        if let Some(from) = from {
            let label = label(lines);
            let _ = writeln!(self.0, "  n{from} -> n{to} [label={label} {style}];");
        }
    }

    fn resolvent(&mut self, node: &Resolvent, document: &Document) {
        let note = node.note.clone().filter(|_| !node.goals.is_empty());
        let lines = [Some(outline::goals(node, document, ",\n")), note];
        self.node(node.id, lines, style(node.outcome));
        let style = match (node.via, node.outcome) {
            (Some(via), _) if via.begins_subtree() => "style=dotted",
            (_, Some(NodeOutcome::Pruned)) => FAINT,
            _ => "",
        };
        let unifier = node.unifier.as_ref().map(|unifier| unifier.joined("↦"));
        self.edge(node.parent, node.id, [node.label.clone(), unifier], style);
    }

    fn search(&mut self, search: &SearchGraph) {
        let mut costs = vec![None; search.nodes.len()];
        let mut turns = vec![Vec::new(); search.nodes.len()];
        for (at, step) in search.steps.iter().enumerate() {
            let successors = step.successors.iter();
            let kept = successors.filter(|next| next.result != SuccessorResult::Known);
            for scored in kept.map(|next| &next.scored).chain([&step.scored]) {
                costs[scored.node] = Some(outline::costs(scored));
            }
            turns[step.scored.node].push(format!("#{}", at + 1));
        }
        let path = search.paths.first().map_or(&[][..], |path| &path.nodes);
        for ((node, costs), turns) in search.nodes.iter().zip(costs).zip(turns) {
            let style = match (path.contains(&node.id), turns.is_empty()) {
                (true, _) => GOOD,
                (_, true) => FAINT,
                _ => "",
            };
            let shown = node.picture.as_ref().unwrap_or(&node.state).clone();
            let turns = turns.chunks(8).next().map(|first| first.join(" "));
            self.node(node.id, [Some(shown), costs, turns], style);
        }
        for &Move { from, to, cost } in &search.edges {
            let style = match path.windows(2).any(|pair| pair == [from, to]) {
                true => GOOD,
                false if search.nodes[to].parent == Some(from) => "",
                false => r##"color="#8c959f",constraint=false"##,
            };
            self.edge(Some(from), to, [cost.map(|cost| cost.to_string())], style);
        }
    }

    fn position(&mut self, node: &Position) {
        let style = if node.best { GOOD } else { style(node.outcome) };
        let shown = node.picture.as_ref().unwrap_or(&node.state).clone();
        let lines = [
            Some(shown),
            Some(outline::score(node)),
            outline::window(node),
        ];
        self.node(node.id, lines, style);
        self.edge(node.parent, node.id, [node.r#move.clone()], style);
    }
}
