//! Checks of what the television shows.

use super::Tester;
use crate::fault::{Checked, Fault, Mismatch, ensure};
use crate::script::{Colouring, Position, ScreenCheck};
use std::path::{Path, PathBuf};
use zxforge_machine::{Cell, Flash, Screen};

impl Tester<'_> {
    pub(super) fn check_screen(&self, check: &ScreenCheck, rivals: usize) -> Checked {
        let machine = self.driver.look();
        match check {
            ScreenCheck::Text { text, present, at } => {
                check_text(&machine.screen(), text.clone(), *present, *at)
            }
            ScreenCheck::Colours { at, wanted } => {
                let cell = cell(&machine.screen(), *at)?;
                let actual: Vec<_> = wanted.iter().map(|colouring| colouring.of(cell)).collect();
                ensure(actual == *wanted, Mismatch::Colours { wanted: wanted.clone(), actual })
            }
            ScreenCheck::Border(wanted) => {
                let actual = machine.picture(Flash::Still).at(0, 0) % 8;
                ensure(actual == *wanted, Mismatch::Border { wanted: *wanted, actual })
            }
            ScreenCheck::Golden(pattern, area) => {
                let mut picture = machine.picture(Flash::Still);
                if let &Some([first, last]) = area {
                    let screen = machine.screen();
                    cell(&screen, last)?;
                    let across = screen.rows[0].len();
                    picture = picture.cells(first.0..last.0 + 1, first.1..last.1 + 1, across);
                }
                self.shared.check_golden(&picture, &self.of_round(pattern), machine.setup(), rivals)
            }
        }
    }

    pub(super) fn screenshot(&self, pattern: &Path) -> Checked {
        let (machine, name) = (self.driver.look(), self.of_round(pattern));
        let name = name.to_string_lossy().replace("{machine}", machine.computer().id());
        self.shared.add_screenshot(Path::new(&name), &machine.picture(Flash::Still))
    }

    fn of_round(&self, pattern: &Path) -> PathBuf {
        let rounds: Vec<_> = self.rounds.iter().map(u16::to_string).collect();
        pattern.to_string_lossy().replace("{round}", &rounds.join("-")).into()
    }
}

fn check_text(screen: &Screen, text: String, present: bool, at: Option<Position>) -> Checked {
    let Some(at @ (row, column)) = at else {
        let found = screen.find(&text);
        return ensure(found.is_some() == present, Mismatch::Text { text, present, found });
    };
    cell(screen, at)?;
    let actual: String =
        screen.row_text(row).chars().skip(column).take(text.chars().count()).collect();
    ensure((actual == text) == present, Mismatch::TextAt { text, present, at, actual })
}

fn cell(screen: &Screen, (row, column): Position) -> Checked<Cell> {
    screen
        .rows
        .get(row)
        .and_then(|cells| cells.get(column))
        .copied()
        .ok_or(Fault::OffScreen(row, column))
}

impl Colouring {
    /// What a cell has, of this kind.
    fn of(self, cell: Cell) -> Self {
        match self {
            Self::Ink(_) => Self::Ink(cell.attribute.ink()),
            Self::Paper(_) => Self::Paper(cell.attribute.paper()),
            Self::Bright(_) => Self::Bright(cell.attribute.bright()),
            Self::Flash(_) => Self::Flash(cell.attribute.flash()),
            Self::Inverse(_) => Self::Inverse(cell.inverse),
        }
    }
}
