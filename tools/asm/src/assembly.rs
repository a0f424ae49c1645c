//! What assembling gives.

use crate::device::Device;
use crate::output::{DebuggerComment, ListedStatement};
use crate::{Bank, Dialect, Drawing, Export, Name, Page, RegionUse, RequestedFile, Timing};
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, Span};

/// The code, and what is known about it. It is fit to use only if [`Assembly::failed`] is false.
#[derive(Clone, Debug, Default)]
pub struct Assembly {
    /// The address of the first of `bytes`.
    pub origin: u16,
    /// Memory from the lowest address that was written to the highest, with zeros in the gaps.
    /// It is what the CPU sees before a program changes any page.
    pub bytes: Vec<u8>,
    /// What was stored in the other pages, in their order.
    pub banks: Vec<Bank>,
    /// The address that the host, `savesna` or `end` gave.
    pub entry: Option<u16>,
    /// The page that it is in, if the source has a `device`.
    pub entry_page: Option<Page>,
    /// In order of name. Labels that are private to a macro, and numeric labels, are left out.
    pub symbols: Vec<Symbol>,
    /// Where everything that has a name is defined and used, if the host asked. What could be read
    /// of a source with errors is there too.
    pub names: Vec<Name>,
    /// How full each `region` is.
    pub regions: Vec<RegionUse>,
    /// What each `picture` shows, if the host asked for the `names`.
    pub drawings: Vec<Drawing>,
    /// Where each run of bytes came from, in source order.
    pub map: Vec<Mapping>,
    /// The files that the source itself asks for.
    pub requested_files: Vec<RequestedFile>,
    /// The same, in the form that they had in the first release.
    pub exports: Vec<Export>,
    /// The dialect that it was read in.
    pub dialect: Dialect,
    /// The machine that the options or a built-in include named.
    pub model: Option<Model>,
    /// Errors, warnings and notes, in source order.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) ram: Option<u8>,
    /// The last that the source used.
    pub(crate) device: Option<Box<Device>>,
    /// For each of `map`, as far as the last that was stored in a device.
    pub(crate) pages: Vec<Option<Page>>,
    pub(crate) raw_in_source_order: bool,
    /// Every byte, in the order that the source made them.
    pub(crate) stream: Vec<u8>,
    /// Where each of `map` starts in that.
    pub(crate) stream_starts: Vec<usize>,
    pub(crate) listed: Vec<ListedStatement>,
    pub(crate) debugger_comments: Vec<DebuggerComment>,
}

impl Assembly {
    /// Whether there is an error among the diagnostics.
    pub fn failed(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Its [`model`](Self::model), or the 128K Spectrum if that is what was named.
    pub fn computer(&self) -> Option<Computer> {
        self.model.map(|model| Computer::of(model, self.ram))
    }

    /// The value of the symbol with this full name.
    pub fn symbol(&self, name: &str) -> Option<i64> {
        let index = self.symbols.binary_search_by(|symbol| symbol.name.as_str().cmp(name));
        index.ok().map(|index| self.symbols[index].value)
    }

    /// The page in which the mapping at `index` runs, if the source has a `device`.
    pub fn page_of(&self, index: usize) -> Option<Page> {
        *self.pages.get(index)?
    }

    /// The bytes of the mapping at `index`, wherever they are stored.
    pub fn bytes_of(&self, index: usize) -> Option<&[u8]> {
        let start = *self.stream_starts.get(index)?;
        self.stream.get(start..start + self.map.get(index)?.length as usize)
    }

    /// Whether [`Assembly::raw`] leaves out the `banks`.
    pub fn raw_lacks_banks(&self) -> bool {
        !self.banks.is_empty() && !self.raw_in_source_order
    }

    /// What the dialect's own assembler writes as a raw file. That is `bytes`, except that
    /// sjasmplus leaves no gap for an `org`.
    pub fn raw(&self) -> &[u8] {
        if self.raw_in_source_order { &self.stream } else { &self.bytes }
    }
}

/// A name and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// In full: `module.label.local`.
    pub name: String,
    /// A variable has its last value.
    pub value: i64,
    /// What defined it.
    pub kind: SymbolKind,
    /// Where it was defined, unless that was in the options.
    pub span: Option<Span>,
    /// The page of a label, or the one that `equ` gives, if the source has a `device`.
    pub page: Option<Page>,
    /// How much of the name is its module.
    pub(crate) module_length: u16,
}

/// What defined a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A label, so its value is an address in the code.
    Label,
    /// `equ`, `defl`, a field of a structure, or the options.
    Constant,
    /// A built-in include.
    Builtin,
}

/// The bytes of one instruction, or of one statement of data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// Where they run, which inside `phase` is not where they are stored.
    pub address: u16,
    /// How many there are.
    pub length: u32,
    /// The statement.
    pub span: Span,
    /// The outermost macro call that led to the statement.
    pub call: Option<Span>,
    /// How long an instruction takes. Data has none.
    pub timing: Option<Timing>,
}

impl Mapping {
    /// Whether it is an instruction, and not data.
    pub fn is_instruction(&self) -> bool {
        self.timing.is_some()
    }
}
