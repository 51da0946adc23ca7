//! What a client can ask at a stop: the stack, the variables, and the value of a term or a goal.

use std::ops::Range;
use std::path::Path;

use resolvent_core::words::{abridge, counted_with_commas, file_name, one_line};
use resolvent_core::{DebugRun, Reason, Stack, StackFrame, TermPath, Variable};
use resolvent_runner::answer_text::{answer_text, final_period};
use resolvent_runner::event::{Answer, Ending, Place};
use serde::Deserialize;
use serde_json::{Value, json};

use super::connection::{Reply, Request};
use super::console::MAX_ANSWER_CHARS;
use super::launch::Query;
use super::sources::{Sources, path_of};
use crate::paths::normalize;

pub const COMMANDS: [&str; 6] = [
    "stackTrace",
    "scopes",
    "variables",
    "evaluate",
    "exceptionInfo",
    "source",
];

/// The `sourceReference` of a query that stands in no file.
const QUERY_SOURCE: u32 = 1;

/// What the client has been shown of one stop.
#[derive(Default)]
pub struct Sight {
    pub reason: Option<Reason>,
    stack: Option<Stack>,
    /// What each `variablesReference` opens. They count from 1.
    containers: Vec<Container>,
}

#[derive(Clone)]
enum Container {
    Scope(TermPath),
    Parts(TermPath),
    Choices,
    Constraints,
    LastAnswer,
}

impl Sight {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    fn reference(&mut self, container: Container) -> usize {
        self.containers.push(container);
        self.containers.len()
    }
}

/// The arguments of all the `COMMANDS`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    start_frame: Option<usize>,
    levels: Option<usize>,
    /// The index of a frame, plus 1.
    frame_id: Option<usize>,
    variables_reference: Option<usize>,
    filter: Option<String>,
    start: Option<usize>,
    count: Option<usize>,
    expression: Option<String>,
    context: Option<String>,
    line: Option<u32>,
    source: Option<Value>,
}

/// The indexes that a request for a page means. A count of 0 is all.
fn page(start: Option<usize>, count: Option<usize>) -> Range<usize> {
    let start = start.unwrap_or(0);
    start..start.saturating_add(count.filter(|&it| it > 0).unwrap_or(usize::MAX))
}

pub struct Inspector<'a, 'e> {
    pub run: &'a mut DebugRun<'e>,
    pub query: &'a Query,
    pub sources: &'a mut Sources,
    pub sight: &'a mut Sight,
    pub is_at_end: bool,
    pub last_answer: Option<&'a Answer>,
}

impl Inspector<'_, '_> {
    pub fn answer(mut self, request: &Request) -> Reply {
        let arguments: Arguments = request.parse()?;
        let stack = self.sight.stack.take().unwrap_or_else(|| self.run.stack());
        let frame = (arguments.frame_id.unwrap_or(1).checked_sub(1))
            .filter(|&it| it < stack.frames.len().max(1))
            .ok_or_else(|| "there is no such frame".to_owned());
        let reply = match &*request.command {
            "stackTrace" => Ok(self.stack_trace(&stack, &arguments)),
            "scopes" => frame.map(|frame| self.scopes(frame)),
            "variables" => self.variables(&arguments),
            "evaluate" => frame.and_then(|frame| self.evaluate(&stack, frame, &arguments)),
            "exceptionInfo" => self.exception_info(),
            _ => Ok(json!({ "content": self.query.text })),
        };
        self.sight.stack = Some(stack);
        reply
    }

