//! What importing a library brings: the engine's own predicates, and the others that SWI-Prolog's
//! library of that name has.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resolvent_core::rules::OperatorDeclaration;
use resolvent_core::{describe, library_exists, library_exports};
use rustc_hash::FxHashMap;

use crate::model::program::Imported;
use crate::model::swi;
use crate::model::terms::Key;

#[derive(Default)]
pub(super) struct Offer {
    pub exports: Vec<Key>,
    pub meanings: FxHashMap<Key, Imported>,
    pub operators: Vec<OperatorDeclaration>,
    /// The directives and the heads that SWI-Prolog expands, and the engine does not know.
    pub directives: Vec<&'static str>,
    pub heads: Vec<&'static str>,
}

/// The offer of a library that exists. It is the same for every program, so it is made once.
pub(super) fn offer_of(library: &str) -> Arc<Offer> {
    static OFFERS: LazyLock<Mutex<FxHashMap<String, Arc<Offer>>>> = LazyLock::new(Mutex::default);
    let mut offers = OFFERS.lock().unwrap_or_else(PoisonError::into_inner);
    let offer = offers.entry(library.to_owned());
    Arc::clone(offer.or_insert_with(|| Arc::new(Offer::new(library))))
}

impl Offer {
    fn new(library: &str) -> Self {
        let mut offer = Self::default();
        if let Some(exports) = library_exports(library) {
            for &it in &exports.predicates {
                offer.add(Key::new(it.name, it.arity), Imported::Library(it));
            }
            offer.operators.clone_from(&exports.operators);
        }
        let Some(original) = swi::library(library) else {
            return offer;
        };
        for it in &original.predicates {
            match describe(it.name, it.arity).filter(|own| !own.needs_import) {
                // The engine provides the predicate without the import.
                Some(_) if library_exists(library) => {}
                Some(own) => offer.add(Key::new(it.name, it.arity), Imported::Library(own)),
                None => offer.add(Key::new(it.name, it.arity), Imported::Unsupported(it)),
            }
        }
        for operator in &original.operators {
            if offer.operators.iter().all(|(name, _)| *name != operator.0)
                || !library_exists(library)
            {
                offer.operators.push(operator.clone());
            }
        }
        if !library_exists(library) {
            offer.heads.clone_from(&original.heads);
        }
        let is_unknown = |name: &&str| (1..=4).all(|arity| describe(name, arity).is_none());
        offer
            .directives
            .extend(original.directives.iter().copied().filter(is_unknown));
        offer
    }

    fn add(&mut self, key: Key, meaning: Imported) {
        if !self.meanings.contains_key(&key) {
            self.exports.push(key.clone());
            self.meanings.insert(key, meaning);
        }
    }
}
