//! The instructions of one step, or of one function.

use crate::ir::{Place, StepId};
use std::fmt::{self, Write};

const INDENT: &str = "        ";

/// The routines that never give a report, so that a statement need not mark its place for them.
const HARMLESS: &[&str] = &[
    "character_text",
    "compare_signed",
    "compare_texts",
    "disarm_handler",
    "dawdle",
    "element_after",
    "element_word",
    "fill_text",
    "first_code",
    "follow_variables",
    "forget_number",
    "hold_to_signed",
    "inline_text",
    "is_character",
    "keep_pace",
    "load_number",
    "load_signed_element",
    "load_unsigned_element",
    "multiply_words",
    "number_abs",
    "number_from_rom",
    "number_negate",
    "number_sgn",
    "number_test",
    "number_to_rom",
    "operand_signed",
    "operand_unsigned",
    "random_below",
    "random_number",
    "read_key",
    "store_number",
    "store_signed",
    "store_signed_element",
    "store_unsigned",
    "store_unsigned_element",
    "text_row",
    "widen_signed",
    "word_abs",
    "word_negate",
    "word_sgn",
];

/// Runs of instructions, and what does as well as far as anything that follows can tell.
const SHORTCUTS: &[(&[&str], &[&str])] = &[
    (&["dec hl", "inc hl"], &[]),
    (&["inc hl", "dec hl"], &[]),
    (&["ex de,hl", "ex de,hl"], &[]),
    (&["ex de,hl", "pop de", "ex de,hl"], &["pop hl"]),
];

/// The same for a cold step, with routines that stand for two calls each.
const ABBREVIATIONS: &[(&[&str], &[&str])] = &[
    (&["call need_number", "call load_number"], &["call fetch_number"]),
    (&["call fetch_number", "call number_to_word"], &["call fetch_word"]),
    (&["call load_number", "call number_to_word"], &["call load_word"]),
    (&["call element_after", "call load_number"], &["call load_element_after"]),
    (&["call print_at", "call print_inline"], &["call print_inline_at"]),
];

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are unrelated")]
pub(super) struct Block {
    lines: Vec<String>,
    labels: usize,
    /// A function has none.
    pub step: Option<StepId>,
    pub place: Option<Place>,
    /// The step whose code comes next.
    pub following: Option<StepId>,
    /// What the labels of its temporary numbers start with, and how many are in use.
    pub owner: String,
    pub temporaries: usize,
    pub is_hot: bool,
    /// Whether PPC and SUBPPC must be right.
    pub needs_place: bool,
    /// Whether they may be anything afterwards.
    pub spoils_place: bool,
    pub uses_workspace: bool,
    /// Whether machine code that it is yet to call may move the variables.
    pub is_exposed: bool,
    /// Whether a ZX81's variables may have moved since the descriptors were made.
    pub has_printed: bool,
    /// Whether the statement may have set colours of its own.
    pub may_have_colours: bool,
}

impl Block {
    pub fn for_step(
        step: StepId,
        place: Option<Place>,
        following: Option<StepId>,
        is_hot: bool,
    ) -> Self {
        Self {
            step: Some(step),
            place,
            following,
            is_hot,
            owner: "number".into(),
            ..Self::default()
        }
    }

    pub fn for_function(label: &str) -> Self {
        Self { owner: label.into(), ..Self::default() }
    }

    pub fn instruction(&mut self, instruction: impl fmt::Display) {
        let instruction = instruction.to_string();
        // What has just been stored from HL is still there.
        let stored = self.lines.last().and_then(|it| it.strip_prefix("ld (")?.strip_suffix("),hl"));
        let loaded = |register| instruction.strip_prefix(register)?.strip_suffix(')');
        if stored.is_some() && stored == loaded("ld hl,(") {
            return;
        } else if stored.is_some() && stored == loaded("ld a,(") {
            return self.lines.push("ld a,l".into());
        }
        let routine = instruction.strip_prefix("call ");
        // One with a condition is to a stub, which has the place after it.
        self.needs_place |= routine.is_some_and(|it| !HARMLESS.contains(&it) && !it.contains(','));
        self.lines.push(instruction);
        let abbreviations = if self.is_hot { &[] } else { ABBREVIATIONS };
        for &(run, better) in SHORTCUTS.iter().chain(abbreviations) {
            let start = self.lines.len().saturating_sub(run.len());
            if self.lines[start..] == *run {
                self.lines.splice(start.., better.iter().map(|&it| it.to_owned()));
            }
        }
    }

    /// A call that cannot fail here, though it can elsewhere.
    pub fn safe_call(&mut self, routine: &str) {
        self.lines.push(format!("call {routine}"));
    }

    pub fn prepend(&mut self, instructions: impl IntoIterator<Item = String>) {
        self.lines.splice(0..0, instructions);
    }

    pub fn new_label(&mut self, word: &str) -> String {
        self.labels += 1;
        format!(".{word}{}", self.labels)
    }

    pub fn label(&mut self, label: &str) {
        self.lines.push(format!("{label}:"));
    }

    pub fn text(&self, label: &str) -> String {
        self.lines.iter().fold(format!("{label}:\n"), |mut text, line| {
            let _ = writeln!(text, "{}{line}", if line.ends_with(':') { "" } else { INDENT });
            text
        })
    }
}

/// A `db` for some bytes, with runs of plain characters in quotes if they `are_ascii`.
pub(crate) fn bytes_directive(bytes: &[u8], are_ascii: bool) -> String {
    let is_plain = |byte: &u8| {
        are_ascii && (byte.is_ascii_alphanumeric() || b" !#$%&()*+,-./=?".contains(byte))
    };
    let runs = bytes.chunk_by(|a, b| is_plain(a) && is_plain(b)).map(|run| match run {
        [byte] if !is_plain(byte) => byte.to_string(),
        _ => format!("\"{}\"", String::from_utf8_lossy(run)),
    });
    format!("db {}", runs.collect::<Vec<_>>().join(","))
}
