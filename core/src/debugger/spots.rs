//! Spots: the heads and goals of the program, numbered so that a clause's debugging copy can name them.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::source::Site;
use crate::term::{Atom, AtomMarks};

pub(super) type SpotId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SpotKind {
    Head,
    Goal,
    /// The start of a branch, or a goal that the reader has added. It takes no breakpoint.
    Other,
}

pub(super) struct Spot {
    pub(super) kind: SpotKind,
    pub(super) site: Option<Site>,
    pub(super) module: Atom,
    /// For a head, the names of its clause's variables, if they are known.
    pub(super) names: Option<Rc<[String]>>,
    /// Whether the spot lies in a clause that has a breakpoint.
    pub(super) is_marked: bool,
    /// The indexes of the breakpoints on the spot itself.
    pub(super) breakpoints: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Spots {
    all: Vec<Spot>,
    numbers: FxHashMap<(SpotKind, Option<Site>, Atom), SpotId>,
    marked: Vec<SpotId>,
}

impl Index<SpotId> for Spots {
    type Output = Spot;

    fn index(&self, id: SpotId) -> &Spot {
        &self.all[id]
    }
}

impl Spots {
    /// The number of a spot, and whether it is new.
    pub(super) fn intern(
        &mut self,
        kind: SpotKind,
        site: Option<Site>,
        module: Atom,
    ) -> (SpotId, bool) {
        let next = self.all.len();
        let id = *self.numbers.entry((kind, site, module)).or_insert(next);
        if id == next {
            self.all.push(Spot {
                kind,
                site,
                module,
                names: None,
                is_marked: false,
                breakpoints: Vec::new(),
            });
        }
        (id, id == next)
    }

    pub(super) fn name_variables(&mut self, head: SpotId, names: &[String]) {
        self.all[head].names = Some(names.into());
    }

    pub(super) fn mark(&mut self, id: SpotId, breakpoint: Option<usize>) {
        let spot = &mut self.all[id];
        if !std::mem::replace(&mut spot.is_marked, true) {
            self.marked.push(id);
        }
        if let Some(breakpoint) = breakpoint.filter(|it| !spot.breakpoints.contains(it)) {
            spot.breakpoints.push(breakpoint);
        }
    }

    pub(super) fn clear_marks(&mut self) {
        for id in self.marked.drain(..) {
            (self.all[id].is_marked, self.all[id].breakpoints) = (false, Vec::new());
        }
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.all.iter().for_each(|it| marks.atom(it.module));
    }
}