    fn stack_trace(&mut self, stack: &Stack, arguments: &Arguments) -> Value {
        let (wanted, mut frames) = (page(arguments.start_frame, arguments.levels), Vec::new());
        let total = (stack.frames.len() + usize::from(stack.left_out > 0)).max(1);
        for at in wanted.start..wanted.end.min(total) {
            let mut shown = json!({ "id": at + 1, "line": 0, "column": 0 });
            if let Some(frame) = stack.frames.get(at) {
                let port = frame
                    .port
                    .map_or(String::new(), |it| format!("{}: ", it.name()));
                shown["name"] = format!("{port}{}", frame.goal).into();
                match (&frame.location, &frame.in_query) {
                    (Some(location), _) => self.put_at(&mut shown, &location.clone().into()),
                    (None, Some(bytes)) => self.put_in_query(&mut shown, bytes),
                    (None, None) => {}
                }
            } else if at > 0 {
                let goals = counted_with_commas(stack.left_out, "outer goal");
                shown["name"] = format!("{goals} not recorded").into();
                shown["presentationHint"] = "label".into();
            } else {
                let port = if self.is_at_end { "End" } else { "Running" };
                let goal = abridge(&one_line(&self.query.text), 200);
                shown["name"] = format!("{port}: {goal}").into();
                self.put_in_query(&mut shown, &(0..self.query.text.len()));
            }
            frames.push(shown);
        }
        json!({ "stackFrames": frames, "totalFrames": total })
    }

    fn put_at(&mut self, frame: &mut Value, place: &Place) {
        let (sources, file) = (&mut *self.sources, Path::new(&place.file));
        frame["source"] = sources.source(file);
        frame["line"] = sources.client_line(place.line).into();
        frame["column"] = sources.client_column(file, place.line, place.column).into();
        frame["endLine"] = sources.client_line(place.end_line).into();
        frame["endColumn"] = (sources.client_column(file, place.end_line, place.end_column)).into();
    }

    fn put_in_query(&mut self, frame: &mut Value, bytes: &Range<usize>) {
        let Query { text, place, line } = self.query;
        let narrowed = place.as_ref().map(|it| it.narrowed(text, bytes));
        if let Some(place) = narrowed.as_ref().or(line.as_ref()) {
            return self.put_at(frame, place);
        }
        frame["source"] = json!({ "name": "query", "sourceReference": QUERY_SOURCE });
        for (keys, offset) in [
            (["line", "column"], bytes.start),
            (["endLine", "endColumn"], bytes.end),
        ] {
            let (line, column) = self.sources.position_in(text, offset);
            (frame[keys[0]], frame[keys[1]]) = (line.into(), column.into());
        }
    }

    fn scopes(&mut self, frame: usize) -> Value {
        let mut scopes = vec![
            ("Variables", Container::Scope(TermPath::variables(frame))),
            ("Arguments", Container::Scope(TermPath::arguments(frame))),
            ("Choice points", Container::Choices),
        ];
        // Only the constraints of the innermost frame are recorded.
        scopes.extend((frame == 0).then_some(("Constraints", Container::Constraints)));
        if self.is_at_end {
            scopes = vec![("Last answer", Container::LastAnswer)];
        }
        let scope = |(name, container)| {
            let reference = self.sight.reference(container);
            json!({ "name": name, "variablesReference": reference, "expensive": false })
        };
        let mut scopes: Vec<_> = scopes.into_iter().map(scope).collect();
        scopes[0]["presentationHint"] = "locals".into();
        json!({ "scopes": scopes })
    }

    fn variables(&mut self, arguments: &Arguments) -> Reply {
        let container = (arguments.variables_reference)
            .and_then(|it| self.sight.containers.get(it.checked_sub(1)?))
            .ok_or("there is no such `variablesReference` at this stop")?
            .clone();
        let wanted = page(arguments.start, arguments.count);
        let other = if matches!(container, Container::Parts(_)) {
            "named"
        } else {
            "indexed"
        };
        let rows = match container {
            _ if arguments.filter.as_deref() == Some(other) => Vec::new(),
            Container::Scope(path) | Container::Parts(path) => {
                let variables = self.run.variables(&path, wanted).into_iter();
                let shown: Vec<_> = variables.map(|it| self.variable(it, "value")).collect();
                return Ok(json!({ "variables": shown }));
            }
            Container::Choices => self.choices(),
            Container::Constraints => match self.run.constraints() {
                Some(goals) => numbered(goals),
                None => vec![(
                    "unknown".into(),
                    "they were not recorded at this port".into(),
                )],
            },
            Container::LastAnswer => self.last_answer.map_or_else(Vec::new, |answer| {
                let bindings = answer.bindings.clone().into_iter();
                bindings.chain(numbered(answer.residual.clone())).collect()
            }),
        };
        let row = |(name, value): (String, String)| json!({ "name": name, "value": abridge(&value, 1000), "variablesReference": 0 });
        let rows = rows.into_iter().take(wanted.end).skip(wanted.start);
        Ok(json!({ "variables": Vec::from_iter(rows.map(row)) }))
    }

