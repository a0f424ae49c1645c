//! The forty keys, which every model wires in the same way, and the joysticks.

use std::ops::BitOr;
use std::str::FromStr;

/// The keyboard's eight half-rows of five, in the order of their address lines and data bits.
/// The marks stand for SHIFT, ENTER and SYMBOL SHIFT, which is the full stop of a ZX80 or ZX81.
const MATRIX: &[u8; 40] = b"^ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";

const NAMES: [(&str, Keys); 16] = [
    ("SHIFT", Keys::SHIFT),
    ("CAPS", Keys::SHIFT),
    ("SYMBOL", Keys::SYMBOL),
    ("ENTER", Keys::ENTER),
    ("NEWLINE", Keys::ENTER),
    ("SPACE", Keys::SPACE),
    ("UP", Keys::UP),
    ("DOWN", Keys::DOWN),
    ("LEFT", Keys::LEFT),
    ("RIGHT", Keys::RIGHT),
    ("FIRE", Keys::FIRE),
    ("UP2", Keys::UP.on_second_stick()),
    ("DOWN2", Keys::DOWN.on_second_stick()),
    ("LEFT2", Keys::LEFT.on_second_stick()),
    ("RIGHT2", Keys::RIGHT.on_second_stick()),
    ("FIRE2", Keys::FIRE.on_second_stick()),
];

/// Keys that are down together. Join them with `|`, or parse names such as `SHIFT+5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u64);

#[allow(missing_docs, reason = "each is named after its key")]
impl Keys {
    pub const NONE: Self = Self(0);
    pub const SHIFT: Self = Self::at(0);
    pub const ENTER: Self = Self::at(30);
    pub const SPACE: Self = Self::at(35);
    pub const SYMBOL: Self = Self::at(36);
    pub const UP: Self = Self::at(40);
    pub const DOWN: Self = Self::at(41);
    pub const LEFT: Self = Self::at(42);
    pub const RIGHT: Self = Self::at(43);
    pub const FIRE: Self = Self::at(47);
}

impl Keys {
    /// All forty, without the joysticks.
    pub(crate) const KEYBOARD: Self = Self((1 << MATRIX.len()) - 1);
    pub(crate) const BUTTONS: Self = Self::FIRE.with(Self::FIRE.on_second_stick());
    pub(crate) const FIRST_STICK: Self = Self(0xFF * Self::UP.0);
    pub(crate) const SECOND_STICK: Self = Self::FIRST_STICK.on_second_stick();

    /// The key that bears a letter or a digit.
    pub fn labelled(label: char) -> Option<Self> {
        let label = u8::try_from(label).ok().filter(u8::is_ascii_alphanumeric)?;
        MATRIX.iter().position(|&key| key == label.to_ascii_uppercase()).map(Self::at)
    }

    /// Whether a key other than the two shifts is in both.
    pub fn shares_a_key_with(self, other: Self) -> bool {
        self.0 & other.0 & !(Self::SHIFT.0 | Self::SYMBOL.0) != 0 || self == other
    }

    pub(crate) const fn at(position: usize) -> Self {
        Self(1 << position)
    }

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.among(other) != Self::NONE
    }

    /// The keys that [`Keys::scan`] shows on a port.
    pub(crate) fn on_keyboard_port(port: u16) -> Self {
        let rows = (0..8).filter(|row| port & 0x100 << row == 0);
        Self(rows.map(|row| 0x1F << (5 * row)).sum())
    }

    /// The keys that [`Keys::sticks`] shows on a port.
    pub(crate) fn on_stick_port(port: u16) -> Self {
        let sticks = (0..2).filter(|stick| port & 0x100 << stick != 0);
        Self(sticks.map(|stick| Self::FIRST_STICK.0 << (8 * stick)).sum())
    }

    const fn on_second_stick(self) -> Self {
        Self(self.0 << 8)
    }

    /// Bits 0 to 4 of the keyboard port. A low address line picks a half-row; a key pulls its bit low.
    pub(crate) fn scan(self, port: u16) -> u8 {
        let rows = (0..8).filter(|row| port & 0x100 << row == 0);
        !rows.fold(0, |down, row| down | (self.0 >> (5 * row)) as u8) & 0x1F
    }

    /// The TS2068's joystick port, where A8 and A9 pick the sticks.
    pub(crate) fn sticks(self, port: u16) -> u8 {
        let sticks = (0..2).filter(|stick| port & 0x100 << stick != 0);
        !sticks.fold(0, |down, stick| down | (self.0 >> (40 + 8 * stick)) as u8)
    }

    /// The Kempston interface's port, where a bit is set while its switch is closed.
    pub(crate) fn kempston(self) -> u8 {
        let switches = [Self::RIGHT, Self::LEFT, Self::DOWN, Self::UP, Self::FIRE];
        (0..).zip(switches).map(|(bit, switch)| u8::from(self.overlaps(switch)) << bit).sum()
    }

    /// For a machine with no joystick port: the stick becomes the keys that bear the arrows.
    pub(crate) fn with_cursor_stick(self) -> Self {
        [
            (Self::LEFT, '5'),
            (Self::DOWN, '6'),
            (Self::UP, '7'),
            (Self::RIGHT, '8'),
            (Self::FIRE, '0'),
        ]
        .into_iter()
        .filter(|(direction, _)| self.0 & direction.0 != 0)
        .filter_map(|(_, digit)| Self::labelled(digit))
        .fold(self, Self::bitor)
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// A name that no key has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no key called `{0}`: use a letter, a digit, or {names}", names = NAMES.map(|(name, _)| name)[..11].join(", "))]
pub struct UnknownKey(pub String);

impl Keys {
    /// The names of the keys that are not a letter or a digit.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().map(|(name, _)| name)
    }
}

impl FromStr for Keys {
    type Err = UnknownKey;

    fn from_str(names: &str) -> Result<Self, UnknownKey> {
        names.split('+').map(str::trim).try_fold(Self::NONE, |keys, name| {
            let entry = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            let key = entry.map(|&(_, key)| key).or_else(|| Self::labelled(name.parse().ok()?));
            key.map(|key| keys | key).ok_or_else(|| UnknownKey(name.to_owned()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Keys;

    #[test]
    fn a_key_pulls_one_bit_of_its_own_half_row_low() {
        let keys: Keys = "shift+B".parse().unwrap();
        assert_eq!(
            [0xFEFE, 0x7FFE, 0xFDFE, 0x00FE].map(|port| keys.scan(port)),
            [0x1E, 0x0F, 0x1F, 0x0E]
        );
    }

    #[test]
    fn an_address_line_picks_the_joystick() {
        let keys: Keys = "LEFT+FIRE2".parse().unwrap();
        assert_eq!([0x01F6, 0x02F6, 0x00F6].map(|port| keys.sticks(port)), [0xFB, 0x7F, 0xFF]);
    }

    #[test]
    fn an_unknown_name_is_refused() {
        assert_eq!("SHIFT+TAB".parse::<Keys>().unwrap_err().0, "TAB");
    }
}
