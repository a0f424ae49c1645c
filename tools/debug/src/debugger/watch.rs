//! Watches memory, a port or a variable.
//!
//! Variables move as others grow, and are half written in the middle of a statement. So a variable
//! is looked up again, and judged, when the statement is over.

use super::Debugger;
use crate::expression::Expression;
use crate::scene::shortened;
use crate::variables::Selector;
use crate::{Error, Result, Value};
use std::fmt;
use std::ops::Range;
use zxforge_basic::Variable;
use zxforge_machine::{Access, Machine};

const LONGEST_VALUE: usize = 80;

/// Something to watch.
#[derive(Clone, Debug)]
pub struct Target {
    name: String,
    subject: Subject,
}

#[derive(Clone, Debug)]
enum Subject {
    Memory(Range<usize>),
    /// The address lines that must match, and what they must be.
    Port {
        mask: u16,
        address: u16,
    },
    Variable(Selector),
}

/// What sets a watchpoint off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Use {
    /// Any write to memory or a port, or a change of a variable.
    Write,
    /// A read.
    Read,
    /// Either.
    Any,
}

#[derive(Clone)]
pub(super) struct Watch {
    target: Target,
    usage: Use,
    /// Where its bytes now are.
    pub addresses: Range<usize>,
    /// What it held when it was last looked at.
    value: Option<Value>,
    /// For a variable: where they all were then, and what this statement has done at its address.
    area: Range<u16>,
    was_written: bool,
    was_read: bool,
}

/// The kind of instruction that reads something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    Single,
    StartOfBlock,
    RestOfBlock,
}

/// What has been done to a target.
#[derive(Clone, Debug)]
pub(super) enum Deed {
    /// With the address, if that is not the whole of the target.
    Wrote {
        address: Option<u16>,
        old: Option<Value>,
        new: Option<Value>,
    },
    Read {
        address: Option<u16>,
        value: Option<Value>,
    },
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Target {
    /// Whether it is a variable of BASIC's.
    pub fn is_variable(&self) -> bool {
        matches!(self.subject, Subject::Variable(_))
    }
}

impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let usage = match self.usage {
            Use::Write if self.is_of_variable() => "changes of",
            Use::Write => "writes to",
            Use::Read => "reads of",
            Use::Any => "any use of",
        };
        write!(f, "{usage} {}", self.target)?;
        match &self.target.subject {
            Subject::Memory(all) if all.len() > 1 => write!(f, " ({} bytes)", all.len()),
            _ => Ok(()),
        }
    }
}

impl Debugger {
    /// Reads `port N`, a variable, or an address with a length after a comma. Without a length, a
    /// label stands for all of its statement of data.
    pub fn target(&self, text: &str, frame: usize) -> Result<Target> {
        let (machine, scope, text) = (self.machine(), self.scope(frame), text.trim());
        if let Some(port) = text.strip_prefix("port ") {
            let address = scope.expression(port)?.word(machine)?;
            let mask = if address > 0xFF { 0xFFFF } else { 0x00FF };
            let name = format!("port ${address:02X}");
            return Ok(Target { name, subject: Subject::Port { mask, address } });
        }
        let expressions = match &scope.targets(text)?[..] {
            [Expression::Register(_)] => self.scope_of_basic().targets(text)?,
            all => all.to_vec(),
        };
        let (address, length) = match &expressions[..] {
            [first, ..] if first.is_condition() => {
                return Err(Error::ConditionAsPlace(text.into()));
            }
            [Expression::Variable(variable)] => {
                let subject = Subject::Variable(variable.selector(machine)?);
                return Ok(Target { name: text.trim_start_matches("basic.").into(), subject });
            }
            [Expression::Register(register)] => {
                return Err(Error::WatchedRegister(register.name().into()));
            }
            [Expression::Memory(width, address)] => (address.word(machine)?, *width),
            [label @ Expression::Symbol(..)] => {
                let address = label.word(machine)?;
                (address, self.symbols.size_of_data(address, machine).unwrap_or(1))
            }
            [address] => (address.word(machine)?, 1),
            [address, length] => {
                let address = if let Expression::Memory(_, it) = address { it } else { address };
                (address.word(machine)?, length.word(machine)?.into())
            }
            _ => return Err(Error::expected("an address and a length", text)),
        };
        let addresses = usize::from(address)..usize::from(address) + length;
        if addresses.is_empty() || addresses.end > 0x10000 {
            return Err(Error::BadLength(address, length));
        }
        let name = self.symbols.describe(address, machine);
        Ok(Target { name, subject: Subject::Memory(addresses) })
    }
}

