//! Repeats passes until nothing moves.

use crate::expr::Arithmetic;
use crate::host::{Host, Texts};
use crate::image::{Image, Timeline};
use crate::log::Log;
use crate::pass::{Guess, LayoutValue, Pass, Product};
use crate::problem::{Fault, LONGEST_CYCLE_SHOWN, Problem, Relation};
use crate::symbols::{Role, Scope, SymbolId, Symbols};
use crate::syntax::recognise;
use crate::{Assembler, Assembly, Dialect, Export, Symbol, SymbolKind, builtin};
use zxforge_source::{FileId, Files, Severity, Sources, Span};

/// Passes allowed beyond one for each value that moves code and comes from further on.
const SPARE_PASSES: usize = 32;
/// What all the passes together may do, counted in lines: enough for three of the longest.
const MOST_WORK: usize = 40_000_000;
const WORK_OF_A_PASS: usize = 100;
const EFFORT_A_LINE: usize = 100;

/// Assembles `file`, and adds what it includes to `sources`.
pub fn assemble(
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Assembler,
) -> Assembly {
    let sign = if options.dialect.is_none() { recognise(&sources[file].text) } else { None };
    let dialect = options.dialect.or(sign.as_ref().map(|sign| sign.0)).unwrap_or_default();
    let texts = Texts::default();
    let mut host = Host::new(file, sources, files, options, &texts);

    let mut solution = solve(&mut host, dialect, Guess::Low);
    if !solution.product.log.has_errors() && solution.product.layout.iter().any(|it| it.is_amount) {
        solution.refuse_if_ambiguous(&solve(&mut host, dialect, Guess::High));
    }

    let mut assembly = solution.into_assembly(&host, dialect);
    if let Some((_, word)) = sign {
        let note = Problem::Recognised(dialect).diagnostic(Severity::Note);
        assembly.diagnostics.insert(0, note.at(Span::new(file, word)));
    }
    assembly
}

struct Solution {
    product: Product,
    symbols: Symbols,
}

fn solve(host: &mut Host, dialect: Dialect, guess: Guess) -> Solution {
    let rules = dialect.rules();
    let mut symbols = Symbols::default();
    let mut image = Image::new(host.options.origin);
    let (mut timeline, mut last_layout, mut last_unknowns) = (None, Vec::new(), usize::MAX);
    let (mut fruitless_passes, mut work) = (0, 0);
    loop {
        symbols.begin_pass();
        let mut product =
            Pass::new(host, &mut symbols, rules, guess, timeline.as_ref(), image).run_to_end();
        let verdict = symbols.end_pass(Arithmetic::of(&rules));
        let new_timeline = product.asks_for_times.then(|| Timeline::of(&product.image.map));
        let is_settled = verdict.settled && new_timeline == timeline;
        if !is_settled
            && verdict.names_are_right
            && product.patches.apply(&mut product.image, &symbols, &rules).is_some()
        {
            return Solution { product, symbols };
        }

        fruitless_passes += usize::from(product.unknowns >= last_unknowns);
        work += WORK_OF_A_PASS + product.lines + product.effort / EFFORT_A_LINE;
        let is_circular = fruitless_passes > SPARE_PASSES + product.layout.len();

        if is_settled || is_circular || work > MOST_WORK || product.is_abandoned {
            let mut solution = Solution { product, symbols };
            if solution.product.is_abandoned {
                // It has said why.
            } else if is_settled {
                solution.report_unknowns(&verdict.cycles);
            } else {
                // What else went wrong follows from values that were never right.
                solution.product.log = Log::default();
                solution.report_unsettled(is_circular, &last_layout, verdict.moved, host.main);
            }
            return solution;
        }
        (timeline, last_layout, last_unknowns) = (new_timeline, product.layout, product.unknowns);
        image = product.image.cleared(host.options.origin);
    }
}

impl Solution {
    fn report(&mut self, fault: Fault) {
        self.product.log.add(fault, false);
    }

