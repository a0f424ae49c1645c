//! The library's sources, in the order that they are linked.

const CORE: &[&str] = &[include_str!("../../z80/core/reports.asm")];

// Arithmetic, and numbers as text.

const NUMBERS: &[&str] = &[];

// The screen and the keyboard.

const SCREEN: &[&str] = &[
    include_str!("../../z80/screen/names.asm"),
    include_str!("../../z80/screen/operands.asm"),
    include_str!("../../z80/screen/channels.asm"),
    include_str!("../../z80/screen/position.asm"),
    include_str!("../../z80/screen/text.asm"),
    include_str!("../../z80/screen/colours.asm"),
    include_str!("../../z80/screen/clear.asm"),
    include_str!("../../z80/screen/plot.asm"),
    include_str!("../../z80/screen/draw.asm"),
    include_str!("../../z80/screen/inspect.asm"),
    include_str!("../../z80/screen/keys.asm"),
    include_str!("../../z80/screen/zx81_text.asm"),
    include_str!("../../z80/screen/zx81_position.asm"),
    include_str!("../../z80/screen/zx81_display.asm"),
    include_str!("../../z80/screen/zx81_plot.asm"),
];

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    [CORE, SCREEN, NUMBERS].into_iter().flatten().copied()
}
