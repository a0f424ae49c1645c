//! Checks of what the television shows.

use super::Tester;
use crate::fault::{Checked, Fault, GoldenFault, Mismatch, ensure};
use crate::script::{Colouring, Position, ScreenCheck};
use std::path::PathBuf;
use zxforge_inspect::photo;
use zxforge_machine::{Cell, Flash, Picture, Screen};
use zxforge_source::ReadError;

impl Tester<'_> {
    pub(super) fn check_screen(&self, check: &ScreenCheck) -> Checked {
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
            ScreenCheck::Golden(path) => {
                let path = PathBuf::from(
                    path.to_string_lossy().replace("{machine}", machine.model().id()),
                );
                self.check_golden(&machine.picture(Flash::Still), path)
            }
        }
    }

    fn check_golden(&self, picture: &Picture, path: PathBuf) -> Checked {
        let fault = match self.shared.host.read(&path) {
            Ok(golden) => photo::compare(picture, &golden).err().map(GoldenFault::Differs),
            Err(ReadError::NotFound) => Some(GoldenFault::Missing),
            Err(error) => Some(GoldenFault::Unreadable(error)),
        };
        let pictures = &mut self.shared.results().pictures;
        let update = self.shared.options.update;
        let written = if update { path.clone() } else { path.with_extension("actual.png") };
        let earlier = pictures.iter().find(|(other, _)| *other == written);
        let earlier = earlier.map(|(_, png)| photo::compare(picture, png));
        if earlier.is_none() && (update || fault.is_some()) {
            pictures.push((written.clone(), photo::to_png(picture)));
        }
        let (fault, written) = match (update, earlier, fault) {
            (true, Some(Err(difference)), _) => (GoldenFault::Conflict(difference), None),
            (false, _, Some(fault)) => (fault, Some(written)),
            _ => return Ok(()),
        };
        ensure(false, Mismatch::Golden { path, fault, written })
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