    fn report_unknowns(&mut self, cycles: &[Vec<SymbolId>]) {
        for cycle in cycles {
            let name = |&id| Scope::written(self.symbols.name(id)).to_owned();
            let place = |&id| self.symbols.definition(id).and_then(|definition| definition.span);
            let Some(span) = place(&cycle[0]) else { continue };
            let mut fault = Problem::Cycle(cycle.iter().map(name).collect()).at(span);
            for member in cycle.iter().take(LONGEST_CYCLE_SHOWN).skip(1) {
                fault = fault.with(place(member), Relation::InCycle(name(member)));
            }
            self.report(fault);
        }
        if let Some(span) = self.product.first_unknown.filter(|_| !self.product.log.has_errors()) {
            self.report(Problem::Unknowable.at(span));
        }
    }

    fn report_unsettled(
        &mut self,
        is_circular: bool,
        last_layout: &[LayoutValue],
        moved: Option<SymbolId>,
        main: FileId,
    ) {
        let span = moved.and_then(|id| self.symbols.definition(id)?.span);
        let span = span.unwrap_or(Span::new(main, 0..0));
        if !is_circular {
            self.report(Problem::TooManyPasses(self.symbols.pass()).at(span));
        } else if !self.report_layout_difference(last_layout) {
            let name = moved.map_or("$", |id| Scope::written(self.symbols.name(id)));
            self.report(Problem::Unsettled(name.into()).at(span));
        }
    }

    /// `ds last-first` between `first` and `last` is true of any size. A different first guess then
    /// leads to a different answer.
    fn refuse_if_ambiguous(&mut self, other: &Self) {
        if !other.product.log.has_errors() {
            self.report_layout_difference(&other.product.layout);
        }
    }

    /// Reports the first value that moves code and is not the same in `other`, if there is one.
    fn report_layout_difference(&mut self, other: &[LayoutValue]) -> bool {
        let mut pairs = self.product.layout.iter().zip(other);
        let Some((ours, _)) = pairs.find(|(ours, theirs)| ours.value != theirs.value) else {
            return false;
        };
        let mut fault = Problem::LayoutCycle.at(ours.span);
        for &id in &ours.symbols {
            let place = self.symbols.definition(id).and_then(|definition| definition.span);
            let name = Scope::written(self.symbols.name(id));
            fault = fault.with(place, Relation::Needs(name.into()));
        }
        self.report(fault);
        true
    }

    fn into_assembly(self, host: &Host, dialect: Dialect) -> Assembly {
        let Product {
            image,
            log,
            entry,
            requested_files,
            model,
            listed,
            debugger_comments,
            mentions,
            ..
        } = self.product;
        let diagnostics = log.into_diagnostics(&self.symbols).collect();
        let names = mentions.into_names(&self.symbols, host.sources);
        let builtins = host.sources.iter().filter(|(_, file)| builtin::is_include(&file.path));
        let builtins: Vec<_> = builtins.map(|(file, _)| file).collect();
        let symbols = self.symbols.into_public().filter_map(|(name, definition)| {
            let kind = match definition.role {
                _ if definition.span.is_some_and(|span| builtins.contains(&span.file)) => {
                    SymbolKind::Builtin
                }
                Role::Label => SymbolKind::Label,
                Role::Constant | Role::Variable => SymbolKind::Constant,
            };
            let (span, module_length) = (definition.span, definition.module_length);
            Some(Symbol { name: name.into(), value: definition.value?, kind, span, module_length })
        });
        let mut symbols: Vec<_> = symbols.collect();
        symbols.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let unwritten = image.position().min(0xFFFF) as usize;
        let extent = image.extent().unwrap_or(unwritten..unwritten);
        Assembly {
            origin: extent.start as u16,
            bytes: image.memory()[extent].to_vec(),
            entry,
            symbols,
            names,
            map: image.map,
            exports: requested_files.iter().map(Export::of).collect(),
            requested_files,
            dialect,
            model,
            diagnostics,
            raw_in_source_order: dialect.rules().raw_in_source_order,
            stream: image.stream,
            listed,
            debugger_comments,
        }
    }
}