impl Watch {
    pub fn new(target: Target, usage: Use) -> Self {
        let (addresses, area) = (0..0, 0..0);
        Self { target, usage, addresses, value: None, area, was_written: false, was_read: false }
    }

    pub fn is_of_variable(&self) -> bool {
        self.target.is_variable()
    }

    /// Whether it needs to know of more than the writes to memory.
    pub fn needs_foresight(&self) -> bool {
        self.usage != Use::Write || matches!(self.target.subject, Subject::Port { .. })
    }

    /// Takes the machine as it is.
    pub fn rejoin(&mut self, machine: &Machine) {
        (self.was_written, self.was_read) = (false, false);
        self.value = match self.target.subject.clone() {
            Subject::Memory(addresses) => {
                self.addresses = addresses;
                Some(self.bytes(machine))
            }
            Subject::Variable(_) => self.find_variable(&crate::variables::all(machine), machine),
            Subject::Port { .. } => None,
        };
    }

    fn bytes(&self, machine: &Machine) -> Value {
        let start = self.addresses.start as u16;
        match self.addresses.len() {
            2 => machine.peek_word(start).into(),
            1 => u16::from(machine.peek(start)).into(),
            all => {
                Value::Numbers(machine.peek_bytes(start, all).into_iter().map(f64::from).collect())
            }
        }
    }

    /// Notes where its variable now is, and gives its value.
    pub fn find_variable(&mut self, all: &[Variable], machine: &Machine) -> Option<Value> {
        let Subject::Variable(selector) = &self.target.subject else { return None };
        let held = selector.find_among(all, machine.model()).ok();
        let addresses = selector.slot(machine).or_else(|| Some(held.as_ref()?.addresses(machine)));
        let addresses = addresses.unwrap_or_default();
        self.addresses = addresses.start.into()..addresses.end.into();
        self.area = machine.variables_area();
        held.map(|held| Value::of(&held, machine))
    }

    /// Whether its variable may have moved or changed.
    pub fn is_stale(&self, machine: &Machine) -> bool {
        // Compiled code can lengthen a string, or make a slot come into being, and move nothing.
        let is_hidden =
            machine.compiled().is_some() && !machine.is_compiled_code(self.addresses.start as u16);
        self.is_of_variable()
            && (self.was_written || is_hidden || self.area != machine.variables_area())
    }

    /// One of its addresses has been written.
    pub fn notice_write(&mut self, address: u16, machine: &Machine) -> Option<Deed> {
        if self.is_of_variable() {
            self.was_written = true;
            return None;
        }
        let deed = if let Some(Value::Numbers(all)) = &mut self.value {
            let new = f64::from(machine.peek(address));
            let old = std::mem::replace(&mut all[usize::from(address) - self.addresses.start], new);
            let [old, new] = [old, new].map(|byte| Some(Value::Number(byte)));
            Deed::Wrote { address: Some(address), old, new }
        } else {
            let new = self.bytes(machine);
            Deed::Wrote { address: None, old: self.value.replace(new.clone()), new: Some(new) }
        };
        Some(deed).filter(|_| self.usage != Use::Read)
    }

