//! One reading of the source, from its first statement to its last.
//!
//! [`Pass`] holds the state, and each module here teaches it one family of statements. A fault in a
//! statement's syntax ends that statement. A fault in a value does not, so that the statement keeps
//! its size and the addresses after it stay right.

mod arguments;
mod capture;
mod conditional;
mod data;
mod define;
mod device;
mod dispatch;
mod dollars;
mod encode;
mod export;
mod expression;
mod fake;
mod include;
mod input;
mod instance;
mod instruction;
mod label;
mod layout;
mod lists;
mod loops;
mod macros;
mod measure;
mod mention;
mod message;
mod names;
mod operand;
mod opt;
mod paging;
mod picture;
mod predefined;
mod replace;
mod slips;
mod structure;
mod substitute;
mod subword;
mod term;
mod value;

use crate::device::Device;
use crate::dialect::Rules;
use crate::expr::{Node, Outcome};
use crate::host::Host;
use crate::image::{Image, Timeline};
use crate::log::Log;
use crate::output::{DebuggerComment, ListedStatement};
use crate::patch::Patches;
use crate::problem::{Details, Fault, Problem, Relation};
use crate::references::Mentions;
use crate::symbols::{Scope, SymbolId, Symbols};
use crate::syntax::Reader;
use crate::{Page, RequestedFile};
use foldhash::HashMap;
use input::{Call, EFFORT_TO_KEEP, Input, Stop};
use std::rc::Rc;
use zxforge_model::{Charset, Model};
use zxforge_source::{FileId, Span};

/// What to assume for a size or an address that is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Low = 0,
    High = 1,
}

/// A value that decides where code goes, and that came from further on in the source.
pub struct LayoutValue {
    pub span: Span,
    pub value: Option<i64>,
    pub symbols: Vec<SymbolId>,
    /// Whether it is a size or an address, and not a condition.
    pub is_amount: bool,
}

/// What a pass needs to know about the whole of the source, as the pass before found it.
#[derive(Default, PartialEq, Eq)]
pub struct Hindsight {
    /// If the source asks for times.
    timeline: Option<Timeline>,
    /// The device that holds from its start.
    only_device: Option<Device>,
    /// If the source asks for it.
    declared_entry: Option<u16>,
    /// Nothing reads these, but a pass that finds others has not settled.
    label_pages: Vec<Option<Page>>,
}

impl Hindsight {
    pub fn after(product: &Product) -> Self {
        Self {
            timeline: product.asks_for_times.then(|| Timeline::of(&product.image)),
            only_device: product.devices.throughout(Device::of_machine(product.model, product.ram)),
            declared_entry: product.declared_entry.filter(|_| product.asks_for_entry),
            label_pages: product.label_pages.clone(),
        }
    }
}

/// What a pass leaves.
pub struct Product {
    pub image: Image,
    pub log: Log,
    pub entry: Option<u16>,
    pub entry_page: Option<Page>,
    pub requested_files: Vec<RequestedFile>,
    pub model: Option<Model>,
    /// In KiB, where that makes the model another machine.
    pub ram: Option<u8>,
    pub listed: Vec<ListedStatement>,
    pub debugger_comments: Vec<DebuggerComment>,
    pub mentions: Mentions,
    pub regions: Vec<crate::RegionUse>,
    pub drawings: Vec<crate::Drawing>,
    pub layout: Vec<LayoutValue>,
    pub patches: Patches,
    /// How many expressions had no value.
    pub unknowns: usize,
    pub first_unknown: Option<Span>,
    asks_for_times: bool,
    /// The entry point that the host or `end` gives.
    declared_entry: Option<u16>,
    asks_for_entry: bool,
    /// The page of each label that was asked about, which may be that of the pass before.
    label_pages: Vec<Option<Page>>,
    pub devices: device::Devices,
    /// The first variable that took the local labels away from a label.
    pub scoping_variable: Option<Span>,
    pub lines: usize,
    /// The bytes that it read and wrote, with more for those that it had to keep.
    pub effort: usize,
    /// It met a limit, and another pass would too.
    pub is_abandoned: bool,
}

impl Product {
    fn new(image: Image, model: Option<Model>) -> Self {
        Self {
            image,
            log: Log::default(),
            entry: None,
            entry_page: None,
            requested_files: Vec::new(),
            model,
            ram: None,
            listed: Vec::new(),
            debugger_comments: Vec::new(),
            mentions: Mentions::default(),
            regions: Vec::new(),
            drawings: Vec::new(),
            layout: Vec::new(),
            patches: Patches::default(),
            unknowns: 0,
            first_unknown: None,
            asks_for_times: false,
            declared_entry: None,
            asks_for_entry: false,
            label_pages: Vec::new(),
            devices: device::Devices::default(),
            scoping_variable: None,
            lines: 0,
            effort: 0,
            is_abandoned: false,
        }
    }
}

