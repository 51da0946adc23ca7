//! A sequence of clauses that can change while calls are going through it.
//!
//! A call sees the clauses that were there when it began (ISO's logical update view). Clauses are
//! only added at the ends, beyond the bounds that a cursor has taken, and an erased clause stays in
//! place. Compaction never disturbs a cursor: the cursor keeps the old sequence, and the chain
//! makes a new one.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::Clause;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Front,
    Back,
}

#[derive(Default)]
pub(super) struct Chain(Rc<RefCell<Links>>);

#[derive(Default)]
struct Links {
    clauses: VecDeque<Rc<Clause>>,
    /// The position of the first clause. Adding at the front lowers it, so that no other position
    /// shifts.
    front: isize,
    /// The number of clauses at the front that are known to be erased.
    skip: usize,
    erased: usize,
}

#[derive(Clone)]
pub(crate) struct Cursor {
    links: Rc<RefCell<Links>>,
    next: isize,
    end: isize,
    generation: u64,
}

impl Chain {
    /// The number of clauses that are not erased.
    pub(super) fn len(&self) -> usize {
        let links = self.0.borrow();
        links.clauses.len() - links.erased
    }

    pub(super) fn clauses(&self) -> Vec<Rc<Clause>> {
        self.first(usize::MAX)
    }

    pub(super) fn first(&self, count: usize) -> Vec<Rc<Clause>> {
        self.0
            .borrow()
            .clauses
            .iter()
            .filter(|clause| !clause.is_erased())
            .take(count)
            .cloned()
            .collect()
    }

    pub(super) fn add(&mut self, clause: Rc<Clause>, end: End) {
        self.trim();
        if end == End::Front && self.0.borrow().skip > 0 {
            *self = self.clauses().into();
        }
        let mut links = self.0.borrow_mut();
        match end {
            End::Back => links.clauses.push_back(clause),
            End::Front => {
                links.clauses.push_front(clause);
                links.front -= 1;
            }
        }
    }

    /// Takes note that one of the clauses has been erased.
    pub(super) fn count_erased(&mut self) {
        self.0.borrow_mut().erased += 1;
        self.trim();
        if self.0.borrow().erased > self.len() + 4 {
            *self = self.clauses().into();
        }
    }

    /// Gets erased clauses at the ends out of the way, so that stacks and queues stay cheap.
    #[inline]
    fn trim(&mut self) {
        let links = &mut *self.0.borrow_mut();
        if links.erased == 0 {
            return;
        }
        while links
            .clauses
            .get(links.skip)
            .is_some_and(|clause| clause.is_erased())
        {
            links.skip += 1;
        }
        if Rc::strong_count(&self.0) == 1 {
            links.clauses.drain(..links.skip);
            links.erased -= std::mem::take(&mut links.skip);
            while links
                .clauses
                .pop_back_if(|clause| clause.is_erased())
                .is_some()
            {
                links.erased -= 1;
            }
        }
    }

    #[inline]
    pub(super) fn cursor(&mut self, generation: u64) -> Cursor {
        self.trim();
        let links = self.0.borrow();
        let (next, end) = (
            links.front + links.skip as isize,
            links.front + links.clauses.len() as isize,
        );
        Cursor {
            links: Rc::clone(&self.0),
            next,
            end,
            generation,
        }
    }
}

impl From<Vec<Rc<Clause>>> for Chain {
    fn from(clauses: Vec<Rc<Clause>>) -> Chain {
        Chain(Rc::new(RefCell::new(Links {
            clauses: clauses.into(),
            ..Links::default()
        })))
    }
}

impl Cursor {
    /// The next clause that is `wanted`, and whether there is another after it.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        wanted: impl Fn(&Clause) -> bool,
    ) -> Option<(Rc<Clause>, bool)> {
        let links = self.links.borrow();
        let at = |position: isize| &links.clauses[(position - links.front) as usize];
        let mut matches = (self.next..self.end)
            .filter(|&next| at(next).is_visible_at(self.generation) && wanted(at(next)));
        let first = matches.next()?;
        self.next = matches.next().unwrap_or(self.end);
        Some((Rc::clone(at(first)), self.next < self.end))
    }

    /// The clauses among the next `count` positions that the call can still see, and whether those
    /// are the last positions.
    pub(crate) fn upcoming(&self, count: usize) -> (Vec<Rc<Clause>>, bool) {
        let links = self.links.borrow();
        let at = |position: isize| &links.clauses[(position - links.front) as usize];
        let clauses = (self.next..self.end).take(count).map(at);
        let visible = clauses.filter(|clause| clause.is_visible_at(self.generation));
        let is_all = (self.next..self.end).len() <= count;
        (visible.cloned().collect(), is_all)
    }

    pub(crate) fn for_each_remaining(&self, mut visit: impl FnMut(&Clause)) {
        let links = self.links.borrow();
        (self.next..self.end)
            .for_each(|position| visit(&links.clauses[(position - links.front) as usize]));
    }
}