    /// A variable as `variables` and `evaluate` give it, which differ in the key of its value.
    fn variable(&mut self, variable: Variable, key: &str) -> Value {
        let mut shown =
            json!({ "name": variable.name, key: variable.value, "variablesReference": 0 });
        if variable.parts > 0 {
            shown["variablesReference"] =
                self.sight.reference(Container::Parts(variable.path)).into();
            shown["indexedVariables"] = variable.parts.into();
        }
        shown
    }

    fn choices(&mut self) -> Vec<(String, String)> {
        let (choices, has_more) = self.run.choice_points();
        let mut texts = Vec::new();
        for choice in choices {
            let place =
                (choice.location).map(|it| format!(" ({}:{})", file_name(&it.file), it.line));
            texts.push(choice.text + &place.unwrap_or_default());
        }
        let mut rows = numbered(texts);
        rows.extend(has_more.then(|| ("…".into(), "older ones were not recorded".into())));
        rows
    }

    fn evaluate(&mut self, stack: &Stack, mut frame: usize, arguments: &Arguments) -> Reply {
        let text = arguments
            .expression
            .as_deref()
            .ok_or("there is no `expression`")?
            .trim();
        let path = arguments.source.as_ref().and_then(|it| it["path"].as_str());
        if let (Some("hover"), Some(path), Some(line)) =
            (arguments.context.as_deref(), path, arguments.line)
        {
            // The name under the mouse may be that of a variable of another clause.
            let (file, line) = (normalize(&path_of(path)), self.sources.engine_line(line));
            frame = (frame..stack.frames.len())
                .chain(0..frame)
                .find(|&at| self.has_line(&stack.frames[at], &file, line))
                .ok_or("this clause is not running")?;
        }
        let variables = self
            .run
            .variables(&TermPath::variables(frame), 0..usize::MAX);
        let name = text.strip_suffix('.').unwrap_or(text);
        if let Some(variable) = variables.into_iter().find(|it| it.name == name) {
            return Ok(self.variable(variable, "result"));
        }
        let result = match arguments.context.as_deref() {
            Some("repl") | None => self.run_goal(frame, text)?,
            _ => self.run.substitute(frame, text)?,
        };
        Ok(json!({ "result": result, "variablesReference": 0 }))
    }

    /// Whether a line belongs to the clause or the query whose variables a frame has.
    fn has_line(&self, frame: &StackFrame, file: &Path, line: u32) -> bool {
        let query = self
            .query
            .place
            .clone()
            .filter(|_| frame.in_query.is_some());
        (frame.clause.clone().map(Place::from).or(query)).is_some_and(|it| {
            (it.line..=it.end_line).contains(&line) && normalize(Path::new(&it.file)) == file
        })
    }

    fn run_goal(&mut self, frame: usize, goal: &str) -> Result<String, String> {
        let goal = goal.strip_prefix("?-").unwrap_or(goal);
        match self.run.evaluate(frame, goal).map_err(Ending::from) {
            Ok(Some(answer)) => {
                let text = abridge(&answer_text(&answer.into()), MAX_ANSWER_CHARS);
                Ok(format!("{text}{}", final_period(&text)))
            }
            Ok(None) => Ok("false.".to_owned()),
            Err(Ending::Error(failure)) => Err(failure.message),
            Err(_) => Err("the goal has ended the program".to_owned()),
        }
    }

    fn exception_info(&self) -> Reply {
        let Some(Reason::Exception {
            term,
            message,
            is_caught,
        }) = &self.sight.reason
        else {
            return Err("this is no stop at an exception".to_owned());
        };
        Ok(json!({
            "exceptionId": abridge(term, 200),
            "description": message.as_ref().unwrap_or(term),
            "breakMode": if *is_caught { "always" } else { "unhandled" },
        }))
    }
}

fn numbered(texts: Vec<String>) -> Vec<(String, String)> {
    (1..).map(|it: usize| it.to_string()).zip(texts).collect()
}
