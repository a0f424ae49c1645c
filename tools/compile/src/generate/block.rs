//! The instructions of one step, or of one function.

use super::neighbours::Neighbour;
use crate::ir::{NodeId, Place, StepId};
use std::collections::HashMap;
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
    "negate_word",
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
    "word_sgn",
];

/// Those of them that can take any time at all.
const LENGTHY: &[&str] = &["compare_texts", "dawdle", "fill_text", "keep_pace"];
/// The instructions of a call to one of the rest, or to arithmetic.
const EFFORT_OF_CALL: usize = 200;

/// Runs of instructions, and what does as well as far as anything that follows can tell.
const SHORTCUTS: &[(&[&str], &[&str])] = &[
    (&["dec hl", "inc hl"], &[]),
    (&["inc hl", "dec hl"], &[]),
    (&["inc a", "dec a"], &[]),
    (&["dec a", "inc a"], &[]),
    (&["cp 0"], &["or a"]),
    (&["ld e,e"], &[]),
    (&["ex de,hl", "ex de,hl"], &[]),
    (&["ex de,hl", "pop de", "ex de,hl"], &["pop hl"]),
];

const LOAD_WORD: &[&str] = &["ld a,(hl)", "inc hl", "ld h,(hl)", "ld l,a"];
/// Ways of loading HL, and of loading DE in its place.
const LOADS: &[(&[&str], &[&str])] = &[
    (LOAD_WORD, &["ld e,(hl)", "inc hl", "ld d,(hl)"]),
    (&["ld l,(hl)", "ld h,0"], &["ld e,(hl)", "ld d,0"]),
];

/// The same as the shortcuts for a cold step, with routines that stand for two calls each.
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
    pub neighbours: HashMap<NodeId, Neighbour>,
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
        // What has just been stored is still in its register.
        let stored = |register| self.lines.last()?.strip_prefix("ld (")?.strip_suffix(register);
        let loaded = |register| instruction.strip_prefix(register)?.strip_suffix(')');
        let is_again = |from, to| stored(from).is_some_and(|it| Some(it) == loaded(to));
        if is_again("),hl", "ld hl,(") || is_again("),a", "ld a,(") {
            return;
        } else if is_again("),hl", "ld a,(") {
            return self.lines.push("ld a,l".into());
        }
        let routine = instruction.strip_prefix("call ");
        // One with a condition is to a stub, which has the place after it.
        self.needs_place |= routine.is_some_and(|it| !HARMLESS.contains(&it) && !it.contains(','));
        self.lines.push(instruction);
        let abbreviations = if self.is_hot { &[] } else { ABBREVIATIONS };
        for &(run, better) in SHORTCUTS.iter().chain(abbreviations) {
            self.replace_ending(run, better);
        }
    }

    fn replace_ending(&mut self, run: &[&str], better: &[&str]) -> bool {
        let start = self.lines.len().saturating_sub(run.len());
        let is_there = self.lines[start..] == *run;
        if is_there {
            self.lines.splice(start.., better.iter().map(|&it| it.to_owned()));
        }
        is_there
    }

    /// For when neither HL nor what DE had is wanted afterwards.
    pub fn move_hl_to_de(&mut self) {
        if !LOADS.iter().any(|(hl, de)| self.replace_ending(hl, de)) {
            self.instruction("ex de,hl");
        }
    }

    /// Whether HL still holds the word at an operand.
    pub fn has_just_stored(&self, operand: &str) -> bool {
        self.lines.last().is_some_and(|it| *it == format!("ld {operand},hl"))
    }

    /// Sets the carry if HL is less than DE. Neither is wanted afterwards.
    pub fn compare_hl_with_de(&mut self) {
        let bytewise = ["ld a,(hl)", "sub e", "inc hl", "ld a,(hl)", "sbc a,d"];
        if !self.replace_ending(LOAD_WORD, &bytewise) {
            self.instruction("and a");
            self.instruction("sbc hl,de");
        }
    }

    pub fn length(&self) -> usize {
        self.lines.len()
    }

    /// Takes back what has been added since it had some length.
    pub fn take_from(&mut self, length: usize) -> Vec<String> {
        self.lines.split_off(length)
    }

    pub fn append(&mut self, lines: Vec<String>) {
        self.lines.extend(lines);
    }

    /// Whether it calls nothing that can take long. Whatever can fail is taken to.
    pub fn is_brief(&self) -> bool {
        !self.needs_place && !self.spoils_place && !self.calls().any(|it| LENGTHY.contains(&it))
    }

    /// At most about how many instructions it takes, if it is brief.
    pub fn effort(&self) -> usize {
        self.lines.len() + EFFORT_OF_CALL * self.calls().count()
    }

    fn calls(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter_map(|it| it.strip_prefix("call ")).filter(|it| !it.contains(','))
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
