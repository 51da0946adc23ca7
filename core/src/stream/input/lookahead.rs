//! The lookahead. The reader of terms needs text before it knows how much it will take, so it gets
//! this, which is only a cache of the bytes that are pending.

use resolvent_grammar::Encoding;

use super::{Fetched, Input, Reading};

/// The fewest bytes that the lookahead grows by, if that many are available.
const LOOKAHEAD_STEP: usize = 1024;

#[derive(Default)]
pub(super) struct Lookahead {
    pub(super) text: String,
    /// The text from here on is pending.
    pub(super) start: usize,
    /// The offset in the stream of the first byte that the text does not have.
    end: usize,
}

impl Reading<'_> {
    /// The next characters, as far as they have been looked at.
    pub(crate) fn lookahead(&self) -> &str {
        &self.input.lookahead.text[self.input.lookahead.start..]
    }

    /// Lends out the lookahead's text, with the offset at which its pending part starts.
    pub(crate) fn lend_lookahead(&mut self) -> (String, usize) {
        let lookahead = &mut self.input.lookahead;
        (std::mem::take(&mut lookahead.text), lookahead.start)
    }

    pub(crate) fn return_lookahead(&mut self, text: String) {
        self.input.lookahead.text = text;
    }

    /// Makes the lookahead longer, up to a line end if one is near. Gives false at the end of the
    /// stream.
    pub(crate) fn look_further(&mut self) -> Fetched<bool> {
        let lookahead = &mut self.input.lookahead;
        lookahead.text.drain(..std::mem::take(&mut lookahead.start));
        let known = lookahead.text.len();
        if known == 0 {
            lookahead.end = self.progress.bytes;
        }
        let (mut more_may_follow, wanted) = (true, known + known.max(LOOKAHEAD_STEP));
        loop {
            let Input {
                buffer,
                start,
                lookahead,
                ..
            } = &mut *self.input;
            let mut bytes = &buffer[*start + (lookahead.end - self.progress.bytes)..];
            let missing = wanted.saturating_sub(lookahead.text.len() + 1);
            let run = verbatim_start(&bytes[..missing.min(bytes.len())], self.settings.encoding);
            match self.settings.skips('\r') {
                true => lookahead.text.extend(run.split('\r')),
                false => lookahead.text.push_str(run),
            }
            bytes = &bytes[run.len()..];
            lookahead.end += run.len();
            while let Some(sequence) = self.settings.encoding.decode_first(bytes, more_may_follow) {
                bytes = &bytes[sequence.length..];
                lookahead.end += sequence.length;
                if !self.settings.skips(sequence.character) {
                    lookahead.text.push(sequence.character);
                }
                if sequence.character == '\n' && lookahead.text.len() >= wanted {
                    break;
                }
            }
            let has_grown = lookahead.text.len() > known;
            if has_grown || !more_may_follow {
                return Ok(has_grown);
            }
            more_may_follow = self.fetch()?;
        }
    }

    /// Takes the first `length` bytes of the lookahead's text.
    pub(crate) fn pass_lookahead(&mut self, length: usize) -> Fetched<()> {
        let end = self.input.lookahead.start + length;
        let text = &self.input.lookahead.text[self.input.lookahead.start..end];
        if is_verbatim(text, self.settings.encoding)
            && self.input.pending().starts_with(text.as_bytes())
        {
            self.progress.pass(text);
            self.progress.bytes += length;
            self.input.start += length;
            self.input.lookahead.start = end;
        }
        while self.input.lookahead.start < end && self.next()?.is_some() {}
        Ok(())
    }
}

/// The start of the bytes, as far as they are UTF-8 for the text that they stand for.
fn verbatim_start(bytes: &[u8], encoding: Encoding) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) if is_verbatim(text, encoding) => text,
        Err(fault) if encoding.is_utf8() => {
            str::from_utf8(&bytes[..fault.valid_up_to()]).unwrap_or_default()
        }
        _ => "",
    }
}

/// Whether the encoding spells the text as UTF-8 does.
fn is_verbatim(text: &str, encoding: Encoding) -> bool {
    encoding.is_utf8() || encoding.max_char() <= '\u{ff}' && text.is_ascii()
}
