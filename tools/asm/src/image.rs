//! The Z80's memory as the source fills it.

use crate::problem::Problem;
use crate::{Mapping, Page, Timing};
use std::mem::{Discriminant, discriminant};
use std::ops::Range;

pub const MEMORY_SIZE: i64 = 0x1_0000;

/// Where a byte is in memory, and in the stream.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    position: u32,
    in_stream: u32,
}

pub struct Image {
    memory: Vec<u8>,
    written: Vec<bool>,
    /// Where the next byte is stored. It can run past the end of memory.
    position: i64,
    /// For each open `phase`, how far the address that code runs at is from `position`.
    phases: Vec<i64>,
    /// Bytes from here on are dropped, because their region is full and will say so.
    pub fence: Option<i64>,
    /// One complaint of each kind is enough until the next `org`.
    last_complaint: Option<Discriminant<Problem>>,
    /// Every byte, in source order.
    pub stream: Vec<u8>,
    pub map: Vec<Mapping>,
    /// Where each of `map` starts in the `stream`.
    pub stream_starts: Vec<usize>,
    /// For each of `map` as far as the last in a device: its page, and whether that is a bank.
    pub pages: Vec<Option<(Page, bool)>>,
}

impl Image {
    pub fn new(origin: u16) -> Self {
        Self {
            memory: vec![0; MEMORY_SIZE as usize],
            written: vec![false; MEMORY_SIZE as usize],
            position: origin.into(),
            phases: Vec::new(),
            fence: None,
            last_complaint: None,
            stream: Vec::new(),
            map: Vec::new(),
            stream_starts: Vec::new(),
            pages: Vec::new(),
        }
    }

    /// An empty image that keeps this one's allocations.
    pub fn cleared(mut self, origin: u16) -> Self {
        self.memory.fill(0);
        self.written.fill(false);
        self.phases.clear();
        self.stream.clear();
        self.map.clear();
        self.stream_starts.clear();
        self.pages.clear();
        Self { position: origin.into(), fence: None, last_complaint: None, ..self }
    }

    /// The address that the next byte runs at.
    pub fn address(&self) -> i64 {
        self.position + self.phases.last().unwrap_or(&0)
    }

    pub fn position(&self) -> i64 {
        self.position
    }

    pub fn memory(&self) -> &[u8] {
        &self.memory
    }

    pub fn is_in_phase(&self) -> bool {
        !self.phases.is_empty()
    }

    /// Sets the address. Inside `phase`, the place where bytes are stored stays.
    pub fn move_to(&mut self, address: i64) {
        match self.phases.last_mut() {
            Some(offset) => *offset = address - self.position,
            None => self.position = address,
        }
        self.last_complaint = None;
    }

    pub fn open_phase(&mut self, address: i64) {
        self.phases.push(address - self.position);
    }

    /// Ends the innermost `phase`, and tells whether there was one.
    pub fn close_phase(&mut self) -> bool {
        self.phases.pop().is_some()
    }

    /// Moves on and leaves what is in memory. A raw file gets zeros.
    pub fn pad(&mut self, count: usize) -> Result<(), Problem> {
        let start = self.position as usize;
        self.skip(count as i64)?;
        if let Some(written) = self.written.get_mut(start..start + count) {
            written.fill(true);
            self.stream.resize(self.stream.len() + count, 0);
        }
        Ok(())
    }

    /// Moves back, round the end of memory if need be.
    pub fn step_back(&mut self, count: i64) {
        self.position = (self.position - count).rem_euclid(MEMORY_SIZE);
        self.last_complaint = None;
    }

    /// Stores what follows `count` bytes earlier. Inside `phase`, the address goes on as it was.
    pub fn wind_back(&mut self, count: i64) {
        self.step_back(count);
        self.phases.iter_mut().for_each(|offset| *offset += count);
    }

    pub fn forget_complaints(&mut self) {
        self.last_complaint = None;
    }

