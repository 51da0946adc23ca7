//! Cryptographic hashes and random bytes. `library/digests.pl` builds on these.
//!
//! The state of a hash is a string of bytes on the heap, so a program may go on from an earlier state
//! and nothing has to be freed. The empty string is the state before any data.

use digest::Digest;
use digest::common::hazmat::SerializableState;
use resolvent_grammar::Encoding;

use super::TextKind;
use crate::exception::{Outcome, domain_error};
use crate::stream::file_error;
use crate::subsystems::Machine;
use crate::term::Cell;

builtins! {
    "$digest_add(+Algorithm, +State0, +Text, +Encoding, -State)" => add;
    "$digest_end(+Algorithm, +State, -Bytes)" => |m, [algorithm, state, bytes]| {
        let hash = resume(m, algorithm, state)?.hash_with(&[]);
        Ok(unify_bytes(m, bytes, &hash))
    };
    "$pbkdf2_block(+Algorithm, +Inner, +Outer, +Salt, +Rounds, -Bytes)" => pbkdf2_block;
    "$secure_bytes(+Count, -Bytes)" => secure_bytes;
    "$uuid(+Version, +Bytes, -Uuid)" => make_uuid;
}

/// The number of rounds of PBKDF2 between two checks of the limits.
const ROUNDS_PER_CHECK: usize = 1024;

trait Hasher {
    fn add(&mut self, bytes: &[u8]);
    fn state(&self) -> Vec<u8>;
    /// The hash of the data so far with `more` after it.
    fn hash_with(&self, more: &[u8]) -> Vec<u8>;
}

impl<D: Digest + SerializableState + Clone> Hasher for D {
    #[inline(never)]
    fn add(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }

    fn state(&self) -> Vec<u8> {
        self.serialize().to_vec()
    }

    fn hash_with(&self, more: &[u8]) -> Vec<u8> {
        let mut copy = self.clone();
        copy.add(more);
        copy.finalize().to_vec()
    }
}

type Resume = fn(&[u8]) -> Option<Box<dyn Hasher>>;

const ALGORITHMS: &[(&str, Resume)] = &[
    ("md5", from_state::<md5::Md5>),
    ("ripemd160", from_state::<ripemd::Ripemd160>),
    ("sha1", from_state::<sha1::Sha1>),
    ("sha224", from_state::<sha2::Sha224>),
    ("sha256", from_state::<sha2::Sha256>),
    ("sha384", from_state::<sha2::Sha384>),
    ("sha512", from_state::<sha2::Sha512>),
    ("sha512_256", from_state::<sha2::Sha512_256>),
    ("sha3_224", from_state::<sha3::Sha3_224>),
    ("sha3_256", from_state::<sha3::Sha3_256>),
    ("sha3_384", from_state::<sha3::Sha3_384>),
    ("sha3_512", from_state::<sha3::Sha3_512>),
];

fn from_state<D>(state: &[u8]) -> Option<Box<dyn Hasher>>
where
    D: Digest + SerializableState + Clone + 'static,
{
    Some(Box::new(match state {
        [] => D::new(),
        _ => D::deserialize(state.try_into().ok()?).ok()?,
    }))
}

fn resume(m: &Machine, algorithm: Cell, state: Cell) -> Outcome<Box<dyn Hasher>> {
    let resume = m.choice(algorithm, "algorithm", ALGORITHMS)?;
    resume(&m.encoded_text(state, Encoding::Octet)?).ok_or_else(|| domain_error("context", state))
}

fn unify_bytes(m: &mut Machine, list: Cell, bytes: &[u8]) -> bool {
    m.unify_list(list, bytes.iter().map(|&byte| Cell::integer(byte.into())))
}

fn add(m: &mut Machine, [algorithm, before, text, encoding, after]: [Cell; 5]) -> Outcome {
    let mut hasher = resume(m, algorithm, before)?;
    let bytes = m.encoded_text(text, m.encoding(encoding)?)?;
    hasher.add(&bytes);
    m.count_inferences(bytes.len() / 64);
    let state: String = hasher.state().into_iter().map(char::from).collect();
    m.unify_text(after, TextKind::String, &state)
}

/// The function F of RFC 8018. `inner` and `outer` are the two states that an HMAC key gives, and
/// `salt` ends in the number of the block.
fn pbkdf2_block(m: &mut Machine, arguments: [Cell; 6]) -> Outcome {
    let [algorithm, inner, outer, salt, rounds, result] = arguments;
    let (inner, outer) = (resume(m, algorithm, inner)?, resume(m, algorithm, outer)?);
    let hmac = |bytes: &[u8]| outer.hash_with(&inner.hash_with(bytes));
    let mut link = hmac(&m.encoded_text(salt, Encoding::Octet)?);
    let mut block = link.clone();
    for round in 1..m.natural(rounds)? {
        if round % ROUNDS_PER_CHECK == 0 {
            m.count_inferences(ROUNDS_PER_CHECK);
            m.check_stop()?;
        }
        link = hmac(&link);
        block.iter_mut().zip(&link).for_each(|(sum, it)| *sum ^= it);
    }
    Ok(unify_bytes(m, result, &block))
}

fn secure_bytes(m: &mut Machine, [count, list]: [Cell; 2]) -> Outcome {
    let length = m.natural(count)?;
    m.check_room(length.saturating_mul(2))?;
    let mut bytes = vec![0; length];
    // No seed makes these bytes repeat.
    m.evaluator.repeatability.may_vary = true;
    let filled = m.host.secure_random(&mut bytes);
    filled.map_err(|cause| file_error(["generate", "random_bytes"], count, &cause))?;
    Ok(unify_bytes(m, list, &bytes))
}

/// Marks the first sixteen bytes with the version and the variant of RFC 9562, and spells them.
fn make_uuid(m: &mut Machine, [version, bytes, result]: [Cell; 3]) -> Outcome {
    use uuid::{Builder, Variant, Version};
    let version = match m.integer(version)? {
        1 => Version::Mac,
        3 => Version::Md5,
        5 => Version::Sha1,
        _ => Version::Random,
    };
    let Some(&first) = m.encoded_text(bytes, Encoding::Octet)?.first_chunk() else {
        return Ok(false);
    };
    let builder = Builder::from_bytes(first).with_variant(Variant::RFC4122);
    let uuid = builder.with_version(version).into_uuid();
    m.unify_text(result, TextKind::Atom, &uuid.to_string())
}