pub struct Pass<'p, 'a> {
    host: &'p mut Host<'a>,
    symbols: &'p mut Symbols,
    rules: Rules,
    /// What `opt reset` goes back to, and what `opt push` has kept.
    first_rules: Rules,
    pushed_rules: Vec<Rules>,
    guess: Guess,
    hindsight: &'p Hindsight,
    out: Product,

    input: Input<'a>,
    /// The includes, macro calls and loops that led to `input`, outermost first.
    calls: Vec<Call<'a>>,
    stop: Option<Stop>,

    statement: Span,
    /// The value of `$`: the address at the start of the statement.
    here: i64,
    /// Whether the operands being read are a jump's.
    is_jump: bool,

    scope: Scope<'a>,
    /// What `ifused` asks about in sjasmplus, unless it is told.
    last_label: Option<SymbolId>,
    measures: Vec<measure::Measure>,
    left_slot: Option<paging::LeftSlot>,
    /// The page that `phase` has named.
    phase_page: Option<Page>,
    /// The next value of `__COUNTER__`.
    counter: i64,
    macros: HashMap<&'a str, Rc<macros::Macro<'a>>>,
    defines: define::Defines<'a>,
    structures: structure::Structures<'a>,
    region: Option<layout::Region<'a>>,
    captures: capture::Captures,
    charset: Option<Charset>,
    included_builtins: Vec<FileId>,

    // These are kept between statements only to spare allocations.
    nodes: Vec<Node>,
    stack: Vec<Outcome>,
    bytes: Vec<u8>,
    operands: Vec<operand::Operand>,
}

impl<'p, 'a> Pass<'p, 'a> {
    pub fn new(
        host: &'p mut Host<'a>,
        symbols: &'p mut Symbols,
        rules: Rules,
        guess: Guess,
        hindsight: &'p Hindsight,
        image: Image,
    ) -> Self {
        let reader = Reader::new(host.main, host.text(host.main), rules.lexicon);
        Self {
            out: Product { ram: host.options.ram, ..Product::new(image, host.options.model) },
            scope: Scope::new(&rules, host.options.auto_locals),
            host,
            symbols,
            rules,
            first_rules: rules,
            pushed_rules: Vec::new(),
            guess,
            hindsight,
            input: Input::new(reader, None),
            calls: Vec::new(),
            stop: None,
            statement: reader.here(),
            here: 0,
            is_jump: false,
            last_label: None,
            measures: Vec::new(),
            left_slot: None,
            phase_page: None,
            counter: 0,
            macros: HashMap::default(),
            defines: define::Defines::default(),
            structures: structure::Structures::default(),
            region: None,
            captures: capture::Captures::default(),
            charset: None,
            included_builtins: Vec::new(),
            nodes: Vec::new(),
            stack: Vec::new(),
            bytes: Vec::new(),
            operands: Vec::new(),
        }
    }

    pub fn run_to_end(mut self) -> Product {
        if !self.symbols.is_first_pass() {
            self.out.patches.give_up();
        }
        self.predefine();
        self.choose_device(self.hindsight.only_device.as_ref());
        if let Some(page) = self.host.options.page {
            self.start_in_page(page);
        }
        self.run_input();
        if !self.out.is_abandoned {
            self.pass_boundary(measure::Boundary::All);
            self.take_entry_from_host();
            self.check_region_is_closed();
            self.check_structure_is_closed();
            self.end_captures();
        }
        self.out
    }

    /// Notes a fault, with the chain of calls that led to it, and carries on.
    #[cold]
    fn report(&mut self, mut fault: Fault) {
        const LONGEST_CHAIN: usize = 8;
        let Details { span, related, .. } = &mut *fault.0;
        let mut chain: Vec<_> = self.calls.iter().rev().filter_map(Call::describe).collect();
        chain.dedup();
        if chain.len() > LONGEST_CHAIN {
            chain.drain(LONGEST_CHAIN - 1..chain.len() - 1);
        }
        let is_in_statement = span.file == self.statement.file
            && (self.statement.start..=self.statement.end).contains(&span.start);
        if !is_in_statement && self.input.arguments.is_some() && !chain.is_empty() {
            related.push((self.statement, Relation::Used));
        }
        related.extend(chain);
        self.out.patches.give_up();
        self.out.effort += (self.calls.len() + 1) * 4 * EFFORT_TO_KEEP;
        self.out.log.add(fault, self.rules.lenient);
    }

    fn complain(&mut self, problem: Problem, span: Span) {
        self.report(problem.at(span));
    }
}
