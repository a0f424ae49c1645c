//! The assemblers whose sources we read, and everything that differs between them.

use crate::expr::{Precedence, Width};
use std::fmt;
use std::str::FromStr;

/// Whose meaning a source has, where assemblers disagree.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum Dialect {
    /// Our own: C's precedence, and an error wherever a result would be in doubt.
    #[default]
    Zxforge,
    /// pasmo 0.5.
    Pasmo,
    /// sjasmplus 1.23.
    Sjasmplus,
    /// The Telemark assembler.
    Tasm,
}

/// What a word without a colon can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BareLabels {
    /// A label in the first column, unless it is a reserved word.
    FirstColumn,
    /// A label in the first column, even if it is a mnemonic.
    FirstColumnAlways,
    /// A label in the first column, unless it is a directive of sjasmplus's other than `end`.
    FirstColumnUnlessDirective,
    /// A label in any column, unless it is a reserved word.
    AnyColumn,
}

/// How a name is kept apart from others that are spelled alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Locals {
    /// `.name` belongs to the last label, and every name to its module.
    Dotted,
    /// `_name` belongs to its module.
    Underscored,
    /// Only by `local`.
    Declared,
}

/// What a backslash does between double quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Escapes {
    /// The letters that stand for control codes.
    pub letters: &'static str,
    /// Whether `\x41` and `\101` are codes.
    pub numbers: bool,
    /// Whether `\777` is its low byte.
    pub wraps: bool,
    pub unknown: UnknownEscape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnknownEscape {
    Refused,
    DropsBackslash,
    KeepsBackslash,
}

/// What the word `not` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotWord {
    Bitwise,
    Logical,
    /// It is allowed where both meanings give the same.
    Either,
}

/// Whose way of cutting text into words and statements applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexicon {
    Usual,
    /// A name can start with `?`, and a line with its number. A `$` in a name is ignored.
    Pasmo,
    /// A name can have `!` and `#` in it, `>` indents a label, and `\` continues a line.
    Sjasmplus,
    /// A backslash separates statements, and `'''` is a quote.
    Tasm,
}

/// What round brackets about a whole operand mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoundBrackets {
    /// Memory, if the instruction can read it.
    MemoryIfPossible,
    Memory,
    Arithmetic,
}

/// What the name after the count of a `rept` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    /// It is replaced by the number, as a macro's parameter is.
    Parameter,
    /// That, and a variable too, which the macros that the loop calls can see.
    LocalVariable,
    /// An ordinary variable, which outlasts the loop.
    Variable,
}

/// Where an included file is sought first. The other places follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    /// Beside the file that names it, and then in the host's folders.
    Beside,
    /// Beside the main source, and then in the host's folders.
    FromMain,
    /// The same as `Beside`, but the last folder first, and for `<name>` the folders first of all.
    LastFolderFirst,
}

/// One dialect's answers. A source can change a few of them with `opt`.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "a table of independent facts")]
pub(crate) struct Rules {
    pub id: &'static str,
    pub title: &'static str,

    pub lexicon: Lexicon,
    pub precedence: Precedence,
    pub width: Width,
    pub truth: i64,
    pub not_word: NotWord,
    pub escapes: Escapes,
    /// Truncated values and overwritten bytes are warnings, because sources rely on them.
    pub lenient: bool,
    /// How many passes the assembler makes, if it goes on with values that have not settled.
    pub passes: Option<u32>,
    /// A character from 128 up is a negative number.
    pub signed_characters: bool,

    pub bare_labels: BareLabels,
    pub locals: Locals,
    /// `equ` starts a new scope for local labels, as a label does.
    pub constants_open_scopes: bool,
    /// So do `=` and `defl`.
    pub variables_open_scopes: bool,
    /// What owns the local labels that no label comes before.
    pub first_scope: &'static str,
    /// A label on an `org` or `align` line takes the new address.
    pub labels_follow_org: bool,
    /// `ifdef` sees labels and constants, and not only text defines.
    pub ifdef_sees_symbols: bool,

    /// A label in a macro's argument is the caller's, even if the macro has one of that name.
    pub hygienic_macros: bool,
    /// A macro can be defined again and given too few arguments or too many, and `endm` closes an
    /// open `if`.
    pub loose_macros: bool,
    /// Parameters and defines are replaced between the underscores of a longer name.
    pub replaces_subwords: bool,
    /// Parameters are replaced in whatever a macro calls or includes, and in their own arguments.
    pub parameters_spread: bool,
    pub counter: Counter,

    /// `xh`, `hx` and so on are registers, and `s` and `ns` are conditions.
    pub short_index_halves: bool,
    /// `ld hl,de` and its like stand for several instructions.
    pub fake_instructions: bool,
    /// `push bc,de` is two instructions, and so is `sub a,b`.
    pub operand_lists: bool,
    /// `pop bc,de` pops `de` first.
    pub reverses_pops: bool,
    /// `Hl` is a register even if there is a symbol of that name.
    pub registers_in_mixed_case: bool,
    /// `m` is `(hl)`, as on the 8080.
    pub m_is_memory: bool,
    pub round_brackets: RoundBrackets,
    /// The sign in `(ix-…)` applies to all that follows it.
    pub offset_sign_is_outermost: bool,