    /// The machine has been changed from outside.
    pub fn notice_cut(&mut self, machine: &Machine) -> Option<Deed> {
        let old = self.value.take();
        self.rejoin(machine);
        let has_changed = old != self.value && self.usage != Use::Read;
        has_changed.then(|| Deed::Wrote { address: None, old, new: self.value.clone() })
    }

    pub fn notice_access(
        &mut self,
        access: Access,
        reader: Reader,
        machine: &Machine,
    ) -> Option<Deed> {
        let (reads, writes) = (self.usage != Use::Write, self.usage != Use::Read);
        match (&self.target.subject, access) {
            (&Subject::Port { mask, address }, Access::Input(port)) => (reads
                && port & mask == address)
                .then_some(Deed::Read { address: Some(port), value: None }),
            (&Subject::Port { mask, address }, Access::Output(port, value)) => {
                let new = Some(u16::from(value).into());
                (writes && port & mask == address).then_some(Deed::Wrote {
                    address: Some(port),
                    old: None,
                    new,
                })
            }
            (_, Access::Read(address)) if reads && self.addresses.contains(&address.into()) => {
                if self.is_of_variable() {
                    let is_first_of_number = matches!(self.value, Some(Value::Number(_)))
                        && usize::from(address) == self.addresses.start;
                    // The ROM touches a number's first byte as it looks for the variable after it, and
                    // passes over the whole as it moves its neighbours.
                    let is_use = reader == Reader::StartOfBlock
                        || reader == Reader::Single && !is_first_of_number;
                    self.was_read |= is_use && self.area == machine.variables_area();
                    return None;
                }
                let value = Some(u16::from(machine.peek(address)).into());
                Some(Deed::Read { address: (self.addresses.len() > 1).then_some(address), value })
            }
            _ => None,
        }
    }

    /// `all` gives the variables, if they are needed.
    pub fn end_statement<'a>(
        &mut self,
        all: impl FnOnce() -> &'a [Variable],
        machine: &Machine,
    ) -> Option<Deed> {
        let was_read = std::mem::take(&mut self.was_read);
        if self.is_stale(machine) {
            let new = self.find_variable(all(), machine);
            let old = std::mem::replace(&mut self.value, new.clone());
            self.was_written = false;
            if old != new && self.usage != Use::Read {
                return Some(Deed::Wrote { address: None, old, new });
            }
        }
        was_read.then(|| Deed::Read { address: None, value: self.value.clone() })
    }

    /// Follows its variable to where a statement that is still running has moved it.
    pub fn follow_move(&mut self, machine: &Machine) {
        if self.usage != Use::Write && self.is_stale(machine) {
            self.find_variable(&crate::variables::all(machine), machine);
            self.was_written = true;
        }
    }

    pub fn describe(&self, deed: &Deed, by: &str) -> String {
        let shown = |value: &Value| shortened(&value.to_string(), LONGEST_VALUE);
        let name = |address: &Option<u16>| match (address, &self.target.subject) {
            (Some(port), Subject::Port { .. }) => format!("port ${port:04X}"),
            (Some(address), _) => {
                format!(
                    "${address:04X}, byte {} of {}",
                    usize::from(*address) - self.addresses.start,
                    self.target
                )
            }
            (None, _) => self.target.to_string(),
        };
        match deed {
            Deed::Read { address, value: None } => format!("{by} read {}", name(address)),
            Deed::Read { address, value: Some(value) } => {
                format!("{by} read {} from {}", shown(value), name(address))
            }
            Deed::Wrote { address, old, new } => match (old, new, name(address)) {
                (_, None, name) => format!("{by} removed {name}"),
                (None, Some(new), name) => format!("{by} wrote {} to {name}", shown(new)),
                (Some(old), Some(new), name) if old == new => {
                    format!("{by} wrote {} to {name}, which held that already", shown(new))
                }
                (Some(old), Some(new), name) => {
                    format!("{by} changed {name} from {} to {}", shown(old), shown(new))
                }
            },
        }
    }
}
