//! The code on a tape: in files of its own, and in the REMs of its programs.

use crate::image::{SavedMemory, spectrum_program};
use crate::{SavedProgram, family_of, model_for, name_text};
use std::ops::Range;
use zxforge_basic::program_address;
use zxforge_basic::syntax::{ExpressionKind, Keyword, Statement, StatementKind, Tree, Type};
use zxforge_model::{Charset, Model};
use zxtape::{Family, RomData, SpectrumFile, Tape};

const RET: u8 = 0xC9;

/// Bytes on a tape that are not BASIC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// Its name as text, which is empty if it has none.
    pub name: String,
    /// Where it loads, if the tape says.
    pub address: Option<u16>,
    /// The bytes.
    pub bytes: Vec<u8>,
}

/// The code on a tape, as [`code_blocks_likely_for`] the usual machine of each family.
pub fn code_blocks(tape: &Tape) -> Vec<Code> {
    code_blocks_likely_for(tape, model_for(Family::Spectrum))
}

/// The code on a tape. First come a Spectrum's blocks of code and those with no header, and the
/// REM that a ZX80's or ZX81's program opens with. Then come the other REMs that hold code.
///
/// A REM is placed where the `model` keeps its program.
pub fn code_blocks_for(tape: &Tape, model: Model) -> Vec<Code> {
    find(tape, model, true)
}

/// As [`code_blocks_for`] a `model` that is only a guess, which a `USR` into a REM can overrule.
pub fn code_blocks_likely_for(tape: &Tape, model: Model) -> Vec<Code> {
    find(tape, model, false)
}

fn find(tape: &Tape, model: Model, is_certain: bool) -> Vec<Code> {
    let tape = tape.contents().tape();
    let files = tape.spectrum_files();
    let mut first: Vec<_> = files.iter().filter_map(code_file).collect();
    let mut others = Vec::new();
    for program in files.into_iter().filter_map(spectrum_program) {
        others.extend(Rems::of(&program, model, is_certain).holding_code(0));
    }
    for block in &tape.blocks {
        let Some(memory) = SavedMemory::of(block) else { continue };
        let program = memory.program();
        let rems = Rems::of(&program, model, is_certain);
        let opening = rems.all.first().filter(|rem| rem.is_opening);
        first.extend(opening.map(|rem| rems.code(rem)));
        others.extend(rems.holding_code(opening.iter().count()));
        // Where the pointers mark out no program, the code is among the system variables.
        if let Some(RomData::Zx80 { image } | RomData::Zx81 { image, .. }) = block.rom_data()
            && memory.fault.is_some()
        {
            let address = Some(memory.image.machine.origin());
            others.push(Code { name: program.name.clone(), address, bytes: image.to_vec() });
        }
    }
    [first, others].concat()
}

fn code_file(file: &SpectrumFile) -> Option<Code> {
    let bytes = file.data().to_vec();
    let Some(header) = file.header else {
        return Some(Code { name: String::new(), address: None, bytes });
    };
    let name = name_text(Charset::Spectrum, header.short_name());
    Some(Code { name, address: Some(header.address()?), bytes })
}

struct Rems<'a> {
    program: &'a SavedProgram,
    all: Vec<Rem>,
    /// The address of the program.
    origin: usize,
    /// The address that its calls expect it to have.
    expected_origin: usize,
    /// The addresses that `USR` is given, in order.
    calls: Vec<usize>,
    /// Whether any `USR` is given an address that is worked out as the program runs.
    has_unknown_call: bool,
}

struct Rem {
    /// Where its text is in the program.
    text: Range<usize>,
    is_opening: bool,
}

impl<'a> Rems<'a> {
    fn of(program: &'a SavedProgram, tapes_model: Model, is_certain: bool) -> Self {
        let model = program.model_given(tapes_model);
        let tree = Tree::from_bytes(model, &program.bytes);
        let all = tree.statements().filter_map(|it| Rem::of(it, program.bytes.len())).collect();
        let targets: Vec<_> = tree.statements().flat_map(calls).collect();
        let mut calls: Vec<_> = targets.iter().flatten().copied().map(usize::from).collect();
        calls.sort_unstable();
        let has_unknown_call = targets.contains(&None);
        let origin = program_address(model).into();
        let mut rems =
            Self { program, all, origin, expected_origin: origin, calls, has_unknown_call };
        let kin = Model::ALL.into_iter().filter(|&other| family_of(other) == program.family);
        let origins = [model].into_iter().chain(kin).map(|model| program_address(model).into());
        let is_called_at = |&origin: &usize| rems.all.iter().any(|rem| rems.is_called(rem, origin));
        rems.expected_origin = { origins }.find(is_called_at).unwrap_or(origin);
        if !is_certain || model != tapes_model {
            rems.origin = rems.expected_origin;
        }
        rems
    }

    fn is_called(&self, rem: &Rem, origin: usize) -> bool {
        let first = self.calls.partition_point(|&call| call < origin + rem.text.start);
        self.calls.get(first).is_some_and(|&call| call < origin + rem.text.end)
    }

    /// Those after the first `skipped` that are called, or that look like code.
    fn holding_code(&self, skipped: usize) -> impl Iterator<Item = Code> {
        let holds_code = |rem: &&Rem| {
            let text = &self.program.bytes[rem.text.clone()];
            let is_typed = text.iter().all(|&code| can_be_typed(self.program.family, code));
            let is_reached = rem.is_opening && self.has_unknown_call;
            let signs = [is_reached, !is_typed, text.contains(&RET)];
            self.is_called(rem, self.expected_origin)
                || rem.is_opening && !is_typed
                || signs.into_iter().filter(|&sign| sign).count() >= 2
        };
        self.all[skipped..].iter().filter(holds_code).map(|rem| self.code(rem))
    }

    fn code(&self, rem: &Rem) -> Code {
        let address = (self.origin + rem.text.start).try_into().ok();
        let bytes = self.program.bytes[rem.text.clone()].to_vec();
        Code { name: self.program.name.clone(), address, bytes }
    }
}

impl Rem {
    fn of(statement: Statement, program_length: usize) -> Option<Self> {
        let StatementKind::Rem(text) = statement.kind() else { return None };
        let is_opening = statement.index() == 0;
        // Code may hold what looks like the end of a line, and a false length still covers it.
        let stated_end = |length| statement.range().start + usize::from(length).saturating_sub(1);
        let false_length = statement.line().false_length().filter(|_| is_opening);
        let end = false_length.map_or(text.end, stated_end).clamp(text.start, program_length);
        Some(Self { text: text.start..end, is_opening })
    }
}

/// The address of each call to machine code, where it is always the same.
fn calls(statement: Statement) -> impl Iterator<Item = Option<u16>> {
    statement.expressions().filter_map(|expression| match expression.kind() {
        ExpressionKind::Function { keyword: Keyword::Usr, arguments } => {
            // `USR "a"` is the address of a graphic.
            let address = arguments.first().filter(|it| it.gives() == Type::Number)?;
            Some(address.constant_word())
        }
        _ => None,
    })
}

/// Whether the editor can put a code in a REM. A Spectrum's colours take the numbers 0 to 9.
fn can_be_typed(family: Family, code: u8) -> bool {
    match family {
        Family::Zx80 | Family::Zx81 => !(0x43..0x80).contains(&code),
        Family::Spectrum => !matches!(code, 0x0A..=0x0F | 0x18..=0x1F),
    }
}
