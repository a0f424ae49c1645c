//! Brings in other files.

use super::Pass;
use super::input::{Call, Input};
use crate::image::MEMORY_SIZE;
use crate::problem::{Problem, Quantity, Step, Wanted};
use crate::search::Found;
use crate::syntax::{Cursor, Kind, Reader, spell};
use crate::zx0;
use std::rc::Rc;
use zxforge_model::Computer;
use zxforge_source::{FileId, ReadError, Span};

const EFFORT_TO_OPEN: usize = 4000;
/// For each byte. It allows for a megabyte in all.
const EFFORT_TO_PACK: usize = 1000;

/// The name of a file, as a directive gives it.
pub struct FileName {
    pub text: String,
    pub span: Span,
    is_angled: bool,
}

impl FileName {
    /// Reads `"name"`, `<name>` or a bare name. A backslash in it is never an escape.
    pub fn read(cursor: &mut Cursor) -> Step<Self> {
        let (tokens, is_angled) = match cursor.take_item() {
            [] => return Err(cursor.expected(Wanted::FileName)),
            [first, rest @ ..] if first.kind == Kind::Quoted => {
                let (mut text, mut rest) =
                    (first.unquoted().to_owned(), Cursor::after(first, rest));
                while !rest.at_end() {
                    rest.next_if(|next| next.text == "..")
                        .ok_or_else(|| rest.expected(Wanted::Mark(b',')))?;
                    text.push_str(rest.string()?.unquoted());
                }
                return Ok(Self { text, span: first.span_to(rest.last()), is_angled: false });
            }
            [open, name @ .., close] if open.is(b'<') && close.is(b'>') && !name.is_empty() => {
                (name, true)
            }
            bare => (bare, false),
        };
        Ok(Self {
            text: spell(tokens),
            span: tokens[0].span_to(&tokens[tokens.len() - 1]),
            is_angled,
        })
    }
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn include(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        self.spend(EFFORT_TO_OPEN);
        let machine = name.text.strip_suffix(".inc").unwrap_or(&name.text);
        let model: Option<Computer> = machine.parse().ok();
        let file = match model {
            Some(model) if name.is_angled && machine == name.text => self.builtin(model),
            None if name.is_angled && name.text == "zx0" => {
                let decoder = self.host.virtual_file("<zx0>", zx0::DECODER);
                self.unless_included(decoder)
            }
            None if name.is_angled && name.text == "machine" => {
                let model = self.out.model.ok_or_else(|| Problem::NoMachine.at(name.span))?;
                self.builtin(Computer::of(model, self.out.ram))
            }
            _ => {
                match (self.host.include(self.statement.file, &name.text, name.is_angled), model) {
                    (Err(ReadError::NotFound), Some(model)) => self.builtin(model),
                    (found, _) => Some(self.accept(found, &name)?),
                }
            }
        };
        if let Some(file) = file {
            let reader = Reader::new(file, self.host.text(file), self.rules.lexicon);
            self.enter(Call::Include(name.span), Input::new(reader, self.spreading_arguments()));
        }
        Ok(())
    }

    /// The machine's include, unless it has been read already.
    fn builtin(&mut self, computer: Computer) -> Option<FileId> {
        // The 48K's names serve a source for the 128K too, so they say nothing of the RAM.
        let model = *self.out.model.get_or_insert(computer.model());
        if model == computer.model() && computer != model.into() {
            self.out.ram = self.out.ram.or(computer.fixed_ram());
        }
        let file = self.host.builtin(computer);
        self.unless_included(file)
    }

    fn unless_included(&mut self, file: FileId) -> Option<FileId> {
        let is_new = !self.included_builtins.contains(&file);
        self.included_builtins.extend(is_new.then_some(file));
        is_new.then_some(file)
    }

    pub(super) fn read_binary(&mut self, name: &FileName) -> Step<Rc<[u8]>> {
        self.spend(EFFORT_TO_OPEN);
        let found = self.host.binary(self.statement.file, &name.text, name.is_angled);
        self.accept(found, name)
    }

    fn accept<T>(&mut self, found: Found<T>, name: &FileName) -> Step<T> {
        let (read, doubt) =
            found.map_err(|error| Problem::Unreadable(name.text.clone(), error).at(name.span))?;
        if let Some(doubt) = doubt {
            self.complain(doubt, name.span);
        }
        Ok(read)
    }

    /// `incbin name, offset, length, zx0`. A negative offset or length counts from the end.
    pub(super) fn include_binary(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let file = self.read_binary(&FileName::read(cursor)?)?;
        let mut bytes = &file[..];
        let mut cut = |pass: &mut Self, what, size: usize| -> Step<Option<usize>> {
            if pass.is_at_zx0(*cursor) || !cursor.eat(b',') || cursor.ends_after(0) {
                return Ok(None);
            }
            let (value, size) = (pass.layout_value(cursor, false)?, size as i64);
            let number = pass.within(value, what, -size..=size).unwrap_or(0);
            Ok(Some(if number < 0 { size + number } else { number } as usize))
        };
        bytes = &bytes[cut(self, Quantity::Offset, bytes.len())?.unwrap_or(0)..];
        bytes = &bytes[..cut(self, Quantity::Length, bytes.len())?.unwrap_or(bytes.len())];
        let is_packed = self.is_at_zx0(*cursor);
        // A slot can go on through many pages.
        if bytes.len() as i64 > MEMORY_SIZE && (is_packed || self.out.devices.current().is_none()) {
            return Err(Problem::PastMemory.at(self.statement));
        }
        if is_packed {
            cursor.take_rest();
            return self.emit_packed(bytes);
        }
        self.emit(bytes, None);
        Ok(())
    }

    /// Whether all that is left is `, zx0`. A source may have a value of its own by that name.
    fn is_at_zx0(&mut self, mut cursor: Cursor<'_, 'a>) -> bool {
        let word = cursor.eat(b',').then(|| cursor.next_if(|next| next.is_word("zx0"))).flatten();
        word.is_some_and(|word| cursor.at_end() && !self.is_defined(word, true))
    }

    pub(super) fn emit_packed(&mut self, data: &[u8]) -> Step {
        self.spend(data.len() * EFFORT_TO_PACK);
        let packed =
            self.host.packed(data).map_err(|error| Problem::Zx0(error).at(self.statement))?;
        self.emit(&packed, None);
        Ok(())
    }
}
