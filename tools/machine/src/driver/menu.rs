//! Finds the way through the 128K's menus.

use super::Driver;
use crate::editor128::Prompt;
use crate::{Keys, Observer};

/// No way from one prompt to another takes more keys than this.
const LONGEST_WAY: usize = 12;
/// The calculator's menu has only this after its first item.
const EXIT: u8 = 1;

/// An item of the main menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    TapeLoader = 0,
    Basic = 1,
}

impl<O: Observer> Driver<O> {
    /// Runs until the machine wants a key, and says where it would go, if to the 128K's editor.
    pub(super) fn next_prompt(&mut self) -> Option<Prompt> {
        if !self.machine.profile().has_menu || !self.machine.has_stock_rom() {
            return None;
        }
        self.finish_typing();
        let _not_asked = self.wait_for_input(Driver::PATIENCE);
        self.machine.prompt()
    }

    /// Goes to an item of the main menu and chooses it, and says whether it did. In 128 BASIC,
    /// where anything can be typed, it stays.
    pub(super) fn choose(&mut self, item: Item) -> bool {
        let shifted = |digit| Keys::SHIFT | Keys::labelled(digit).unwrap_or_default();
        let (edit, down, up) = (shifted('1'), shifted('6'), shifted('7'));
        let toward = |wanted: u8, at: u8| if at < wanted { down } else { up };
        for _ in 0..LONGEST_WAY {
            match self.next_prompt() {
                None | Some(Prompt::Basic) => break,
                Some(Prompt::MainMenu(at)) if at == item as u8 => {
                    self.press(Keys::ENTER);
                    return true;
                }
                Some(Prompt::MainMenu(at)) => self.press(toward(item as u8, at)),
                Some(Prompt::BeforeMenu) => self.press(Keys::SPACE),
                Some(Prompt::Options(0)) => self.press(Keys::ENTER),
                Some(Prompt::Options(_)) => self.press(up),
                Some(Prompt::Calculator) => {
                    self.press(edit);
                    (0..EXIT).for_each(|_| self.press(down));
                    self.press(Keys::ENTER);
                }
            }
        }
        false
    }
}
