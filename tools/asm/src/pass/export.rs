//! The files that an sjasmplus source asks for. The host decides whether to write them.

use super::Pass;
use super::include::FileName;
use super::input::EFFORT_TO_KEEP;
use crate::image::MEMORY_SIZE;
use crate::problem::{Problem, Quantity, Step};
use crate::syntax::Cursor;
use crate::{Content, Export, TapeFile};
use zxforge_model::Model;

/// The `output` and the `tapout` that are collecting what is assembled.
#[derive(Default)]
pub struct Captures {
    output: Option<Capture>,
    tape: Option<(Capture, u8)>,
}

struct Capture {
    name: FileName,
    /// Where it began in the stream of bytes.
    start: usize,
}

const NO_AUTOSTART: u16 = 0x8000;

impl<'a> Pass<'_, 'a> {
    /// Any device with a flat 64K will do, since paging is refused where it is used.
    pub(super) fn device(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = cursor.name()?;
        if name.text.to_ascii_lowercase().starts_with("zxspectrum") {
            self.out.model.get_or_insert(Model::Zx48);
        }
        cursor.eat(b',').then(|| self.value(cursor)).transpose().map(drop)
    }

    pub(super) fn open_output(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let mode = cursor.eat(b',').then(|| cursor.name()).transpose()?;
        if let Some(mode) = mode.filter(|mode| !mode.is_word("t") && !mode.is_word("a")) {
            return Err(Problem::Lacking(format!("output ,{}", mode.text)).at(mode.span));
        }
        self.end_output();
        if !mode.is_some_and(|mode| mode.is_word("a")) {
            self.export(&name).clear();
        }
        self.captures.output = Some(Capture { name, start: self.out.image.stream.len() });
        Ok(())
    }

    pub(super) fn open_tape_output(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let flag = self.fill(cursor)?.unwrap_or(0xFF);
        self.end_tape_output();
        self.captures.tape = Some((Capture { name, start: self.out.image.stream.len() }, flag));
        Ok(())
    }

    pub(super) fn end_output(&mut self) {
        if let Some(Capture { name, start }) = self.captures.output.take() {
            let bytes = self.out.image.stream[start..].to_vec();
            self.export(&name).push(Content::Bytes(bytes));
        }
    }

    pub(super) fn end_tape_output(&mut self) {
        if let Some((Capture { name, start }, flag)) = self.captures.tape.take() {
            let data = self.out.image.stream[start..].to_vec();
            self.export(&name).push(Content::Block { flag, data });
        }
    }

    /// `savebin name, address, length`
    pub(super) fn save_binary(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let (_, bytes) = self.stretch_of_memory(cursor)?;
        *self.export(&name) = vec![Content::Bytes(bytes)];
        Ok(())
    }

    pub(super) fn empty_tape(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.export(&FileName::read(cursor)?).clear();
        Ok(())
    }

    /// `savetap name, kind, …` adds a file to a tape, and `savetap name, entry` saves the program.
    pub(super) fn save_tape(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        const KINDS: [&str; 5] = ["basic", "numbers", "chars", "code", "headless"];
        let name = FileName::read(cursor)?;
        cursor.eat(b',');
        let kind =
            KINDS.iter().position(|kind| cursor.rest().len() > 1 && cursor.rest()[0].is_word(kind));
        let Some(kind) = kind else {
            let entry = (!cursor.at_end()).then(|| self.address(cursor)).transpose()?;
            *self.export(&name) = vec![Content::Program { entry }];
            return Ok(());
        };
        cursor.take(1);
        let content = if KINDS[kind] == "headless" {
            let (_, data) = self.stretch_of_memory(cursor)?;
            Content::Block { flag: self.fill(cursor)?.unwrap_or(0xFF), data }
        } else {
            Content::File(self.tape_file(kind as u8, cursor)?)
        };
        self.export(&name).push(content);
        Ok(())
    }

    fn tape_file(&mut self, kind: u8, cursor: &mut Cursor<'_, 'a>) -> Step<TapeFile> {
        cursor.expect(b',')?;
        let mut name = FileName::read(cursor)?.text.into_bytes();
        name.truncate(10);
        let (address, data) = self.stretch_of_memory(cursor)?;
        let mut next = || cursor.eat(b',').then(|| self.address(cursor)).transpose();
        let (first, second) = (next()?, next()?);
        let letter = first.unwrap_or(1) & 0x1F;
        let parameters = match kind {
            0 => [first.unwrap_or(NO_AUTOSTART), second.unwrap_or(data.len() as u16)],
            1 => [(0x80 | letter) << 8, 0x8000],
            2 => [(0xC0 | letter) << 8, 0x8000],
            _ => [first.unwrap_or(address), second.unwrap_or(0x8000)],
        };
        Ok(TapeFile { kind, name, parameters, data })
    }

    /// `, address, length`, where no length means all the rest.
    fn stretch_of_memory(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<(u16, Vec<u8>)> {
        cursor.expect(b',')?;
        let address = self.address(cursor)?;
        let mut length = MEMORY_SIZE - i64::from(address);
        if cursor.eat(b',') {
            let value = self.value(cursor)?;
            length = self.within(value, Quantity::Length, 0..=length).unwrap_or(0);
        }
        self.spend(length as usize * EFFORT_TO_KEEP);
        Ok((address, self.out.image.memory()[address.into()..][..length as usize].to_vec()))
    }

    fn export(&mut self, name: &FileName) -> &mut Vec<Content> {
        self.spend(self.out.exports.len() * EFFORT_TO_KEEP);
        self.out.patches.give_up();
        let exports = &mut self.out.exports;
        let index =
            exports.iter().position(|export| export.path == name.text).unwrap_or_else(|| {
                exports.push(Export {
                    path: name.text.clone(),
                    span: name.span,
                    contents: Vec::new(),
                });
                exports.len() - 1
            });
        &mut exports[index].contents
    }
}
