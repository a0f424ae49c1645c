//! What could be typed in Z80 source.

use super::{Caret, Completion, Offer, words};
use crate::position::{holds, is_built_in};
use crate::sections::Section;
use crate::unit::{Name, Unit};
use crate::{NameKind, reference};
use zxforge_asm::{Assembly, Word, WordKind};
use zxforge_media::Kind;
use zxforge_model::Computer;
use zxforge_source::Span;

const REGISTERS: &str = "a b c d e h l bc de hl ix iy sp ixh ixl iyh iyl i r";
const BYTE_REGISTERS: &str = "a b c d e h l ixh ixl iyh iyl";
const CONDITIONS: &str = "nz z nc c po pe p m";

/// Which of a source's names fit an operand.
#[derive(Clone, Copy)]
enum Names {
    None,
    Labels,
    Routines,
    Values,
    All,
}

impl Unit {
    /// Whether a name could be the address of code. A constant of ours is, if it is in the ROM.
    pub(super) fn is_routine(&self, name: &Name) -> bool {
        let is_ours = || name.definitions.iter().any(|it| is_built_in(&self.sources[it.file].path));
        match name.kind {
            NameKind::Label | NameKind::Parameter => true,
            NameKind::Constant => name.full.starts_with("ROM_") || !is_ours(),
            _ => false,
        }
    }
}

impl<'u> Caret<'u> {
    pub(super) fn code(&self, assembly: &Assembly) -> Offer<'u> {
        let word = self.word("_.");
        let lead = self.lead(word);
        let mut earlier = zxforge_asm::words(self.file, lead, assembly.dialect);
        let text = |word: &Word| &lead[word.span.range()];
        let is_quoted = |at| {
            earlier.iter().any(|it| it.kind == WordKind::Text && it.span.range().contains(&at))
        };
        let colon = lead.rmatch_indices(':').map(|it| it.0).find(|&at| !is_quoted(at));
        earlier.retain(|it| colon.is_none_or(|at| at < it.span.start as usize));
        let keyword = earlier.iter().position(|it| reference::is_keyword(it.kind));
        if keyword.is_none() && earlier.iter().all(|it| it.span.start == 0) {
            return (word, self.operations());
        }
        let operation = keyword.map_or("", |at| text(&earlier[at])).to_ascii_lowercase();
        let (fixed, names) = match operation.trim_start_matches(['.', '#']) {
            "include" if lead.ends_with('<') => {
                return self.choices(&(Computer::ids().replace(',', "") + " machine zx0"));
            }
            "include" => return self.files(&[Kind::Assembly, Kind::Include]),
            "incbin" | "incpng" | "binary" | "insert" if !lead.contains(',') => {
                return self.files(&[]);
            }
            _ if lead.matches('"').count() % 2 == 1 => ("", Names::None),
            "charset" | "device" | "macro" | "module" | "struct" => ("", Names::None),
            "" if lead.contains('=') => ("", Names::Values),
            // A macro's argument can be anything.
            "" => (REGISTERS, Names::Values),
            _ if keyword.is_some_and(|at| earlier[at].kind != WordKind::Instruction) => {
                let is_test = operation.contains("def") && operation.contains("if");
                ("", if is_test { Names::All } else { Names::Values })
            }
            instruction => {
                let operands = earlier.iter().skip(keyword.map_or(0, |at| at + 1));
                operand(instruction, &operands.map(text).collect::<Vec<_>>())
            }
        };
        (word, words(fixed, NameKind::Keyword).chain(self.names_in_scope(names)).collect())
    }

    fn own_names(&self) -> impl Iterator<Item = &'u Name> {
        self.names()
            .filter(|it| it.program.is_none() && !it.full.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn operations(&self) -> Vec<Completion> {
        let keywords = zxforge_asm::keywords()
            .map(|(name, _)| Completion::keyword(name, reference::operation(name)));
        let own =
            self.own_names().filter(|it| matches!(it.kind, NameKind::Macro | NameKind::Structure));
        keywords.chain(own.map(|it| self.name(it, &it.full))).collect()
    }

    /// Each as it is shortest from here, with the local labels first.
    fn names_in_scope(&self, wanted: Names) -> Vec<Completion> {
        let sections = self.unit.sections(self.file);
        let above = || sections.iter().rev().filter(|it| it.extent.start <= self.offset);
        let label = above().find(|it| it.kind == NameKind::Label && !it.title.starts_with('.'));
        let around = |kind| -> Vec<_> {
            above().filter(|it| it.kind == kind && self.offset <= it.extent.end).collect()
        };
        let (macros, modules) = (around(NameKind::Macro), around(NameKind::Module));
        let full = |section: &Section| Some(self.unit.names[section.name?].full.as_str());
        // A `define` is of the same kind, and may well be a value.
        let is_macro = |name: &Name| {
            let line = |it: &Span| {
                let source = &self.unit.sources[it.file];
                source.text[source.line_range(it.start)].to_ascii_lowercase()
            };
            name.definitions.first().is_some_and(|it| line(it).contains("macro"))
        };
        let fits = |name: &&Name| match wanted {
            Names::None => false,
            Names::Labels => matches!(name.kind, NameKind::Label | NameKind::Parameter),
            Names::Routines => self.unit.is_routine(name),
            Names::Values if name.kind == NameKind::Macro => !is_macro(name),
            Names::Values => name.kind != NameKind::Module,
            Names::All => true,
        };
        let items = self.own_names().filter(fits).filter_map(|name| {
            if name.kind == NameKind::Parameter {
                let declared = name.definitions.first()?;
                macros.iter().find(|it| holds(it.extent, declared.file, declared.start))?;
            }
            let local = label.and_then(full).and_then(|it| name.full.strip_prefix(it));
            let in_module = || {
                let mut modules = modules.iter().copied().filter_map(full);
                modules.find_map(|it| name.full.strip_prefix(it)?.strip_prefix('.'))
            };
            let shortest = local.filter(|it| it.starts_with('.')).or_else(in_module);
            Some(self.name(name, shortest.unwrap_or(&name.full)))
        });
        let mut items: Vec<_> = items.collect();
        items.sort_by_key(|it| (!it.text.starts_with('.'), it.kind != NameKind::Label));
        items
    }
}

