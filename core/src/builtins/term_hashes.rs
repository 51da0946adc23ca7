//! Hashes of terms. `library/term_hashes.pl` builds on these.

use std::hash::BuildHasher;

use digest::Digest;
use rustc_hash::FxBuildHasher;

use super::TextKind;
use crate::exception::{Outcome, type_error};
use crate::subsystems::Machine;
use crate::term::Cell;

/// The bytes that a packed term has room for at first.
const USUAL_BYTES: usize = 128;

builtins! {
    "term_hash(+Term, -Hash)"
        "Hash is an integer that equal ground terms share. It stays unbound for other terms."
        => |m, [term, hash]| if m.heap.is_ground(term) { variant_hash(m, [term, hash]) } else { Ok(true) };
    "variant_hash(+Term, -Hash)"
        "Hash is an integer that variants share, within one run."
        => variant_hash;
    "$variant_sha1(+Acyclic, -Hash)" => variant_sha1;
}

fn variant_hash(m: &mut Machine, [term, hash]: [Cell; 2]) -> Outcome {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    m.heap.pack(term, &mut bytes, m.settings.memory_limit)?;
    let own = FxBuildHasher.hash_one(&bytes) >> (usize::BITS - 24);
    Ok(m.unify(hash, Cell::integer(own as i64)))
}

fn variant_sha1(m: &mut Machine, [term, hash]: [Cell; 2]) -> Outcome {
    if m.has_used_attributes && m.heap.has_attributed_variable(term) {
        return Err(type_error("free_of_attvar", term));
    }
    let digest = sha1::Sha1::digest(m.encode_term(term)?);
    let digits: [u8; 40] = std::array::from_fn(|at| {
        b"0123456789abcdef"[usize::from(digest[at / 2] >> (4 - at % 2 * 4) & 15)]
    });
    m.unify_text(
        hash,
        TextKind::Atom,
        str::from_utf8(&digits).unwrap_or_default(),
    )
}
