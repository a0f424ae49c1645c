//! `output`, `tapout` and `hexout`, which send to a file whatever is assembled until they end.

use super::Pass;
use super::include::FileName;
use super::input::EFFORT_TO_KEEP;
use crate::Piece;
use crate::output::hex_file;
use crate::problem::{Problem, Quantity, Step};
use crate::syntax::{Cursor, Token};
use zxforge_source::Span;

/// No file that we write is longer.
const LONGEST_FILE: i64 = 16 << 20;

/// The ones that are collecting bytes.
#[derive(Default)]
pub struct Captures {
    output: Option<Output>,
    /// What `size` has asked of this `output`, or of the next.
    size: Option<(usize, Span)>,
    tape: Option<(Capture, u8)>,
    /// With the index of its first mapping.
    hex: Option<(Capture, usize)>,
}

struct Capture {
    name: FileName,
    /// Where it began in the stream of bytes.
    start: usize,
}

struct Output {
    capture: Capture,
    appends: bool,
    /// The file, but for what has been assembled since the last `fpos`, which goes at `offset`.
    contents: Vec<u8>,
    offset: usize,
    /// How many bytes have gone into it, counting those that others have replaced.
    count: usize,
}

impl Output {
    fn write(&mut self, bytes: &[u8]) {
        let end = self.offset + bytes.len();
        if !bytes.is_empty() {
            self.contents.resize(end.max(self.contents.len()), 0);
            self.contents[self.offset..end].copy_from_slice(bytes);
        }
        (self.offset, self.count) = (end, self.count + bytes.len());
    }

    fn catch_up(&mut self, stream: &[u8]) {
        let start = std::mem::replace(&mut self.capture.start, stream.len());
        self.write(&stream[start..]);
    }
}

impl<'a> Pass<'_, 'a> {
    fn capture(&self, name: FileName) -> Capture {
        Capture { name, start: self.out.image.stream.len() }
    }

    /// `output name, mode`
    pub(super) fn open_output(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let mode = cursor.eat(b',').then(|| cursor.name()).transpose()?;
        if let Some(mode) = mode.filter(|mode| !mode.is_word("t") && !mode.is_word("a")) {
            return Err(Problem::Lacking(format!("output ,{}", mode.text)).at(mode.span));
        }
        self.end_output();
        let appends = mode.is_some_and(|mode| mode.is_word("a"));
        if !appends {
            self.empty_file(&name);
        }
        let (capture, contents) = (self.capture(name), Vec::new());
        self.captures.output = Some(Output { capture, appends, contents, offset: 0, count: 0 });
        Ok(())
    }

    /// `fpos offset` moves about in the output, and with a sign moves from where it is.
    pub(super) fn seek_output(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let is_relative = cursor.peek().is_some_and(|sign| sign.is(b'+') || sign.is(b'-'));
        let value = self.value(cursor)?;
        let unopened = || Problem::Unopened(word.text.into(), &["output"]).at(word.span);
        let output = self.captures.output.as_mut().ok_or_else(unopened)?;
        if output.appends {
            return Err(Problem::Lacking("output ,a … fpos".into()).at(word.span));
        }
        output.catch_up(&self.out.image.stream);
        let from = if is_relative { output.offset as i64 } else { 0 };
        let by = self.within(value, Quantity::Offset, -from..=LONGEST_FILE - from).unwrap_or(0);
        self.captures.output.iter_mut().for_each(|output| output.offset = (from + by) as usize);
        Ok(())
    }

    /// `size count` fills the output out with zeros.
    pub(super) fn size_output(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let value = self.value(cursor)?;
        let earlier = self.captures.size.map(|(size, _)| size as i64);
        let allowed = earlier.map_or(0..=LONGEST_FILE, |size| size..=size);
        if let Some(size) = self.within(value, Quantity::Size, allowed) {
            self.captures.size = Some((size as usize, self.statement));
        }
        Ok(())
    }

    pub(super) fn end_output(&mut self) {
        let Some(mut output) = self.captures.output.take() else { return };
        output.catch_up(&self.out.image.stream);
        match self.captures.size.take() {
            Some((size, span)) if output.count > size => {
                self.complain(Problem::OverSize { count: output.count, size }, span);
            }
            Some((size, _)) => output.write(&vec![0; size - output.count]),
            None => {}
        }
        self.spend(output.contents.len().saturating_sub(self.out.image.stream.len()) * 16);
        self.add_piece(&output.capture.name, Piece::Bytes(output.contents));
    }

    /// `tapout name, flag`
    pub(super) fn open_tape_output(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let flag = self.fill(cursor)?.unwrap_or(0xFF);
        self.end_tape_output();
        self.captures.tape = Some((self.capture(name), flag));
        Ok(())
    }

    pub(super) fn end_tape_output(&mut self) {
        if let Some((Capture { name, start }, flag)) = self.captures.tape.take() {
            let data = self.out.image.stream[start..].to_vec();
            self.add_piece(&name, Piece::Headerless { flag, data });
        }
    }

    /// `hexout name`
    pub(super) fn open_hex_output(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        if self.captures.hex.is_some() {
            return Err(Problem::Nested(word.text.into()).at(word.span));
        }
        self.captures.hex = Some((self.capture(name), self.out.image.map.len()));
        Ok(())
    }

    /// `hexend start`, where the start is that of `end` unless it is given.
    pub(super) fn close_hex_output(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        if self.captures.hex.is_none() {
            return Err(Problem::Unopened(word.text.into(), &["hexout"]).at(word.span));
        }
        let start = if cursor.at_end() { self.declared_entry() } else { self.hex_start(cursor)? };
        self.end_hex_output(start);
        Ok(())
    }

    /// An address, or -1 for none.
    pub(super) fn hex_start(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<Option<u16>> {
        let value = self.value(cursor)?;
        Ok(self.within(value, Quantity::Address, -1..=0xFFFF).and_then(|it| it.try_into().ok()))
    }

    fn end_hex_output(&mut self, entry: Option<u16>) {
        let Some((Capture { name, start }, first)) = self.captures.hex.take() else { return };
        let (mut runs, mut rest) = (Vec::<(u16, Vec<u8>)>::new(), &self.out.image.stream[start..]);
        for mapping in &self.out.image.map[first..] {
            let bytes = rest.split_off(..mapping.length as usize).unwrap_or_default();
            match runs.last_mut() {
                Some((origin, run))
                    if usize::from(*origin) + run.len() == mapping.address.into() =>
                {
                    run.extend(bytes);
                }
                _ => runs.push((mapping.address, bytes.to_vec())),
            }
        }
        self.spend(runs.len() * EFFORT_TO_KEEP);
        self.replace_file(&name, Piece::Bytes(hex_file(&runs, entry)));
    }

    /// The end of the source ends them all.
    pub(super) fn end_captures(&mut self) {
        self.end_output();
        self.end_tape_output();
        self.end_hex_output(self.out.declared_entry);
        if let Some((_, span)) = self.captures.size.take() {
            self.complain(Problem::Unopened("size".into(), &["output"]), span);
        }
    }
}
