//! Which symbol a name means at this point of the source.
//!
//! Full names are `module.label.local`. A private name is `7>name`, after the number of its scope,
//! and the third numeric label `1` is `3>1`. No source can spell those.

use super::{SymbolId, Symbols};
use crate::dialect::{Locals, Rules};
use crate::syntax::{Kind, Token};
use foldhash::HashMap;
use std::fmt::Write;

pub(super) const PRIVATE: char = '>';

/// Which names a macro call, a turn of a loop or a `proc` keeps to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privacy {
    /// Those that `local` declares, until `endp`.
    Proc,
    /// Those that `local` declares.
    Declared,
    /// Those, and all that start with a dot.
    DeclaredAndDotted,
}

struct Private<'a> {
    number: u32,
    privacy: Privacy,
    declared: foldhash::HashSet<&'a str>,
    /// The number of the stretch that its automatic locals belong to.
    stretch: u32,
}

pub struct Scope<'a> {
    locals: Locals,
    /// The open modules, each followed by a dot.
    module: String,
    /// The last label that was not local, without its module.
    parent: &'a str,
    /// What `parent` is until there is a label.
    first_parent: &'a str,
    /// Whether a name that starts with `_` belongs to the stretch between two other labels.
    has_auto_locals: bool,
    /// The number of that stretch, outside any private scope.
    stretch: u32,
    privates: Vec<Private<'a>>,
    privates_opened: u32,
    /// How many times each numeric label has been defined.
    numeric: HashMap<i64, u32>,
    /// Spares an allocation for each name.
    buffer: String,
}

impl<'a> Scope<'a> {
    pub fn new(rules: &Rules, has_auto_locals: bool) -> Self {
        let (module, buffer, numeric) = Default::default();
        Self {
            locals: rules.locals,
            module,
            parent: rules.first_scope,
            first_parent: rules.first_scope,
            has_auto_locals,
            stretch: 0,
            privates: Vec::new(),
            privates_opened: 0,
            numeric,
            buffer,
        }
    }

    pub fn is_public(full_name: &str) -> bool {
        !full_name.contains(PRIVATE)
    }

    /// A full name as the source would write it.
    pub fn written(full_name: &str) -> &str {
        full_name.rsplit(PRIVATE).next().unwrap_or(full_name)
    }

    pub fn module(&self) -> &str {
        &self.module
    }

