//! Checks of what the television shows.

use super::Tester;
use crate::fault::{Checked, Fault, ensure, listed};
use crate::script::{COLOURS, Colouring, Position, ScreenCheck};
use std::fmt;
use std::path::{Path, PathBuf};
use zxforge_inspect::photo;
use zxforge_machine::{Cell, Flash, Picture, Screen};
use zxforge_source::ReadError;

impl Tester<'_> {
    pub(super) fn check_screen(&self, check: &ScreenCheck) -> Checked {
        let machine = self.driver.look();
        match check {
            ScreenCheck::Text { text, present, at } => {
                check_text(&machine.screen(), text, *present, *at)
            }
            ScreenCheck::Colours { at, wanted } => {
                let cell = cell(&machine.screen(), *at)?;
                let actual: Vec<_> = wanted.iter().map(|colouring| colouring.of(cell)).collect();
                ensure(actual == *wanted, listed(wanted), listed(actual))
            }
            ScreenCheck::Border(wanted) => {
                let actual = machine.picture(Flash::Still).at(0, 0) % 8;
                ensure(actual == *wanted, format!("a {} border", name(*wanted)), name(actual))
            }
            ScreenCheck::Golden(path) => {
                let path = PathBuf::from(
                    path.to_string_lossy().replace("{machine}", machine.model().id()),
                );
                self.check_golden(&machine.picture(Flash::Still), &path)
            }
        }
    }

    fn check_golden(&self, picture: &Picture, path: &Path) -> Checked {
        let expected = format!("the screen in `{}`", path.display());
        let difference = match self.shared.host.read(path) {
            Ok(golden) => photo::difference(picture, &golden),
            Err(ReadError::NotFound) => Some("there is no such file; `--update` makes it".into()),
            Err(error) => Some(error.to_string()),
        };
        let pictures = &mut self.shared.results().pictures;
        let update = self.shared.options.update;
        let written = if update { path.to_owned() } else { path.with_extension("actual.png") };
        let earlier = pictures
            .iter()
            .find(|(other, _)| *other == written)
            .map(|(_, png)| photo::difference(picture, png));
        if earlier.is_none() && (update || difference.is_some()) {
            pictures.push((written.clone(), photo::to_png(picture)));
        }
        match (update, earlier.flatten(), difference) {
            (true, Some(conflict), _) => {
                ensure(false, expected, format!("another test makes that file, and {conflict}"))
            }
            (false, _, Some(difference)) => {
                ensure(false, expected, format!("{difference} (see `{}`)", written.display()))
            }
            _ => Ok(()),
        }
    }
}

fn check_text(screen: &Screen, text: &str, present: bool, at: Option<Position>) -> Checked {
    let no = if present { "" } else { "no " };
    let Some((row, column)) = at else {
        let found = screen.find(text);
        let actual = found
            .map_or("it is not there".into(), |(row, column)| format!("it is at {row},{column}"));
        return ensure(found.is_some() == present, format!("{no}\"{text}\" on the screen"), actual);
    };
    cell(screen, (row, column))?;
    let actual: String =
        screen.row_text(row).chars().skip(column).take(text.chars().count()).collect();
    ensure(
        (actual == text) == present,
        format!("{no}\"{text}\" at {row},{column}"),
        format!("\"{actual}\""),
    )
}

fn cell(screen: &Screen, (row, column): Position) -> Checked<Cell> {
    screen
        .rows
        .get(row)
        .and_then(|cells| cells.get(column))
        .copied()
        .ok_or(Fault::OffScreen(row, column))
}

fn name(colour: u8) -> &'static str {
    COLOURS[usize::from(colour)]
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

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (word, is_on) = match *self {
            Self::Ink(colour) => return write!(f, "ink {}", name(colour)),
            Self::Paper(colour) => return write!(f, "paper {}", name(colour)),
            Self::Bright(is_on) => ("bright", is_on),
            Self::Flash(is_on) => ("flash", is_on),
            Self::Inverse(is_on) => ("inverse", is_on),
        };
        write!(f, "{}{word}", if is_on { "" } else { "no " })
    }
}
