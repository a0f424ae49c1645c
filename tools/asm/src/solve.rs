//! Repeats passes until nothing moves.

use crate::device::Memory;
use crate::dialect::Rules;
use crate::expr::Arithmetic;
use crate::host::{Host, Texts};
use crate::image::Image;
use crate::log::Log;
use crate::pass::{Guess, Hindsight, LayoutValue, Pass, Product};
use crate::problem::{Departure, Fault, LONGEST_CYCLE_SHOWN, Problem, Relation};
use crate::symbols::{Definition, Role, Scope, SymbolId, Symbols, Verdict};
use crate::syntax::recognise;
use crate::{Assembler, Assembly, Dialect, Export, Symbol, SymbolKind, builtin};
use foldhash::HashSet;
use std::collections::BTreeMap;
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
    let rules = dialect.rules();
    let mut host = Host::new(file, sources, files, options, rules.search, &texts);

    let mut solution = solve_surely(&mut host, rules);
    if let Some(span) = solution.product.scoping_variable.filter(|_| solution.has_errors()) {
        // The source may be sound but for that surprise, and then its meaning is plain.
        let mut other = solve_surely(&mut host, Rules { variables_open_scopes: false, ..rules });
        if !other.has_errors() {
            other.report(
                Problem::from(Departure::VariableScope(host.sources[span].into())).at(span),
            );
            solution = other;
        }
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

/// The solution, unless there is more than one.
fn solve_surely(host: &mut Host, rules: Rules) -> Solution {
    let mut solution = solve(host, rules, Guess::Low);
    if !solution.has_errors() && solution.product.layout.iter().any(|it| it.is_amount) {
        solution.refuse_if_ambiguous(&solve(host, rules, Guess::High));
    }
    solution
}

fn solve(host: &mut Host, rules: Rules, guess: Guess) -> Solution {
    let mut symbols = Symbols::default();
    let mut image = Image::new(host.options.origin);
    let (mut hindsight, mut last_layout, mut last_unknowns) =
        (Hindsight::default(), Vec::new(), usize::MAX);
    let (mut fruitless_passes, mut work) = (0, 0);
    // What the labels would rest on in the last pass of the dialect's own assembler.
    let mut their_layout = Vec::new();
    loop {
        symbols.begin_pass();
        let mut product =
            Pass::new(host, &mut symbols, rules, guess, &hindsight, image).run_to_end();
        let verdict = symbols.end_pass(Arithmetic::of(&rules));
        let new_hindsight = Hindsight::after(&product);
        let is_settled = verdict.settled && new_hindsight == hindsight;
        if rules.passes == Some(symbols.pass() + 1) {
            their_layout = product.layout.iter().map(|it| (it.span, it.value)).collect();
        }
        if !is_settled
            && verdict.names_are_right
            && product.patches.apply(&mut product.image, &symbols, &rules).is_some()
        {
            let mut solution = Solution { product, symbols };
            solution.report_too_few_passes(&rules, &verdict, &their_layout);
            return solution;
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
                solution.report_too_few_passes(&rules, &verdict, &their_layout);
            } else {
                // What else went wrong follows from values that were never right.
                solution.product.log = Log::default();
                solution.report_unsettled(is_circular, &last_layout, verdict.moved, host.main);
            }
            return solution;
        }
        (hindsight, last_layout, last_unknowns) = (new_hindsight, product.layout, product.unknowns);
        image = product.image.cleared(host.options.origin);
    }
}

impl Solution {
    fn has_errors(&self) -> bool {
        self.product.log.has_errors()
    }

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
        if let Some(span) = self.product.first_unknown.filter(|_| !self.has_errors()) {
            self.report(Problem::Unknowable.at(span));
        }
    }

    /// Warns of a value that the dialect's own assembler would have used before it was right.
    fn report_too_few_passes(
        &mut self,
        rules: &Rules,
        verdict: &Verdict,
        their_layout: &[(Span, Option<i64>)],
    ) {
        let Some(passes) = rules.passes.filter(|_| !self.has_errors()) else { return };
        let layout: HashSet<_> = self.product.layout.iter().flat_map(|it| &it.symbols).collect();
        // What moves code has to be right a pass sooner, so that the labels after it are.
        let is_late =
            |&&(id, pass): &&(SymbolId, u32)| pass + u32::from(layout.contains(&id)) >= passes;
        let late = verdict
            .late
            .iter()
            .find(is_late)
            .and_then(|&(id, _)| self.symbols.definition(id)?.span);
        let mut ours = self.product.layout.iter().map(|it| (it.span, it.value));
        let moved = their_layout.iter().find(|&&theirs| ours.next() != Some(theirs));
        if let Some(span) = late.or(moved.map(|&(span, _)| span)) {
            self.report(Problem::from(Departure::TooFewPasses(rules.title)).at(span));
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
        if !other.has_errors() {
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
            entry_page,
            requested_files,
            model,
            ram,
            listed,
            debugger_comments,
            mentions,
            regions,
            drawings,
            devices,
            ..
        } = self.product;
        let diagnostics = log.into_diagnostics(&self.symbols).collect();
        let names = mentions.into_names(&self.symbols, host.sources);
        // A recipe may have loaded thousands of other files.
        let mut builtins = BTreeMap::new();
        let mut is_builtin = |file: FileId| {
            *builtins.entry(file).or_insert_with(|| builtin::is_include(&host.sources[file].path))
        };
        let symbols = self.symbols.into_public().filter_map(|(name, definition)| {
            let kind = match definition.role {
                _ if definition.span.is_some_and(|span| is_builtin(span.file)) => {
                    SymbolKind::Builtin
                }
                Role::Label => SymbolKind::Label,
                Role::Constant | Role::Variable => SymbolKind::Constant,
            };
            let Definition { span, module_length, page, value, .. } = definition;
            Some(Symbol { name: name.into(), value: value?, kind, span, page, module_length })
        });
        let mut symbols: Vec<_> = symbols.collect();
        symbols.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let unwritten = image.position().min(0xFFFF) as usize;
        let extent = image.extent().unwrap_or(unwritten..unwritten);
        Assembly {
            origin: extent.start as u16,
            bytes: image.memory()[extent].to_vec(),
            banks: devices.all.iter().flat_map(Memory::banks).collect(),
            device: devices.all.last().map(|memory| memory.device.clone().into()),
            pages: image.pages.iter().map(|it| it.map(|(page, _)| page)).collect(),
            entry,
            entry_page,
            symbols,
            names,
            regions,
            drawings,
            map: image.map,
            exports: requested_files.iter().filter_map(Export::of).collect(),
            requested_files,
            dialect,
            model,
            ram,
            diagnostics,
            raw_in_source_order: dialect.rules().raw_in_source_order,
            stream: image.stream,
            stream_starts: image.stream_starts,
            listed,
            debugger_comments,
        }
    }
}
