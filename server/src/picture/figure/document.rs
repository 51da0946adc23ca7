//! The keys of `docs/trace-format.md` that a figure shows.

use resolvent_core::Rounding;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Document {
    pub kind: String,
    pub query: String,
    pub summary: String,
    pub partial: Option<String>,
    pub negamax: bool,
    pub answers: Vec<Answer>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Move>,
    pub steps: Vec<Step>,
    pub paths: Vec<Path>,
}

#[derive(Deserialize)]
pub struct Answer {
    pub bindings: Map<String, Value>,
    pub residual: Vec<String>,
}

/// A node of any kind of picture.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub id: usize,
    pub parent: Option<usize>,
    pub outcome: String,
    pub note: Option<String>,
    pub place: Option<Place>,

    pub goals: Vec<String>,
    pub more_goals: Option<usize>,
    pub via: String,
    pub label: Option<String>,
    pub unifier: Map<String, Value>,
    pub answer: Option<usize>,

    pub state: Option<String>,
    pub picture: Option<String>,
    pub r#move: Option<String>,
    pub player: Option<String>,
    pub alpha: Option<Quantity>,
    pub beta: Option<Quantity>,
    pub value: Option<Quantity>,
    pub bound: String,
    pub best: bool,

    pub goal: String,
    pub results: Vec<String>,
    pub more_results: Option<usize>,

    pub text: String,
    pub role: String,
}

#[derive(Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

#[derive(Deserialize)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub cost: Option<Quantity>,
}

/// A step of a search, or one of a step's successors.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Step {
    pub node: usize,
    pub g: Option<Quantity>,
    pub h: Option<Quantity>,
    pub f: Option<Quantity>,
    pub result: String,
    pub successors: Vec<Step>,
}

#[derive(Deserialize)]
pub struct Path {
    pub nodes: Vec<usize>,
}

/// A cost or a score: a number, or text where it is none.
#[derive(Deserialize)]
pub struct Quantity(Value);

impl Quantity {
    pub fn number(&self) -> Option<f64> {
        self.0.as_f64()
    }

    pub fn text(&self, rounding: &Rounding) -> String {
        match (self.number(), self.0.as_str()) {
            (Some(number), _) => rounding.text(number),
            (_, text) => text.unwrap_or_default().to_owned(),
        }
    }
}

impl Document {
    pub fn rounding(&self) -> Rounding {
        let mut shown = Vec::new();
        for node in &self.nodes {
            shown.extend([&node.alpha, &node.beta, &node.value]);
        }
        for step in &self.steps {
            for scored in step.successors.iter().chain([step]) {
                shown.extend([&scored.g, &scored.h, &scored.f]);
            }
        }
        shown.extend(self.edges.iter().map(|edge| &edge.cost));
        let numbers = shown.into_iter().flatten().filter_map(Quantity::number);
        Rounding::new(numbers.collect())
    }
}
