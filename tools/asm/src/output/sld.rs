//! Source-level debugging data, as sjasmplus writes it and DeZog reads it.

use crate::device::Device;
use crate::{Assembly, Page, Symbol, SymbolKind};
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
    pub page: Option<Page>,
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

impl Assembly {
    /// The text of an SLD file. It needs [`Assembler::listing`](crate::Assembler::listing), to find
    /// the comments that speak to the debugger.
    pub fn sld(&self, sources: &Sources) -> String {
        let mut sld = Sld { sources, device: self.device_for_debugger(), records: Vec::new() };
        if let Some((file, _)) = sources.iter().next() {
            sld.record(Span::new(file, 0..0), None, None, -1, 'Z', sld.memory_map());
        }
        let mut symbols: Vec<_> =
            self.symbols.iter().filter(|it| it.kind != SymbolKind::Builtin).collect();
        symbols.sort_by_key(|symbol| symbol.span);
        for symbol in symbols {
            sld.symbol(symbol);
        }
        for (index, at) in self.map.iter().enumerate().filter(|(_, at)| at.is_instruction()) {
            let address = at.address.into();
            sld.record(
                at.call.unwrap_or(at.span),
                at.call.map(|_| at.span),
                sld.location(address, self.page_of(index)),
                address,
                'T',
                "",
            );
        }
        for &DebuggerComment { span, call, address, page } in &self.debugger_comments {
            sld.record(
                call.unwrap_or(span),
                call.map(|_| span),
                sld.location(address, page),
                address,
                'K',
                &sources[span],
            );
        }
        // DeZog takes an instruction to belong to the label before it.
        sld.records.sort_by_key(|&(location, _)| location);
        let heading = format!("|SLD.data.version|1\n||K|KEYWORDS|{}\n", DEBUGGER_WORDS.join(","));
        sld.records.into_iter().fold(heading, |text, (_, record)| text + &record)
    }

    /// The source's own, or else one of those that DeZog knows.
    fn device_for_debugger(&self) -> Device {
        let is_spectrum = self.model.map(Model::charset) == Some(Charset::Spectrum);
        let spectrum = || Device::of_machine(is_spectrum.then_some(Model::Zx48), self.ram);
        self.device.as_deref().cloned().or_else(spectrum).unwrap_or_else(Device::flat)
    }
}

struct Sld<'s> {
    sources: &'s Sources,
    device: Device,
    /// Each line, with its page and address if it has them.
    records: Vec<(Option<(Page, i64)>, String)>,
}

impl Sld<'_> {
    fn memory_map(&self) -> String {
        let (Device { page_size, page_count, .. }, slots) =
            (&self.device, self.device.slot_count());
        let starts = (0..slots).map(|slot| self.device.addresses_of(slot).start.to_string());
        let starts = starts.collect::<Vec<_>>().join(",");
        format!(
            "pages.size:{page_size},pages.count:{page_count},slots.count:{slots},slots.adr:{starts}"
        )
    }

    /// Code that is in no device is in the page that its address starts with.
    fn location(&self, address: i64, page: Option<Page>) -> Option<(Page, i64)> {
        Some((page.or_else(|| self.device.first_page_at(address & 0xFFFF))?, address))
    }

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
        let location = self.location(symbol.value, symbol.page);
        let location = location.filter(|_| is_label || symbol.page.is_some());
        self.record(span, None, location, symbol.value, 'L', data);
    }

    /// A record for the line of `place`. In a macro, `body` is the line of its definition.
    fn record(
        &mut self,
        place: Span,
        body: Option<Span>,
        location: Option<(Page, i64)>,
        value: i64,
        kind: char,
        data: impl Display,
    ) {
        let path = |span: Span| self.sources[span.file].path.display().to_string();
        let line = |span: Span| self.sources[span.file].line_number(span.start);
        let body_path = body.filter(|body| body.file != place.file).map_or(String::new(), path);
        let lines = format!("{}|{}|{body_path}|{}", path(place), line(place), body.map_or(0, line));
        let page = location.map_or(-1, |(page, _)| i32::from(page.number()));
        self.records.push((location, format!("{lines}|{page}|{value}|{kind}|{data}\n")));
    }
}
