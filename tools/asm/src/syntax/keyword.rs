//! The words that start a statement.
#![allow(clippy::enum_glob_use, reason = "a table of every directive")]

use crate::isa::Mnemonic;
use Directive::*;
use foldhash::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Instruction(Mnemonic),
    Directive(Directive),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Directive {
    Equ, Defl, Module, EndModule, Proc, EndProc, Local,
    Bytes, Words, Triples, Longs, Terminated, Marked, Hex, Graphics, Counted, Offset, OffsetMarked,
    OffsetTerminated, Charset, Space, Fill,
    Org, Align, Phase, Dephase, Region, EndRegion, End,
    Include, IncBin, IncPng, Picture, EndPicture, Struct, EndStruct,
    If, IfNot, IfDef, IfNotDef, IfUsed, IfNotUsed, ElseIf, Else, EndIf,
    Macro, Rept, Irp, While, EndBlock, ExitMacro, Shift,
    Define, DefineMore, DefineArray, Undefine,
    Assert, Error, Warning, Display,
    Exa, Exd, Inf, Device, Opt, Output, OutEnd, SaveBin, EmptyTap, SaveTap, TapOut, TapEnd,
    DefineDevice, Slot, Page, Mmu, Size, Seek, HexOut, HexEnd, SaveHex, SaveDevice, SaveSnapshot,
    Boundary,
    /// It shapes another assembler's listing, and has no effect on the bytes.
    Ignored,
    /// It writes a kind of file that we do not, and has no effect on the bytes.
    Skipped,
    /// We lack it, and the bytes would be wrong without it.
    Lacking,
}

impl Directive {
    pub fn opens_condition(self) -> bool {
        matches!(self, If | IfNot | IfDef | IfNotDef | IfUsed | IfNotUsed)
    }

    /// Whether it is one of sjasmplus's that need no operand.
    pub fn stands_alone_in_sjasmplus(self) -> bool {
        self.is_conditional()
            || matches!(
                self,
                Align | Dephase | EndModule | EndBlock | EndStruct | OutEnd | TapEnd | HexEnd
            )
    }

    pub fn is_conditional(self) -> bool {
        self.opens_condition() || matches!(self, ElseIf | Else | EndIf)
    }
}

/// Words that cannot be labels without a colon, as in pasmo.
const RESERVED: &[(Directive, &str)] = &[
    (Equ, "equ"),
    (Defl, "defl"),
    (Proc, "proc"),
    (EndProc, "endp"),
    (Local, "local"),
    (Bytes, "db defb defm"),
    (Words, "dw defw"),
    (Space, "ds defs"),
    (Org, "org"),
    (End, "end"),
    (Include, "include"),
    (IncBin, "incbin"),
    (If, "if"),
    (Else, "else"),
    (EndIf, "endif"),
    (Macro, "macro"),
    (Rept, "rept"),
    (Irp, "irp"),
    (EndBlock, "endm endr edup endw endmacro endrept"),
    (ExitMacro, "exitm"),
    (EndModule, "endmodule"),
    (EndRegion, "endregion"),
    (EndPicture, "endpicture"),
    (EndStruct, "ends endstruct"),
    (Dephase, "dephase unphase"),
];