    /// Moves on without writing.
    pub fn skip(&mut self, count: i64) -> Result<(), Problem> {
        self.position += count;
        if self.position.max(self.address()) > MEMORY_SIZE {
            self.complain(Problem::PastMemory)
        } else {
            Ok(())
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let start = self.position;
        self.skip(bytes.len() as i64)?;
        if self.is_past_fence() {
            return Ok(());
        }
        let overlap = self.store(start, bytes);
        overlap.map_or(Ok(()), |address| self.complain(Problem::Overlap(address)))
    }

    /// [`Image::write`], or without `bytes` [`Image::pad`], in a page that is in view at `home`.
    /// Without a home it is a bank, which has found its own `overlap`.
    pub fn write_paged(
        &mut self,
        count: usize,
        bytes: Option<&[u8]>,
        home: Option<i64>,
        mut overlap: Option<u16>,
    ) -> Result<(), Problem> {
        self.skip(count as i64)?;
        if self.is_past_fence() {
            return Ok(());
        }
        match (bytes, home) {
            (Some(bytes), Some(home)) => overlap = self.store(home, bytes),
            (Some(bytes), None) => self.stream.extend(bytes),
            (None, home) => {
                let padded =
                    home.and_then(|at| self.written.get_mut(at as usize..)?.get_mut(..count));
                padded.unwrap_or_default().fill(true);
                self.stream.resize(self.stream.len() + count, 0);
            }
        }
        overlap.map_or(Ok(()), |address| self.complain(Problem::Overlap(address)))
    }

    #[inline]
    fn is_past_fence(&self) -> bool {
        self.position > self.fence.map_or(MEMORY_SIZE, |fence| fence.min(MEMORY_SIZE))
    }

    /// Gives the address of the first byte that overwrites another.
    #[inline]
    fn store(&mut self, start: i64, bytes: &[u8]) -> Option<u16> {
        // Most writes are of a byte or two, for which one loop is quicker than a call to copy.
        let mut overlap = None;
        for (address, &byte) in (start as usize..).zip(bytes) {
            self.memory[address] = byte;
            self.stream.push(byte);
            if std::mem::replace(&mut self.written[address], true) {
                overlap.get_or_insert(address as u16);
            }
        }
        overlap
    }

    /// Gives its page to the mapping that has just been added, if one has.
    pub fn note_page(&mut self, page: Option<Page>, is_bank: bool) {
        if self.pages.len() < self.map.len() {
            self.pages.resize(self.map.len() - 1, None);
            self.pages.push(page.map(|page| (page, is_bank)));
        }
    }

    /// The page of the mapping at `index`, if that is a bank.
    pub fn bank_of(&self, index: usize) -> Option<Page> {
        let (page, is_bank) = (*self.pages.get(index)?)?;
        is_bank.then_some(page)
    }

    /// Where the byte at `offset` in the next write will go.
    pub fn place(&self, offset: usize) -> Place {
        Place {
            position: (self.position as usize + offset) as u32,
            in_stream: (self.stream.len() + offset) as u32,
        }
    }

    /// Changes bytes that have been written.
    pub fn patch(&mut self, place: Place, bytes: &[u8]) {
        self.memory[place.position as usize..][..bytes.len()].copy_from_slice(bytes);
        self.stream[place.in_stream as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// From the first byte that has been written to the last.
    pub fn extent(&self) -> Option<Range<usize>> {
        let is_written = |&written: &bool| written;
        Some(
            self.written.iter().position(is_written)?
                ..self.written.iter().rposition(is_written)? + 1,
        )
    }

    fn complain(&mut self, problem: Problem) -> Result<(), Problem> {
        let kind = discriminant(&problem);
        if self.last_complaint.replace(kind) == Some(kind) { Ok(()) } else { Err(problem) }
    }
}

/// The time that straight-line code takes between any two addresses.
#[derive(Default, PartialEq, Eq)]
pub struct Timeline {
    /// For each end of an instruction, in order: its address, the address where its unbroken run of
    /// instructions began, and the time since then.
    marks: Vec<(i64, i64, Timing)>,
}

impl Timeline {
    pub fn of(image: &Image) -> Self {
        let timed = image.map.iter().enumerate().filter_map(|(index, at)| {
            Some((start_of(image.bank_of(index)) + i64::from(at.address), at.length, at.timing?))
        });
        let mut instructions: Vec<_> = timed.collect();
        instructions.sort_by_key(|&(address, ..)| address);
        let mut marks: Vec<(i64, i64, Timing)> = Vec::new();
        for (address, length, timing) in instructions {
            let (run, elapsed) = match marks.last() {
                Some(&(end, ..)) if end > address => continue,
                Some(&(end, run, elapsed)) if end == address => (run, elapsed),
                _ => {
                    marks.push((address, address, Timing::default()));
                    (address, Timing::default())
                }
            };
            marks.push((address + i64::from(length), run, elapsed + timing));
        }
        Self { marks }
    }

    /// None, unless whole instructions fill the way from `from` to `to`.
    pub fn between(&self, from: i64, to: i64, bank: Option<Page>) -> Option<Timing> {
        let [from, to] = [from, to].map(|address| address.saturating_add(start_of(bank)));
        let mark = |address| {
            let index = self.marks.binary_search_by_key(&address, |&(end, ..)| end).ok()?;
            Some(self.marks[index])
        };
        if from == to {
            return Some(Timing::default());
        }
        let ((_, first_run, before), (_, last_run, after)) = (mark(from)?, mark(to)?);
        (from < to && first_run == last_run).then(|| Timing {
            straight: after.straight - before.straight,
            taken: after.taken - before.taken,
        })
    }
}

/// Banks share their addresses, so on a timeline each has a stretch of its own.
fn start_of(bank: Option<Page>) -> i64 {
    bank.map_or(0, |page| (i64::from(page.number()) + 1) * 2 * MEMORY_SIZE)
}
