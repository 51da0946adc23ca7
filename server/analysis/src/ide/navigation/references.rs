//! Every place that names a predicate.
//!
//! A file can belong to several programs, and a name in it can mean something else in each. So the
//! mentions of each program are grouped by their meaning there, and groups that share a mention are
//! joined. Two exercises have nothing in common unless a file that both load names the predicate.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::mentions::Mentions;
use super::navigator::{Navigator, Place};
use super::variables::variable_at;
use crate::load::dependents::DependentSearch;
use crate::load::loader;
use crate::load::sources::Sources;
use crate::model::mention::{Mention, Usage};
use crate::model::program::{Program, Resolution};
use crate::model::span::Span;
use crate::model::terms::Key;

/// The mentions that have one meaning in one program.
pub(super) struct Group {
    pub program: Arc<Program>,
    /// Each mention, with the index of its file.
    pub mentions: Vec<(usize, Mention)>,
}

/// What a name means in one program, in a form that can be compared.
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
            Resolution::Provided(_) | Resolution::Unsupported(_) => Self::Provided,
            Resolution::Unknown => Self::Unknown,
        }
    }
}

impl Navigator<'_> {
    /// The places of the variable or predicate at an offset, by file and then in source order.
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

    /// The references that lie in the analysed file.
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

    /// The groups that are joined to a mention in the analysed file.
    pub(super) fn groups_of(&self, mention: &Mention) -> Vec<Group> {
        let path = &self.file.path;
        let mut search = ReferenceSearch {
            sources: self.sources,
            key: &mention.key,
            dependent_search: DependentSearch::default(),
            paths: IndexSet::default(),
            waiting: Vec::new(),
            by_place: FxHashMap::default(),
            reached: FxHashSet::default(),
            joined: Vec::new(),
        };
        let location = (search.paths.insert_full(path.clone()).0, mention.span.start);
        search.add_loaders_of(location.0);
        // The file is loaded by itself only if no program that loads it has the mention, because by
        // itself it shows only a part of what its names mean.
        if !search.by_place.contains_key(&location) {
            search.add_program(loader::load(path, self.sources));
        }
        search.groups_connected_to(location)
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

/// The number of a file, and the start of a name in it.
type Location = (usize, usize);

struct ReferenceSearch<'s> {
    sources: &'s Sources,
    key: &'s Key,
    dependent_search: DependentSearch,
    /// Gives each file one number, because each program numbers its files in its own way.
    paths: IndexSet<PathBuf, FxBuildHasher>,
    /// The groups that have not been joined.
    waiting: Vec<Option<(Group, Vec<Location>)>>,
    /// For each place, the indexes in `waiting` of the groups that have a mention there.
    by_place: FxHashMap<Location, Vec<usize>>,
    reached: FxHashSet<Location>,
    joined: Vec<Group>,
}

impl ReferenceSearch<'_> {
    fn groups_connected_to(mut self, first: Location) -> Vec<Group> {
        let (mut pending, mut files) = (vec![first], FxHashSet::default());
        while let Some(location) = pending.pop() {
            // Every program that has this file is read before any of its places is looked up.
            if files.insert(location.0) {
                self.add_loaders_of(location.0);
            }
            for index in self.by_place.remove(&location).unwrap_or_default() {
                if let Some((group, locations)) = self.waiting[index].take() {
                    pending.extend(locations.into_iter().filter(|&it| self.reached.insert(it)));
                    self.joined.push(group);
                }
            }
        }
        self.joined
    }

    fn add_loaders_of(&mut self, file: usize) {
        for program in self
            .dependent_search
            .new_loaders(&self.paths[file], self.sources)
        {
            self.add_program(program);
        }
    }

    fn add_program(&mut self, program: Arc<Program>) {
        let mut finder = Mentions::new(&program, Some(&self.key.name));
        let mut by_meaning = FxHashMap::<_, (Vec<_>, Vec<_>)>::default();
        for (index, file) in program.files.iter().enumerate() {
            let mut number = None;
            let mentions = finder.in_file(file).into_iter();
            for mention in mentions.filter(|it| it.key == *self.key) {
                let number =
                    number.get_or_insert_with(|| self.paths.insert_full(file.path.clone()).0);
                let identity = Identity::new(&mention.resolve(&program));
                let (mentions, locations) = by_meaning.entry(identity).or_default();
                locations.push((*number, mention.span.start));
                mentions.push((index, mention));
            }
        }
        for (mentions, locations) in by_meaning.into_values() {
            for &location in &locations {
                self.by_place
                    .entry(location)
                    .or_default()
                    .push(self.waiting.len());
            }
            let program = Arc::clone(&program);
            self.waiting
                .push(Some((Group { program, mentions }, locations)));
        }
    }
}