/// Words that are labels when they stand in the first column without operands.
const UNRESERVED: &[(Directive, &str)] = &[
    (Defl, ".set"),
    (Module, "module"),
    (EndModule, "endmod"),
    (Bytes, "dm byte text ascii"),
    (Words, "word"),
    (Triples, "d24"),
    (Longs, "dd defd dword"),
    (Terminated, "dz asciz"),
    (Marked, "dc"),
    (Counted, "dp defp"),
    (Hex, "dh defh hex"),
    (Graphics, "dg defg"),
    (Offset, "abyte"),
    (OffsetMarked, "abytec"),
    (OffsetTerminated, "abytez"),
    (Charset, "charset"),
    (Space, "block"),
    (Fill, ".fill"),
    (Align, "align"),
    (Phase, "phase disp textarea"),
    (Dephase, "ent endt"),
    (Region, "region"),
    (IncBin, "binary insert"),
    (IncPng, "incpng"),
    (Picture, "picture"),
    (Struct, "struct"),
    (IfNot, "ifn"),
    (IfDef, "ifdef"),
    (IfNotDef, "ifndef"),
    (IfUsed, "ifused"),
    (IfNotUsed, "ifnused"),
    (ElseIf, "elseif elif"),
    (Rept, "dup"),
    (While, "while"),
    (Shift, ".shift"),
    (Define, "define"),
    (DefineMore, "defcont"),
    (DefineArray, "defarray"),
    (Undefine, "undefine undef"),
    (Assert, "assert"),
    (Error, "error"),
    (Warning, "warning"),
    (Display, "display .echo"),
    (Exa, "exa"),
    (Exd, "exd"),
    (Inf, "inf"),
    (Device, "device"),
    (DefineDevice, "defdevice"),
    (Slot, "slot"),
    (Page, "page"),
    (Mmu, "mmu"),
    (Opt, "opt"),
    (Output, "output"),
    (Size, "size"),
    (Seek, "fpos"),
    (HexOut, "hexout"),
    (HexEnd, "hexend"),
    (SaveHex, "savehex"),
    (SaveDevice, "savedev"),
    (OutEnd, "outend"),
    (SaveBin, "savebin"),
    (EmptyTap, "emptytap"),
    (SaveTap, "savetap"),
    (SaveSnapshot, "savesna"),
    (TapOut, "tapout"),
    (TapEnd, "tapend"),
    (Ignored, "public export sldopt .title .list .nolist .page .nopage .eject .codes .nocodes"),
    (Ignored, ".sym .avsym .lsfirst .z80"),
    (Skipped, "savetrd emptytrd savehob savenex save3dos saveamsdos savecdt"),
    (Skipped, "savecpcsna savecpr labelslist cspectmap bplist setbp setbreakpoint shellexec"),
    (Lacking, "lua endlua includelua encoding inchob inctrd"),
    (Lacking, "relocate_start relocate_end relocate_table irpc .msfirst .chk .addinstr"),
    (Lacking, ".locallabelchar .8080"),
];

const OTHER_MNEMONICS: [(&str, Mnemonic); 2] = [("sli", Mnemonic::Sll), ("sl1", Mnemonic::Sll)];

/// The length of the longest keyword.
const LONGEST: usize = 16;

static KEYWORDS: LazyLock<HashMap<u128, Keyword>> = LazyLock::new(|| {
    Keyword::all().filter_map(|(name, keyword)| Some((packed(name)?, keyword))).collect()
});

impl Keyword {
    /// The keyword that `word` spells in either case. A directive can have a `.` or a `#` first,
    /// and an `@` reaches a keyword that a macro hides.
    pub fn find(word: &str) -> Option<Self> {
        let exactly = |word| KEYWORDS.get(&packed(word)?).copied();
        exactly(word).or_else(|| {
            let found = exactly(word.strip_prefix(['.', '#', '@'])?)?;
            (word.starts_with('@') || matches!(found, Self::Directive(_))).then_some(found)
        })
    }

    /// Every keyword, under each of its names.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let mnemonics = Mnemonic::ALL.iter().map(|&mnemonic| (mnemonic.name(), mnemonic));
        let directives = RESERVED.iter().chain(UNRESERVED).flat_map(|&(directive, names)| {
            names.split(' ').map(move |name| (name, Self::Directive(directive)))
        });
        let instruction = |(name, mnemonic)| (name, Self::Instruction(mnemonic));
        mnemonics.chain(OTHER_MNEMONICS).map(instruction).chain(directives)
    }

    /// Whether `word` is a keyword that sources do not use as a label.
    pub fn is_reserved(word: &str) -> bool {
        let mut reserved = RESERVED.iter().flat_map(|(_, names)| names.split(' '));
        match Self::find(word) {
            _ if word.starts_with('@') => false,
            Some(Self::Directive(_)) => reserved.any(|name| name.eq_ignore_ascii_case(word)),
            found => found.is_some(),
        }
    }
}

/// A short word in lower case, as a number that is quick to look up.
fn packed(word: &str) -> Option<u128> {
    // This bit changes the case of a letter, and turns no other part of a name into a keyword's.
    let pack = |packed: u128, byte: u8| packed << 8 | u128::from(byte | 0x20);
    (word.len() <= LONGEST).then(|| word.bytes().fold(0, pack))
}