/// The registers or conditions, and the names, that fit an instruction after some words of its operands.
fn operand(instruction: &str, before: &[&str]) -> (&'static str, Names) {
    let (is_first, last) = (!before.contains(&","), before.last().copied());
    let is_address = matches!(last, Some("(" | "["));
    match instruction {
        // In the middle of a sum.
        _ if !is_address && last.is_some_and(|it| it != ",") => ("", Names::Values),
        "jp" if is_address => ("hl ix iy", Names::None),
        "jp" | "call" => (if is_first { CONDITIONS } else { "" }, Names::Routines),
        "jr" if is_first => ("nz z nc c", Names::Labels),
        "jr" | "djnz" => ("", Names::Labels),
        "ret" => (CONDITIONS, Names::None),
        "rst" => ("", Names::Routines),
        "im" => ("0 1 2", Names::None),
        "push" | "pop" => ("af bc de hl ix iy", Names::None),
        "ex" if is_address => ("sp", Names::None),
        "ex" => (if is_first { "de af" } else { "hl ix iy af'" }, Names::None),
        "in" | "out" if is_address => ("c", Names::Values),
        "in" | "out" => ("a b c d e h l", Names::None),
        "ld" if is_address => ("hl de bc ix iy", Names::Values),
        _ if is_address => ("hl ix iy", Names::Values),
        "ld" | "add" | "adc" | "sbc" if !is_first => (REGISTERS, Names::Values),
        "add" | "adc" | "sbc" => ("a hl ix iy", Names::Values),
        "ld" | "inc" | "dec" => (REGISTERS, Names::None),
        "and" | "or" | "xor" | "sub" | "cp" => (BYTE_REGISTERS, Names::Values),
        "bit" | "set" | "res" if is_first => ("", Names::Values),
        "bit" | "set" | "res" | "rl" | "rlc" | "rr" | "rrc" | "sla" | "sra" | "srl" | "sll"
        | "sli" | "sl1" => ("a b c d e h l", Names::None),
        _ => ("", Names::None),
    }
}
