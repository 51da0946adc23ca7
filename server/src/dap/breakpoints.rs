//! The client's breakpoints, which it may set before there is a program.

use std::path::Path;

use resolvent_core::{Breakpoint, DebugRun, Placement, Trigger};
use serde::Deserialize;
use serde_json::{Value, json};

use super::connection::{Reply, Request};
use super::launch::Query;
use super::sources::{Sources, path_of};
use crate::paths::normalize;

/// The run that the breakpoints are for.
pub struct Target<'a, 'e> {
    pub run: &'a mut DebugRun<'e>,
    pub query: &'a Query,
}

#[derive(Default)]
pub struct Breakpoints {
    all: Vec<Breakpoint>,
    last_id: usize,
    exception_filters: Vec<String>,
}

#[derive(Deserialize)]
struct Arguments {
    source: Option<Source>,
    breakpoints: Option<Vec<Wanted>>,
    /// The older form of `breakpoints`.
    lines: Option<Vec<u32>>,
    filters: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Source {
    path: Option<String>,
}

#[derive(Deserialize)]
struct Wanted {
    line: Option<u32>,
    name: Option<String>,
    condition: Option<String>,
}

impl Breakpoints {
    /// Replaces the breakpoints of one file, those on predicates, or those on exceptions.
    pub fn set(
        &mut self,
        request: &Request,
        sources: &mut Sources,
        target: Option<Target>,
    ) -> Reply {
        let arguments: Arguments = request.parse()?;
        let mut wanted = arguments.breakpoints.unwrap_or_default();
        let first = match &*request.command {
            "setExceptionBreakpoints" => {
                self.exception_filters = arguments.filters.unwrap_or_default();
                self.all.len()
            }
            "setFunctionBreakpoints" => {
                let trigger = |it: &Wanted| Some(Trigger::Predicate(it.name.clone()?));
                self.replace(None, &wanted, &trigger)
                    .ok_or("a breakpoint needs a `name`")?
            }
            _ => {
                let source = arguments.source.ok_or("the breakpoints need a `source`")?;
                let file = sources.identify(&path_of(&source.path.unwrap_or_default()));
                if wanted.is_empty() {
                    wanted.extend(arguments.lines.into_iter().flatten().map(|line| Wanted {
                        line: Some(line),
                        name: None,
                        condition: None,
                    }));
                }
                let trigger =
                    |it: &Wanted| Some(Trigger::Line(file.clone(), sources.engine_line(it.line?)));
                self.replace(Some(&file), &wanted, &trigger)
                    .ok_or("a breakpoint needs a `line`")?
            }
        };
        let mut reports = self.apply(sources, target).split_off(first);
        if request.command == "setExceptionBreakpoints" {
            let report = |it: &String| json!({ "verified": it == "caught" || it == "uncaught" });
            reports = self.exception_filters.iter().map(report).collect();
        }
        Ok(json!({ "breakpoints": reports }))
    }

    /// Puts new breakpoints last, in place of those of a file or on predicates, and gives the index of
    /// the first. One that is unchanged keeps its id, by which the record knows where it has held.
    fn replace(
        &mut self,
        file: Option<&Path>,
        wanted: &[Wanted],
        trigger: &dyn Fn(&Wanted) -> Option<Trigger>,
    ) -> Option<usize> {
        let mut new: Vec<Breakpoint> = Vec::new();
        for each in wanted {
            let trigger = trigger(each)?;
            let condition = each.condition.clone().filter(|it| !it.trim().is_empty());
            let is_same = |it: &&Breakpoint| it.trigger == trigger && it.condition == condition;
            let is_free = |it: &&Breakpoint| new.iter().all(|taken| taken.id != it.id);
            let kept = self.all.iter().filter(is_same).find(is_free);
            self.last_id += usize::from(kept.is_none());
            new.push(Breakpoint {
                id: kept.map_or(self.last_id, |it| it.id),
                trigger,
                condition,
            });
        }
        self.all.retain(|it| match &it.trigger {
            Trigger::Line(own, _) => Some(&**own) != file,
            Trigger::Predicate(_) => file.is_some(),
        });
        let first = self.all.len();
        self.all.extend(new);
        Some(first)
    }

    /// Gives the run all breakpoints, and tells of each as the protocol does.
    pub fn apply(&self, sources: &Sources, target: Option<Target>) -> Vec<Value> {
        let Some(Target { run, query }) = target else {
            let message = "The program has not been loaded for debugging.";
            let pending = |it: &Breakpoint| json!({ "id": it.id, "verified": false, "reason": "pending", "message": message });
            return self.all.iter().map(pending).collect();
        };
        let has = |name| self.exception_filters.iter().any(|it| it == name);
        run.stop_at_exceptions(has("caught"), has("uncaught"));
        let on_query = self.on_query(query);
        let report = |(breakpoint, placement): (&Breakpoint, Placement)| {
            let placement = match &query.place {
                Some(place) if on_query.contains(&breakpoint.id) => {
                    Placement::Placed(Some(place.line))
                }
                _ => placement,
            };
            let mut report = json!({ "id": breakpoint.id, "verified": true });
            match placement {
                Placement::Placed(None) => {}
                Placement::Placed(Some(line)) => report["line"] = sources.client_line(line).into(),
                Placement::Refused(reason) => {
                    (report["verified"], report["message"]) = (false.into(), reason.into());
                }
            }
            report
        };
        self.all
            .iter()
            .zip(run.set_breakpoints(&self.all))
            .map(report)
            .collect()
    }

    /// The ids of the breakpoints in the lines of the query, which stop at its start.
    pub fn on_query(&self, query: &Query) -> Vec<usize> {
        let Some(place) = &query.place else {
            return Vec::new();
        };
        let own = normalize(Path::new(&place.file));
        let is_there = |it: &&Breakpoint| {
            it.condition.is_none()
                && matches!(&it.trigger, Trigger::Line(file, line)
                    if *file == own && (place.line..=place.end_line).contains(line))
        };
        self.all.iter().filter(is_there).map(|it| it.id).collect()
    }
}
