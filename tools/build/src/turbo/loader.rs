//! Assembles the turbo loader for one plan, and wraps it in BASIC.

use super::plan::{Destination, Plan, Transfer};
use super::signal::{PILOT, Speed};
use crate::embedded;
use std::ops::RangeInclusive;
use zxforge_model::Model;
use zxtape::Header;

const ENTRY_SIZE: usize = 10;
/// The loader's code at HOME.
const CODE_SIZE: usize = 400;
/// What it has besides, if it must put back the bytes that belong there.
pub(super) const UNSTASH_SIZE: usize = 22;
/// Going to a line past the last ends a program with report 0.
const NO_LINE: u16 = 0x3FFF;

/// The REM is the first line, so its text is 5 bytes past PROG. VAL is shorter than four numbers.
const BASIC: &str = r#"1 REM \{CODE code}
2 RANDOMIZE USR VAL "5+\{PEEK}23635+256*\{PEEK}23636""#;

pub(super) struct Loader {
    pub speed: Speed,
    pub prog: RangeInclusive<usize>,
    pub ramtop: u16,
    pub program: Option<Header>,
}

impl Loader {
    /// The room that a loader of this many blocks needs, unless they are too many to count.
    pub fn size(blocks: usize) -> Option<usize> {
        u8::try_from(blocks).is_ok().then_some(CODE_SIZE + blocks * ENTRY_SIZE)
    }

    /// The BASIC program that holds it and calls it.
    pub fn program(&self, model: Model, plan: &Plan) -> Vec<u8> {
        let [zero, one] = self.speed.pulses();
        let of_program = |field: fn(Header) -> u16| self.program.map_or(0, field).into();
        let first_line = self.program.and_then(|header| header.autostart()).unwrap_or(NO_LINE);
        let constants = [
            ("HOME", plan.home.start),
            ("HOME_SIZE", plan.home.len()),
            ("BLOCKS", plan.transfers.len()),
            ("PILOT", PILOT.into()),
            ("ZERO", zero.into()),
            ("ONE", one.into()),
            ("LOWEST_PROG", *self.prog.start()),
            ("HIGHEST_PROG", *self.prog.end()),
            ("NEW_RAMTOP", self.ramtop.into()),
            ("LINES", of_program(|header| header.parameters[1])),
            ("LINES_AND_VARS", of_program(|header| header.length)),
            ("FIRST_LINE", first_line.into()),
            ("STASH", plan.stash.unwrap_or(0)),
        ];
        let mut code = embedded::assemble("turbo.asm", 0, &constants).bytes;
        code.truncate(code.len() - plan.transfers.len() * ENTRY_SIZE);
        code.extend(plan.transfers.iter().flat_map(entry));
        embedded::tokenize(model, BASIC, &code).bytes
    }
}

/// A block's entry in the loader's table.
fn entry(transfer: &Transfer) -> impl Iterator<Item = u8> + use<> {
    let [first, second] = transfer.sums();
    let destination = match transfer.destination {
        Destination::AsLoaded => 0,
        Destination::Prog => 1,
        Destination::Address(address) => address as u16,
    };
    let words = [transfer.load_at as u16, transfer.bytes.len() as u16, first, second, destination];
    words.into_iter().flat_map(u16::to_le_bytes)
}
