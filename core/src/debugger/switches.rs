//! What `trace/0`, `spy/1`, `leash/1` and their like have switched on.

use super::frames::Frame;
use super::{Pace, Port};
use crate::builtins::builtins;
use crate::exception::{Outcome, domain_error, mismatch};
use crate::program::{Boxing, PredicateId};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// Whether the console tracer is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugMode {
    /// It is off.
    #[default]
    Off,
    /// It begins to trace at a spy point.
    Debug,
    /// It shows every port.
    Trace,
}

const MODES: [(&str, DebugMode); 3] = [
    ("off", DebugMode::Off),
    ("debug", DebugMode::Debug),
    ("trace", DebugMode::Trace),
];

#[derive(Clone, Copy)]
pub(super) struct Ports(usize);

impl Ports {
    pub(super) fn has(self, port: Port) -> bool {
        self.0 >> port as usize & 1 == 1
    }
}

impl Default for Ports {
    fn default() -> Ports {
        let usual = [
            Port::Call,
            Port::Exit,
            Port::Redo,
            Port::Fail,
            Port::Exception,
            Port::Wait,
        ];
        Ports(
            usual
                .iter()
                .fold(0, |bits, &port| bits | 1 << port as usize),
        )
    }
}

#[derive(Clone, Default)]
pub(crate) struct Switches {
    pub(crate) mode: DebugMode,
    pub(super) visible: Ports,
    pub(super) leashed: Ports,
    pub(super) spied: Vec<PredicateId>,
}

builtins! {
    "$debug_mode(-Mode)" => |m, [mode]| {
        let own = m.atom(MODES[m.subsystems.debugger.switches.mode as usize].0);
        Ok(m.unify(mode, own))
    };
    "$set_debug_mode(+Mode)" => |m, [mode]| {
        let name = m.name_of(mode)?;
        let own = MODES.iter().find(|it| it.0 == name).ok_or_else(|| domain_error("debug_mode", mode))?.1;
        // A picture or a client shows the run in its own way.
        if m.subsystems.tracer.is_none() && m.subsystems.debugger.run.client.is_none() {
            m.subsystems.debugger.switches.mode = own;
            m.follow_switches();
        }
        Ok(true)
    };
    "$switch_port(+Kind, +Port, +IsOn)" => switch_port;
    "$switch_spy_points(+Predicates, +IsOn, -Changed)" => switch_spy_points;
    "$spy_points(-Predicates)" => |m, [predicates]| {
        let own = m.indicators(&m.subsystems.debugger.switches.spied.clone());
        Ok(m.unify(predicates, own))
    };
}

fn switch_port(m: &mut Machine, [kind, port, is_on]: [Cell; 3]) -> Outcome {
    let name = m.name_of(port)?;
    let own = Port::ALL
        .into_iter()
        .find(|it| it.name().eq_ignore_ascii_case(name));
    let bit = 1 << own.ok_or_else(|| domain_error("port", port))? as usize;
    let is_leash = m.name_of(kind)? == "leash";
    let switches = &mut m.subsystems.debugger.switches;
    let ports = if is_leash {
        &mut switches.leashed
    } else {
        &mut switches.visible
    };
    ports.0 = if is_on == Cell::TRUE {
        ports.0 | bit
    } else {
        ports.0 & !bit
    };
    Ok(true)
}

fn switch_spy_points(m: &mut Machine, [term, is_on, changed]: [Cell; 3]) -> Outcome {
    let mut ids = m
        .predicates_named(term)
        .ok_or_else(|| mismatch("predicate_indicator", term))?;
    if let (true, Ok((module, functor))) =
        (ids.is_empty(), m.indicated(m.subsystems.query_module, term))
    {
        let id = m.resolve(module, functor);
        ids.extend(m.program[id].is_defined().then_some(id));
    }
    let spied = &mut m.subsystems.debugger.switches.spied;
    spied.retain(|it| !ids.contains(it));
    spied.extend(ids.iter().filter(|_| is_on == Cell::TRUE));
    m.switch_boxes();
    let own = m.indicators(&ids);
    Ok(m.unify(changed, own))
}

impl Machine {
    fn indicators(&mut self, ids: &[PredicateId]) -> Cell {
        let mut all = Vec::new();
        for &id in ids {
            let indicator = self.heap.indicator(self.program[id].functor);
            all.push(match self.public_module_name(self.program[id].module) {
                Atom::USER | Atom::SYSTEM => indicator,
                module => self.heap.compound(Atom::COLON, &[module.into(), indicator]),
            });
        }
        self.heap.list(all)
    }

    /// Sets the pace and the boxes as the switches say, at the start of a query or after a change.
    pub(crate) fn follow_switches(&mut self) {
        let is_tracing = self.subsystems.debugger.switches.mode == DebugMode::Trace;
        self.set_pace(if is_tracing { Pace::Creep } else { Pace::Leap });
        self.switch_boxes();
    }

    /// Gives the program's predicates boxes, if there is anything to stop at, and else takes them away.
    pub(crate) fn switch_boxes(&mut self) {
        let debugger = &self.subsystems.debugger;
        let is_on = debugger.run.client.is_some()
            || match debugger.switches.mode {
                DebugMode::Off => false,
                DebugMode::Debug => !debugger.switches.spied.is_empty(),
                DebugMode::Trace => true,
            };
        if is_on != debugger.is_on() {
            self.subsystems.debugger.boxing = is_on.then(|| self.system_predicate("$debug_box", 2));
            self.program.boxing = if is_on { Boxing::All } else { Boxing::None };
            self.program.discard_all_code();
        }
        self.renew_quiet();
    }

    pub(super) fn is_at_spy_point(&self) -> bool {
        let frame = Frame::around(&self.heap, self.program_context());
        frame.is_some_and(|it| {
            self.subsystems
                .debugger
                .switches
                .spied
                .contains(&it.predicate(&self.heap))
        })
    }
}
