//! Every place that names a predicate.
//!
//! A file can belong to several programs, and a name in it can mean something else in each. So the
//! mentions of each program are grouped by their meaning there, and groups that share a mention are
//! joined. Two exercises have nothing in common unless a file that both load names the predicate.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{Mention, Mentions, Usage};
use super::variables::variable_at;
use super::{Navigator, Place};
use crate::analysis::neighbours::Ascent;
use crate::analysis::program::{Program, Resolution};
use crate::analysis::terms::Key;
use crate::analysis::{Sources, Span};

/// The mentions that have one meaning in one program.
pub(super) struct Group {
    pub program: Arc<Program>,
    /// With the index of their file.
    pub mentions: Vec<(usize, Mention)>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity<'p> {
    User(&'p str, &'p Key),
    Provided,
    Unknown,
}

impl<'p> Identity<'p> {
    pub fn new(resolution: &Resolution<'p>) -> Self {
        match *resolution {
            Resolution::User { module, key, .. } => Self::User(module, key),
            Resolution::Provided(_) => Self::Provided,
            Resolution::Unknown => Self::Unknown,
        }
    }
}

impl Navigator<'_> {
    /// Of the variable or predicate at an offset, by file and then in source order.
    pub fn references(&self, offset: usize) -> Vec<(Place, Usage)> {
        if let Some(places) = self.variable_places(offset) {
            let placed = |(span, usage)| (Place::new(self.file, span), usage);
            return places.into_iter().map(placed).collect();
        }
        let groups = self.mention_at(offset).map(|it| self.groups_of(&it));
        let groups = groups.unwrap_or_default();
        let placed = |(program, file, mention): (&Program, usize, &Mention)| {
            (
                Place::new(&program.files[file], mention.span.clone()),
                mention.usage,
            )
        };
        distinct(&groups).map(placed).collect()
    }

    /// The references within this file.
    pub fn highlights(&self, offset: usize) -> Vec<(Span, Usage)> {
        if let Some(places) = self.variable_places(offset) {
            return places;
        }
        let Some(meaning) = self.meanings_at(offset).into_iter().next() else {
            return Vec::new();
        };
        let (program, key) = (meaning.program, &meaning.mention.key);
        let identity = Identity::new(&meaning.resolution);
        let file = program.file(&self.file.path).into_iter();
        file.flat_map(|file| Mentions::new(program, Some(&key.name)).in_file(file))
            .filter(|it| it.key == *key && Identity::new(&it.resolve(program)) == identity)
            .map(|it| (it.span, it.usage))
            .collect()
    }

    fn variable_places(&self, offset: usize) -> Option<Vec<(Span, Usage)>> {
        let places = variable_at(self.file, offset)?.places.into_iter();
        let usages = [Usage::Definition]
            .into_iter()
            .chain(std::iter::repeat(Usage::Other));
        Some(places.zip(usages).collect())
    }

    /// The groups that are joined to a mention in this file.
    pub(super) fn groups_of(&self, mention: &Mention) -> Vec<Group> {
        let path = &self.file.path;
        let mut search = Search {
            sources: self.sources,
            key: &mention.key,
            ascent: Ascent::default(),
            waiting: Vec::new(),
            by_place: FxHashMap::default(),
            reached: FxHashSet::default(),
            pending: vec![(path.clone(), mention.span.start)],
            joined: Vec::new(),
        };
        // Alone, a file that others load would show only a part of what its names mean.
        if !search.add_loaders_of(path) {
            search.add_program(self.sources.program(path));
        }
        search.finish()
    }
}

/// Each mention once, by file and then in source order.
pub(super) fn distinct(groups: &[Group]) -> impl Iterator<Item = (&Program, usize, &Mention)> {
    let mut sorted = BTreeMap::new();
    for Group { program, mentions } in groups {
        for (file, mention) in mentions {
            let place = (program.files[*file].path.as_os_str(), mention.span.start);
            sorted.entry(place).or_insert((&**program, *file, mention));
        }
    }
    sorted.into_values()
}

/// A file, and the start of a name in it.
type Spot = (PathBuf, usize);

struct Search<'s> {
    sources: &'s Sources,
    key: &'s Key,
    ascent: Ascent,
    /// The groups that have not been joined.
    waiting: Vec<Option<Group>>,
    /// Into `waiting`.
    by_place: FxHashMap<Spot, Vec<usize>>,
    reached: FxHashSet<Spot>,
    pending: Vec<Spot>,
    joined: Vec<Group>,
}

impl Search<'_> {
    fn finish(mut self) -> Vec<Group> {
        while let Some(spot) = self.pending.pop() {
            self.add_loaders_of(&spot.0);
            for index in self.by_place.remove(&spot).unwrap_or_default() {
                if let Some(group) = self.waiting[index].take() {
                    self.join(group);
                }
            }
        }
        self.joined
    }

    fn join(&mut self, group: Group) {
        let new = spots(&group).filter(|spot| self.reached.insert(spot.clone()));
        self.pending.extend(new);
        self.joined.push(group);
    }

    /// Tells whether there were new ones.
    fn add_loaders_of(&mut self, path: &Path) -> bool {
        let loaders = self.ascent.new_loaders(path, self.sources);
        let are_any = loaders.iter().any(|it| it.file(path).is_some());
        loaders.into_iter().for_each(|it| self.add_program(it));
        are_any
    }

    fn add_program(&mut self, program: Arc<Program>) {
        let mut finder = Mentions::new(&program, Some(&self.key.name));
        let mut by_meaning = FxHashMap::<_, Vec<_>>::default();
        for (index, file) in program.files.iter().enumerate() {
            for mention in finder
                .in_file(file)
                .into_iter()
                .filter(|it| it.key == *self.key)
            {
                let identity = Identity::new(&mention.resolve(&program));
                by_meaning
                    .entry(identity)
                    .or_default()
                    .push((index, mention));
            }
        }
        for mentions in by_meaning.into_values() {
            let program = Arc::clone(&program);
            let group = Group { program, mentions };
            if spots(&group).any(|spot| self.reached.contains(&spot)) {
                self.join(group);
                continue;
            }
            for spot in spots(&group) {
                self.by_place
                    .entry(spot)
                    .or_default()
                    .push(self.waiting.len());
            }
            self.waiting.push(Some(group));
        }
    }
}

fn spots(group: &Group) -> impl Iterator<Item = Spot> {
    let files = &group.program.files;
    (group.mentions.iter()).map(|(file, mention)| (files[*file].path.clone(), mention.span.start))
}
