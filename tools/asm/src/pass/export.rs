//! The files that an sjasmplus source asks for. The host decides whether to write them.

use super::Pass;
use super::include::FileName;
use super::input::EFFORT_TO_KEEP;
use super::value::Value;
use crate::image::MEMORY_SIZE;
use crate::output::hex_file;
use crate::problem::{Choice, Departure, Habit, Lacks, Problem, Quantity, Step};
use crate::syntax::{Cursor, Token};
use crate::{Piece, RequestedFile, SavedAs};
use std::path::Path;
use zxforge_source::normalize;

/// The word after the name of the tape in `savetap`.
#[derive(Clone, Copy)]
enum Saving {
    Basic,
    Numbers,
    Chars,
    Code,
    Headless,
}

impl Saving {
    fn spelled(word: &Token) -> Option<Self> {
        Some(match word.text.to_ascii_lowercase().as_str() {
            "basic" => Self::Basic,
            "numbers" => Self::Numbers,
            "chars" => Self::Chars,
            "code" => Self::Code,
            "headless" => Self::Headless,
            _ => return None,
        })
    }
}

impl<'a> Pass<'_, 'a> {
    /// `savebin name, address, length`
    pub(super) fn save_binary(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let (_, bytes) = self.stretch_of_memory(cursor)?;
        self.replace_file(&name, Piece::Bytes(bytes));
        Ok(())
    }

    /// `savehex name, address, length, start`
    pub(super) fn save_hex(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let run = self.stretch_of_memory(cursor)?;
        let start = if cursor.eat(b',') { self.hex_start(cursor)? } else { None };
        self.replace_file(&name, Piece::Bytes(hex_file(&[run], start)));
        Ok(())
    }

    /// `savedev name, page, offset, length`, which takes the pages end to end, in view or not.
    pub(super) fn save_pages(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        cursor.expect(b',')?;
        let page = i64::from(self.page_number(word, 1, cursor)?.number());
        let device = &self.needed_device(word.text, word.span)?.device;
        let (base, total) =
            (page * device.page_size, i64::from(device.page_count) * device.page_size);
        let mut next = |pass: &mut Self, what, range| {
            let value = cursor.expect(b',').and_then(|()| pass.value(cursor))?;
            Step::Ok(pass.within(value, what, range))
        };
        let start = base + next(self, Quantity::Offset, -base..=total - base - 1)?.unwrap_or(0);
        let Some(length) = next(self, Quantity::Length, 0..=total - start)? else { return Ok(()) };
        if length == 0 {
            return Err(Problem::from(Habit::SavesNothing).at(self.statement));
        }
        self.spend(length as usize * EFFORT_TO_KEEP);
        let memory = self.needed_device(word.text, word.span)?;
        let held: Vec<_> = memory.read_pages(start as usize..(start + length) as usize).collect();
        let bytes = self.known_bytes(&held, self.statement);
        self.replace_file(&name, Piece::Bytes(bytes));
        Ok(())
    }

    pub(super) fn empty_tape(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.empty_file(&FileName::read(cursor)?);
        Ok(())
    }

    /// `savetap name, kind, …` adds a file to a tape, and `savetap name, entry` saves the program.
    pub(super) fn save_tape(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        cursor.eat(b',');
        let saving = if let [word, _, ..] = cursor.rest() { Saving::spelled(word) } else { None };
        let piece = if let Some(saving) = saving {
            cursor.take(1);
            self.saved_piece(saving, cursor)?
        } else {
            self.empty_file(&name);
            if self.rules.sjasmplus_syntax {
                self.complain(Departure::Loader.into(), self.statement);
            }
            let entry = (!cursor.at_end()).then(|| self.paged_address(cursor)).transpose()?;
            let (entry, page) = entry.filter(|_| self.host.options.entry.is_none()).unzip();
            Piece::Runnable { entry, page: page.flatten() }
        };
        self.add_piece(&name, piece);
        Ok(())
    }

    /// `savesna name, entry`. A tape starts at that entry too.
    pub(super) fn save_snapshot(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let own = cursor.eat(b',').then(|| self.paged_address(cursor)).transpose()?;
        if let Some((entry, page)) = own {
            (self.out.entry, self.out.entry_page) = (Some(entry), page);
        }
        let entry = own.map(|(entry, _)| entry).filter(|_| self.host.options.entry.is_none());
        let entry = entry.or_else(|| self.declared_entry());
        // The rest of the source can still make a tape or bare bytes.
        let skipped = |why| Problem::NoSnapshot(why).at(word.span);
        let memory = self.needed_device(word.text, word.span).ok().filter(|it| it.is_spectrum());
        let memory = memory.ok_or_else(|| skipped(Lacks::Spectrum))?;
        let machine = memory.machine(entry.ok_or_else(|| skipped(Lacks::Entry))?);
        if memory.is_over_128k() {
            self.complain(Habit::SavesOnly128k.into(), word.span);
        }
        self.spend(machine.ram.len() * EFFORT_TO_KEEP);
        self.replace_file(&name, Piece::Snapshot(machine));
        Ok(())
    }

    /// `, name, address, length, …`, where a piece without a header has no name.
    fn saved_piece(&mut self, saving: Saving, cursor: &mut Cursor<'_, 'a>) -> Step<Piece> {
        const LONGEST_NAME: usize = 10;
        let mut name = Vec::new();
        if !matches!(saving, Saving::Headless) {
            cursor.expect(b',')?;
            name.extend(FileName::read(cursor)?.text.bytes().take(LONGEST_NAME));
        }
        let (address, data) = self.stretch_of_memory(cursor)?;
        let mut next = || cursor.eat(b',').then(|| self.address(cursor)).transpose();
        let (first, second) = (next()?, next()?);
        let letter = || {
            let letter = 0x60 | first.unwrap_or(0).max(1) as u8 & 0x1F;
            let (found, what) = (first.unwrap_or(0).to_string(), Choice::ArrayName);
            let bad = || Problem::BadChoice { found, what }.at(cursor.last().span);
            letter.is_ascii_lowercase().then_some(letter).ok_or_else(bad)
        };
        let saved_as = match saving {
            Saving::Basic => SavedAs::Program { start_line: first, length: second },
            Saving::Numbers => SavedAs::Numbers { letter: letter()? },
            Saving::Chars => SavedAs::Characters { letter: letter()? },
            Saving::Code => SavedAs::Code { address: first.unwrap_or(address), spare: second },
            Saving::Headless => {
                let flag = Value::new(first.map(i64::from).or(Some(0xFF)), cursor.last().span);
                return Ok(Piece::Headerless { flag: self.fit(flag, 1)[0], data });
            }
        };
        Ok(Piece::File { name, saved_as, data })
    }

    /// `, address, length`, where no length means all the rest.
    fn stretch_of_memory(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<(u16, Vec<u8>)> {
        cursor.expect(b',')?;
        let address = self.address(cursor)?;
        let mut length = MEMORY_SIZE - i64::from(address);
        if cursor.eat(b',') {
            let value = self.value(cursor)?;
            match value.number {
                Some(asked) if self.rules.sjasmplus_syntax && (asked == 0 || asked > length) => {
                    self.complain(Habit::SavesTheRest(asked).into(), value.span);
                }
                _ => length = self.within(value, Quantity::Length, 0..=length).unwrap_or(0),
            }
        }
        self.spend(length as usize * EFFORT_TO_KEEP);
        let start = usize::from(address);
        Ok((address, self.read_memory(start..start + length as usize, self.statement)))
    }

    /// The entry point that the host or `end` gives, however far on that is.
    pub(super) fn declared_entry(&mut self) -> Option<u16> {
        self.out.asks_for_entry = true;
        self.hindsight.declared_entry
    }

    pub(super) fn replace_file(&mut self, name: &FileName, piece: Piece) {
        self.empty_file(name);
        self.add_piece(name, piece);
    }

    pub(super) fn empty_file(&mut self, name: &FileName) {
        let file = self.requested_file(name);
        file.appends = false;
        file.pieces.clear();
    }

    pub(super) fn add_piece(&mut self, name: &FileName, piece: Piece) {
        self.requested_file(name).pieces.push(piece);
    }

    fn requested_file(&mut self, name: &FileName) -> &mut RequestedFile {
        self.spend(self.out.requested_files.len() * EFFORT_TO_KEEP * 8);
        self.out.patches.give_up();
        let files = &mut self.out.requested_files;
        let plain = |path: &str| normalize(Path::new(&path.replace('\\', "/")));
        let index = files
            .iter()
            .position(|file| plain(&file.path) == plain(&name.text))
            .unwrap_or_else(|| {
                let (path, span) = (name.text.clone(), name.span);
                files.push(RequestedFile { path, span, appends: true, pieces: Vec::new() });
                files.len() - 1
            });
        &mut files[index]
    }
}
