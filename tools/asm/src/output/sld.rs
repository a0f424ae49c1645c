//! Source-level debugging data, as sjasmplus writes it and DeZog reads it.

use crate::{Assembly, Symbol, SymbolKind};
use std::fmt::Display;
use zxforge_model::{Charset, Model};
use zxforge_source::{Sources, Span};

/// The words that make a comment an instruction to the debugger.
const DEBUGGER_WORDS: [&str; 3] = ["WPMEM", "LOGPOINT", "ASSERTION"];

/// A comment with one of those words, and the address of its line.
#[derive(Clone, Copy, Debug)]
pub struct DebuggerComment {
    pub span: Span,
    /// The outermost macro call that led to it.
    pub call: Option<Span>,
    pub address: i64,
}

impl DebuggerComment {
    /// The comments for the debugger in `gap`, which is text that lies between statements.
    pub fn find(gap: Span, sources: &Sources) -> impl Iterator<Item = Span> {
        sources[gap]
            .split_inclusive('\n')
            .scan(gap.start as usize, move |start, line| {
                let comment = line
                    .find(';')
                    .or(line.find("//"))
                    .map(|at| *start + at..*start + line.trim_end().len());
                *start += line.len();
                Some(comment.map(|range| Span::new(gap.file, range)))
            })
            .flatten()
            .filter(|&comment| DEBUGGER_WORDS.iter().any(|word| sources[comment].contains(word)))
    }
}

/// One of the two maps of memory that DeZog knows for these machines.
struct Memory {
    page_size: i64,
    description: &'static str,
}

const SPECTRUM: Memory = Memory {
    page_size: 0x4000,
    description: "pages.size:16384,pages.count:4,slots.count:4,slots.adr:0,16384,32768,49152",
};

const FLAT: Memory = Memory {
    page_size: 0x1_0000,
    description: "pages.size:65536,pages.count:32,slots.count:1,slots.adr:0",
};

impl Assembly {
    /// The text of an SLD file. It needs [`Assembler::listing`](crate::Assembler::listing), to find
    /// the comments that speak to the debugger.
    pub fn sld(&self, sources: &Sources) -> String {
        let is_spectrum = self.model.map(Model::charset) == Some(Charset::Spectrum);
        let memory = if is_spectrum { SPECTRUM } else { FLAT };
        let mut sld = Sld { sources, memory, records: Vec::new() };
        if let Some((file, _)) = sources.iter().next() {
            sld.record(Span::new(file, 0..0), None, None, -1, 'Z', sld.memory.description);
        }
        let mut symbols: Vec<_> =
            self.symbols.iter().filter(|it| it.kind != SymbolKind::Builtin).collect();
        symbols.sort_by_key(|symbol| symbol.span);
        for symbol in symbols {
            sld.symbol(symbol);
        }
        for at in self.map.iter().filter(|at| at.is_instruction()) {
            let address = at.address.into();
            sld.record(
                at.call.unwrap_or(at.span),
                at.call.map(|_| at.span),
                Some(address),
                address,
                'T',
                "",
            );
        }
        for &DebuggerComment { span, call, address } in &self.debugger_comments {
            sld.record(
                call.unwrap_or(span),
                call.map(|_| span),
                Some(address),
                address,
                'K',
                &sources[span],
            );
        }
        // DeZog takes an instruction to belong to the label before it.
        sld.records.sort_by_key(|&(address, _)| address);
        let heading = format!("|SLD.data.version|1\n||K|KEYWORDS|{}\n", DEBUGGER_WORDS.join(","));
        sld.records.into_iter().fold(heading, |text, (_, record)| text + &record)
    }
}

struct Sld<'s> {
    sources: &'s Sources,
    memory: Memory,
    /// Each line, with its address if it has one.
    records: Vec<(Option<i64>, String)>,
}

impl Sld<'_> {
    fn symbol(&mut self, symbol: &Symbol) {
        let Some(span) = symbol.span else { return };
        let (module, name) =
            symbol.name.split_at_checked(symbol.module_length.into()).unwrap_or(("", &symbol.name));
        let (main, local) = name.split_once('.').unwrap_or((name, ""));
        let is_label = symbol.kind == SymbolKind::Label;
        let traits = match (is_label, local.is_empty()) {
            (true, true) => "",
            (true, false) => ",+local",
            (false, true) => ",+equ",
            (false, false) => ",+local,+equ",
        };
        let data = format!("{},{main},{local}{traits}", module.trim_end_matches('.'));
        self.record(span, None, is_label.then_some(symbol.value), symbol.value, 'L', data);
    }

    /// A record for the line of `place`. In a macro, `body` is the line of its definition.
    fn record(
        &mut self,
        place: Span,
        body: Option<Span>,
        address: Option<i64>,
        value: i64,
        kind: char,
        data: impl Display,
    ) {
        let path = |span: Span| self.sources[span.file].path.display().to_string();
        let line = |span: Span| self.sources[span.file].line_number(span.start);
        let body_path = body.filter(|body| body.file != place.file).map_or(String::new(), path);
        let lines = format!("{}|{}|{body_path}|{}", path(place), line(place), body.map_or(0, line));
        let page = address.map_or(-1, |address| (address & 0xFFFF) / self.memory.page_size);
        self.records.push((address, format!("{lines}|{page}|{value}|{kind}|{data}\n")));
    }
}