    pub fn parent(&self) -> &'a str {
        self.parent
    }

    pub fn open_module(&mut self, name: &str) {
        if self.locals == Locals::Underscored {
            self.module.clear();
        }
        self.module.extend([name, "."]);
        self.parent = self.first_parent;
    }

    /// Leaves the innermost module, and tells whether there was one.
    pub fn close_module(&mut self) -> bool {
        let was_open = self.module.pop().is_some();
        self.module.truncate(self.module.rfind('.').map_or(0, |dot| dot + 1));
        self.parent = self.first_parent;
        was_open
    }

    /// Makes `label` the owner of the local labels that follow, unless it is local itself.
    pub fn pass_label(&mut self, label: &Token<'a>) {
        let is_local =
            label.kind == Kind::Number || self.is_dotted(label.text.trim_start_matches('@'));
        if !is_local && self.declarer(label).is_none() {
            self.parent = label.text;
        }
    }

    pub fn is_auto_local(&self, name: &str) -> bool {
        self.has_auto_locals && name.starts_with('_')
    }

    /// Starts another stretch of automatic locals, in the innermost scope.
    #[inline]
    pub fn end_stretch(&mut self) {
        if self.has_auto_locals {
            self.privates_opened += 1;
            let stretch = self.privates.last_mut().map_or(&mut self.stretch, |it| &mut it.stretch);
            *stretch = self.privates_opened;
        }
    }

    /// How many private scopes are open.
    pub fn depth(&self) -> usize {
        self.privates.len()
    }

    pub fn open_private(&mut self, privacy: Privacy) {
        self.privates_opened += 1;
        let declared = foldhash::HashSet::default();
        self.privates.push(Private {
            number: self.privates_opened,
            privacy,
            declared,
            stretch: self.privates_opened,
        });
    }

    pub fn close_privates(&mut self, depth: usize) {
        self.privates.truncate(depth);
    }

    /// Closes the innermost scope if a `proc` opened it, and tells whether one did.
    pub fn close_proc(&mut self) -> bool {
        self.privates.pop_if(|private| private.privacy == Privacy::Proc).is_some()
    }

    /// Makes `name` private to the innermost scope, and tells whether there is one.
    pub fn declare(&mut self, name: &'a str) -> bool {
        self.privates.last_mut().map(|private| private.declared.insert(name)).is_some()
    }

    /// The symbol that a definition of `name` defines.
    pub fn defined_by(&mut self, name: &Token, symbols: &mut Symbols) -> SymbolId {
        symbols.intern(self.candidate(name, 0).unwrap_or(name.text))
    }

    /// The nearest symbol of that name that is defined anywhere.
    pub fn find(&mut self, name: &Token, symbols: &mut Symbols) -> Option<SymbolId> {
        let found = self.search(name, symbols);
        symbols.assumed_absence |= found.is_none();
        found
    }

    fn search(&mut self, name: &Token, symbols: &mut Symbols) -> Option<SymbolId> {
        for rank in 0.. {
            if let Some(found) = symbols.find(self.candidate(name, rank)?) {
                symbols.assumed_absence |= rank > 0;
                return Some(found);
            }
        }
        None
    }

    /// The symbol that `name` means in an expression, even if it is not defined.
    pub fn meant_by(&mut self, name: &Token, symbols: &mut Symbols) -> SymbolId {
        self.search(name, symbols).unwrap_or_else(|| {
            // If it turns out to be a farther name, a first pass finds this one undefined, and repeats.
            symbols.assumed_absence |= !symbols.is_first_pass();
            // `ifused` may be waiting to define it outside the module.
            if !self.module.is_empty() {
                let global = symbols.intern(name.text);
                symbols.mark_used(global);
            }
            self.defined_by(name, symbols)
        })
    }

    /// The full names that `name` can mean, nearest first.
    pub fn candidates(&self, name: &Token) -> impl Iterator<Item = String> {
        (0..).map_while(move |rank| {
            let mut full = String::new();
            self.write_candidate(name, rank, &mut full).map(|()| full)
        })
    }

    pub fn define_numeric(&mut self, label: i64, symbols: &mut Symbols) -> SymbolId {
        *self.numeric.entry(label).or_default() += 1;
        self.numeric(label, false, symbols)
    }

    pub fn has_numeric(&self, label: i64) -> bool {
        self.numeric.contains_key(&label)
    }

    /// The last numeric label of that number, or the next.
    pub fn numeric(&self, label: i64, ahead: bool, symbols: &mut Symbols) -> SymbolId {
        let turn = self.numeric.get(&label).unwrap_or(&0) + u32::from(ahead);
        symbols.intern(&format!("{turn}{PRIVATE}{label}"))
    }

    /// One of the full names that `name` can mean. The nearest has the rank 0.
    fn candidate<'s>(&'s mut self, name: &Token<'s>, rank: usize) -> Option<&'s str> {
        if self.privates.is_empty()
            && self.module.is_empty()
            && !matches!(name.text.as_bytes(), [b'.' | b'@' | b'_', ..])
        {
            return (rank == 0).then_some(name.text);
        }
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        let exists = self.write_candidate(name, rank, &mut buffer).is_some();
        self.buffer = buffer;
        exists.then_some(&self.buffer)
    }

    fn write_candidate(&self, name: &Token, mut rank: usize, full: &mut String) -> Option<()> {
        let (text, is_dotted) = (name.text, self.is_dotted(name.text));
        if let Some(number) = self.declarer(name) {
            return write!(full, "{number}{PRIVATE}{text}").ok().filter(|()| rank == 0);
        }
        let keeps_it =
            |private: &&Private| is_dotted && private.privacy == Privacy::DeclaredAndDotted;
        for Private { number, .. } in self.visible(name).filter(keeps_it) {
            if rank == 0 {
                return write!(full, "{number}{PRIVATE}{text}").ok();
            }
            rank -= 1;
        }
        full.extend(match (self.locals, rank) {
            (Locals::Dotted, 0) if text.starts_with("@.") => self.under_parent(&text[1..]),
            (Locals::Dotted, 0) if text.starts_with('@') => ["", "", &text[1..]],
            (Locals::Dotted, 0) if is_dotted => self.under_parent(text),
            (Locals::Underscored, 0) if !text.starts_with('_') => ["", "", text],
            (_, 0) => [&self.module, "", text],
            (_, 1) if !is_dotted && !self.module.is_empty() => ["", "", text],
            _ => return None,
        });
        Some(())
    }

    fn under_parent<'s>(&'s self, local: &'s str) -> [&'s str; 3] {
        match self.parent.strip_prefix('@') {
            Some(global) => ["", global, local],
            None => [&self.module, self.parent, local],
        }
    }

    fn is_dotted(&self, name: &str) -> bool {
        self.locals == Locals::Dotted && name.starts_with('.')
    }

    /// The number of the scope that has declared `name` with `local`, or of its stretch.
    fn declarer(&self, name: &Token) -> Option<u32> {
        if self.is_auto_local(name.text) {
            return Some(self.visible(name).next().map_or(self.stretch, |private| private.stretch));
        }
        let mut declarers =
            self.visible(name).filter(|private| private.declared.contains(name.text));
        declarers.next().map(|private| private.number)
    }

    fn visible(&self, name: &Token) -> impl Iterator<Item = &Private<'a>> + use<'_, 'a> {
        self.privates.iter().take(name.reach.into()).rev()
    }
}
