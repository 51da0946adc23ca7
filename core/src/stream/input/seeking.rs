//! Moving about in an input stream, and counting its lines again afterwards.

use std::io::{Seek, SeekFrom};

use super::{Fetched, Reading, Source};
use crate::stream::Progress;

/// The most bytes that the first fetch after a seek asks for.
const FETCH_AFTER_SEEK: usize = 2048;
/// The fewest bytes between two milestones.
const MILESTONE_SPACING: usize = 1024;

impl Reading<'_> {
    /// The length of the stream in bytes.
    pub(crate) fn length(&mut self) -> Fetched<usize> {
        let Source::File(file) = &mut self.input.source else {
            return Ok(self.input.buffer.len());
        };
        let here = file.stream_position()?;
        let end = file.seek(SeekFrom::End(0))?;
        file.seek(SeekFrom::Start(here))?;
        Ok(end as usize)
    }

    /// Goes to a place whose counts are known.
    pub(crate) fn go_to(&mut self, place: Progress) -> Fetched<()> {
        if let Source::File(file) = &mut self.input.source {
            file.seek(SeekFrom::Start(place.bytes as u64))?;
            self.input.buffer.clear();
            self.input.next_fetch = FETCH_AFTER_SEEK;
        }
        self.input.start = place.bytes.min(self.input.buffer.len());
        self.input.forget_lookahead();
        (self.input.past_end, self.input.is_uncounted) = (false, false);
        *self.progress = place;
        Ok(())
    }

    pub(crate) fn seek(&mut self, offset: usize) -> Fetched<()> {
        self.go_to(Progress {
            bytes: offset,
            ..Progress::default()
        })?;
        self.input.is_uncounted = offset > self.input.bom_length;
        Ok(())
    }

    /// The progress as it stands. Its lines are right only if [`Reading::progress`] has been called
    /// since the last seek.
    pub(crate) fn counted(&self) -> Progress {
        *self.progress
    }

    pub(crate) fn progress(&mut self) -> Fetched<Progress> {
        if self.input.is_uncounted {
            let past_end = self.input.past_end;
            self.count_up_to(self.progress.bytes)?;
            self.input.past_end = past_end;
        }
        Ok(*self.progress)
    }

    /// Goes to an offset by reading from the last place before it whose counts are known.
    #[cold]
    fn count_up_to(&mut self, offset: usize) -> Fetched<()> {
        let milestones = &self.input.milestones;
        let passed = &milestones[..milestones.partition_point(|it| it.bytes <= offset)];
        match passed.last() {
            Some(&known) => self.go_to(known)?,
            None => self.seek(self.input.bom_length)?,
        }
        let mut run = String::new();
        while self.progress.bytes < offset
            && let Some(sequence) = self.first()?
        {
            self.pass(sequence);
            let left = offset.saturating_sub(self.progress.bytes);
            run.clear();
            self.collect_run(&mut run, left.min(MILESTONE_SPACING), "")?;
            let latest = self.input.milestones.last().map_or(0, |it| it.bytes);
            if self.progress.bytes >= latest + MILESTONE_SPACING {
                self.input.milestones.push(*self.progress);
            }
        }
        if self.progress.bytes != offset {
            self.go_to(Progress {
                bytes: offset,
                ..*self.progress
            })?;
        }
        Ok(())
    }
}
