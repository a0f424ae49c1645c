//! How a BASIC program or command ended.

use crate::Machine;
use crate::profile::ZX128_REPORTS;
use crate::statement::LAST_LINE;
use std::fmt;

/// The number of the 128K's report `a`.
const FIRST_SMALL_CODE: u8 = 0x1D;
/// The Spectrum's report R, which the turbo loader gives on a ZX81 too.
const BAD_LOAD: (u8, &str) = (27, "Tape loading error");

/// What the machine shows at the bottom of the screen when it stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// `0` to `9`, then `A` onwards. The 128K's own are `a` onwards.
    pub code: char,
    /// The code in words.
    pub meaning: &'static str,
    /// The line, unless it was a direct command.
    pub line: Option<u16>,
    /// The statement within the line, where a line can hold several.
    pub statement: Option<u8>,
}

impl Report {
    pub(crate) fn read(machine: &Machine) -> Self {
        let basic = machine.profile().basic;
        let number = machine.peek(basic.err_nr).wrapping_add(1);
        let (code, meaning) = match number.checked_sub(FIRST_SMALL_CODE) {
            Some(index) if machine.profile().has_menu => {
                (('a'..='z').nth(index.into()), ZX128_REPORTS.get(usize::from(index)))
            }
            _ => (
                char::from_digit(number.into(), 36).map(|code| code.to_ascii_uppercase()),
                basic
                    .reports
                    .get(usize::from(number))
                    .or((number == BAD_LOAD.0).then_some(&BAD_LOAD.1)),
            ),
        };
        Self {
            code: code.unwrap_or('?'),
            meaning: meaning.unwrap_or(&"Unknown report"),
            line: Some(machine.peek_word(basic.ppc)).filter(|&line| line <= LAST_LINE),
            statement: basic.subppc.map(|subppc| machine.peek(subppc)),
        }
    }

    /// Whether it is anything but the end of the program or a STOP.
    pub fn is_error(self) -> bool {
        !matches!(self.code, '0' | '9')
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "report {} ({})", self.code, self.meaning)?;
        match (self.line, self.statement) {
            (None, _) => write!(f, " in a direct command"),
            (Some(line), None | Some(1)) => write!(f, " in line {line}"),
            (Some(line), Some(statement)) => write!(f, " in line {line}, statement {statement}"),
        }
    }
}