    /// `,,` separates lists of operands, `!` escapes in a macro's argument, a label is never
    /// indented, an index offset is never unsigned, and `ds` takes a list.
    pub sjasmplus_syntax: bool,
    /// `*` is the address, `*=` is `org`, `dw` takes strings, a list can end with a comma, and a
    /// directive with a dot is never a label.
    pub telemark_syntax: bool,
    /// `ds` moves the address and writes nothing.
    pub ds_only_reserves: bool,
    /// A raw file holds the bytes in source order, whatever `org` says.
    pub raw_in_source_order: bool,
    /// `align` and a structure's `ds` leave what is in memory, unless they are given a fill.
    pub padding_keeps_memory: bool,
    pub search: Search,
}

const ZXFORGE: Rules = Rules {
    id: "zxforge",
    title: "zxforge",
    lexicon: Lexicon::Usual,
    precedence: Precedence::C,
    width: Width::Exact,
    truth: -1,
    not_word: NotWord::Either,
    escapes: Escapes {
        letters: "abefnrtv",
        numbers: true,
        wraps: false,
        unknown: UnknownEscape::Refused,
    },
    lenient: false,
    passes: None,
    signed_characters: false,
    bare_labels: BareLabels::FirstColumn,
    locals: Locals::Dotted,
    constants_open_scopes: false,
    variables_open_scopes: false,
    first_scope: "",
    labels_follow_org: true,
    ifdef_sees_symbols: true,
    hygienic_macros: true,
    loose_macros: false,
    replaces_subwords: false,
    parameters_spread: false,
    counter: Counter::Parameter,
    short_index_halves: true,
    fake_instructions: false,
    operand_lists: false,
    reverses_pops: false,
    registers_in_mixed_case: true,
    m_is_memory: false,
    round_brackets: RoundBrackets::MemoryIfPossible,
    offset_sign_is_outermost: false,
    sjasmplus_syntax: false,
    telemark_syntax: false,
    ds_only_reserves: false,
    raw_in_source_order: false,
    padding_keeps_memory: false,
    search: Search::Beside,
};

const PASMO: Rules = Rules {
    id: "pasmo",
    title: "pasmo",
    lexicon: Lexicon::Pasmo,
    precedence: Precedence::Pasmo,
    width: Width::Unsigned16,
    not_word: NotWord::Bitwise,
    escapes: Escapes {
        letters: "anrt",
        numbers: true,
        wraps: true,
        unknown: UnknownEscape::DropsBackslash,
    },
    lenient: true,
    passes: Some(2),
    signed_characters: true,
    bare_labels: BareLabels::AnyColumn,
    locals: Locals::Declared,
    hygienic_macros: false,
    loose_macros: true,
    counter: Counter::LocalVariable,
    short_index_halves: false,
    offset_sign_is_outermost: true,
    search: Search::FromMain,
    ..ZXFORGE
};

const SJASMPLUS: Rules = Rules {
    id: "sjasmplus",
    title: "sjasmplus",
    lexicon: Lexicon::Sjasmplus,
    width: Width::Signed32,
    not_word: NotWord::Logical,
    escapes: Escapes {
        letters: "0abdefnrtvABDEFNRTV",
        numbers: false,
        wraps: false,
        unknown: UnknownEscape::KeepsBackslash,
    },
    lenient: true,
    passes: Some(3),
    bare_labels: BareLabels::FirstColumnAlways,
    constants_open_scopes: true,
    variables_open_scopes: true,
    first_scope: "_",
    labels_follow_org: false,
    ifdef_sees_symbols: false,
    hygienic_macros: false,
    replaces_subwords: true,
    parameters_spread: true,
    counter: Counter::Variable,
    fake_instructions: true,
    operand_lists: true,
    registers_in_mixed_case: false,
    sjasmplus_syntax: true,
    raw_in_source_order: true,
    padding_keeps_memory: true,
    search: Search::LastFolderFirst,
    ..ZXFORGE
};

const TASM: Rules = Rules {
    id: "tasm",
    title: "TASM",
    lexicon: Lexicon::Tasm,
    precedence: Precedence::LeftToRight,
    width: Width::Signed32,
    truth: 1,
    escapes: Escapes {
        letters: "bfnrt",
        numbers: true,
        wraps: false,
        unknown: UnknownEscape::DropsBackslash,
    },
    lenient: true,
    bare_labels: BareLabels::FirstColumnAlways,
    locals: Locals::Underscored,
    ifdef_sees_symbols: false,
    short_index_halves: false,
    telemark_syntax: true,
    ds_only_reserves: true,
    ..ZXFORGE
};

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 4] = [Self::Zxforge, Self::Pasmo, Self::Sjasmplus, Self::Tasm];

    /// The name that the command line and recipes use.
    pub fn id(self) -> &'static str {
        self.rules().id
    }

    /// The name that people use.
    pub(crate) fn title(self) -> &'static str {
        self.rules().title
    }

    pub(crate) fn rules(self) -> Rules {
        match self {
            Self::Zxforge => ZXFORGE,
            Self::Pasmo => PASMO,
            Self::Sjasmplus => SJASMPLUS,
            Self::Tasm => TASM,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

/// A name that is not a [`Dialect::id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown dialect `{0}`: choose from {ids}", ids = Dialect::ALL.map(Dialect::id).join(", "))]
pub struct UnknownDialect(pub String);

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        let known = Self::ALL.into_iter().find(|dialect| dialect.id().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownDialect(name.to_owned()))
    }
}

impl TryFrom<String> for Dialect {
    type Error = UnknownDialect;

    fn try_from(name: String) -> Result<Self, UnknownDialect> {
        name.parse()
    }
}
