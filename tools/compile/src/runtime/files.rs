//! The library's sources, in the order that they are linked.

const CORE: &[&str] = &[
    include_str!("../../z80/core/rom.asm"),
    include_str!("../../z80/core/reports.asm"),
    include_str!("../../z80/core/frame.asm"),
    include_str!("../../z80/core/control.asm"),
    include_str!("../../z80/core/on_error.asm"),
    include_str!("../../z80/core/pairs.asm"),
    include_str!("../../z80/core/timing.asm"),
    include_str!("../../z80/core/slots.asm"),
    include_str!("../../z80/core/descriptors.asm"),
    include_str!("../../z80/core/arrays.asm"),
    include_str!("../../z80/core/texts.asm"),
    include_str!("../../z80/core/assignment.asm"),
    include_str!("../../z80/core/data.asm"),
    include_str!("../../z80/core/memory.asm"),
    include_str!("../../z80/core/interpreter.asm"),
    include_str!("../../z80/core/words.asm"),
];

// Arithmetic, and numbers as text.

const NUMBERS: &[&str] = &[
    include_str!("../../z80/numbers/accumulator.asm"),
    include_str!("../../z80/numbers/unpacked.asm"),
    include_str!("../../z80/numbers/add.asm"),
    include_str!("../../z80/numbers/words.asm"),
    include_str!("../../z80/numbers/multiply.asm"),
    include_str!("../../z80/numbers/divide.asm"),
    include_str!("../../z80/numbers/quotient.asm"),
    include_str!("../../z80/numbers/divides.asm"),
    include_str!("../../z80/numbers/whole.asm"),
    include_str!("../../z80/numbers/zx81.asm"),
    include_str!("../../z80/numbers/random.asm"),
    include_str!("../../z80/numbers/word_text.asm"),
    include_str!("../../z80/numbers/number_text.asm"),
    include_str!("../../z80/numbers/series.asm"),
    include_str!("../../z80/numbers/powers.asm"),
    include_str!("../../z80/numbers/angles.asm"),
];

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
