//! Breakpoints, watchpoints and log points, and the rules for when they count.

use super::watch::Watch;
use super::{Debugger, Location, Target, Use};
use crate::expression::{Expression, Scope};
use crate::variables::VariableError;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;
use zxforge_machine::Machine;

/// When a breakpoint counts, and what it does then.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rules {
    /// An expression that must hold.
    pub condition: Option<String>,
    /// Which of the hits that meet the condition stop the program.
    pub count: Option<Count>,
    /// A message to log instead of stopping, with expressions in braces.
    pub log: Option<String>,
    /// Whether it is deleted when it has stopped the program.
    pub is_temporary: bool,
}

/// Which hits count, from 1. It is read from `5` or `>= 5`, `> 5`, `== 5` and `% 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// This one and all after it.
    From(u64),
    /// This one alone.
    Only(u64),
    /// Each whose number is a multiple of this.
    Every(u64),
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
        match (text[..digits].trim(), text[digits..].trim().parse::<u64>()) {
            ("" | ">=", Ok(number)) => Ok(Self::From(number)),
            (">", Ok(number)) => Ok(Self::From(number.saturating_add(1))),
            ("=" | "==", Ok(number @ 1..)) => Ok(Self::Only(number)),
            ("%", Ok(number @ 1..)) => Ok(Self::Every(number)),
            _ => Err(Error::expected("a count, such as `5`, `== 5` or `% 5`", text)),
        }
    }
}

/// Something that stops the program. It displays as one line, with its number and its rules.
#[derive(Clone)]
pub struct Breakpoint {
    pub(super) id: u32,
    pub(super) kind: Kind,
    pub(super) rules: Rules,
    condition: Option<Expression>,
    /// Text, and then an expression if one follows it.
    message: Vec<(String, Option<Expression>)>,
    pub(super) is_enabled: bool,
    pub(super) hits: u64,
}

#[derive(Clone)]
pub(super) enum Kind {
    At(Location),
    Watch(Watch),
}

impl Breakpoint {
    fn new(kind: Kind) -> Self {
        let (rules, message) = Default::default();
        Self { id: 0, kind, rules, condition: None, message, is_enabled: true, hits: 0 }
    }

    pub(super) fn watching(target: Target, usage: Use) -> Self {
        Self::new(Kind::Watch(Watch::new(target, usage)))
    }

    /// Its number.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Where it is, unless it is a watchpoint.
    pub fn location(&self) -> Option<&Location> {
        if let Kind::At(location) = &self.kind { Some(location) } else { None }
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How often it has been reached with its condition met.
    pub fn hits(&self) -> u64 {
        self.hits
    }

    /// A condition on a variable that has yet to be made does not hold.
    pub(super) fn is_wanted(&self, machine: &Machine) -> Result<bool> {
        match self.condition.as_ref().map_or(Ok(true), |condition| condition.holds(machine)) {
            Err(Error::Variable(VariableError::Unknown(..))) => Ok(false),
            other => other,
        }
    }

    /// Counts a hit, and says whether it is one that matters.
    pub(super) fn count_hit(&mut self) -> bool {
        self.hits += 1;
        self.rules.count.is_none_or(|count| match count {
            Count::From(first) => self.hits >= first,
            Count::Only(only) => self.hits == only,
            Count::Every(step) => self.hits.is_multiple_of(step),
        })
    }

    pub(super) fn message(&self, machine: &Machine) -> String {
        let value = |expression: &Expression| {
            expression.value(machine).map_or_else(|error| format!("<{error}>"), |it| it.plain())
        };
        let part = |(text, it): &(String, Option<_>)| {
            [text.clone(), it.as_ref().map(value).unwrap_or_default()]
        };
        self.message.iter().flat_map(part).collect()
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, rules, .. } = self;
        match &self.kind {
            Kind::At(location) if rules.log.is_some() => write!(f, "log point {id}, {location}")?,
            Kind::At(location) => write!(f, "breakpoint {id}, {location}")?,
            Kind::Watch(watch) => write!(f, "watchpoint {id}, {watch}")?,
        }
        rules.condition.iter().try_for_each(|condition| write!(f, ", if {condition}"))?;
        match rules.count {
            Some(Count::From(first)) => write!(f, ", from hit {first}")?,
            Some(Count::Only(only)) => write!(f, ", on hit {only}")?,
            Some(Count::Every(step)) => write!(f, ", every {step} hits")?,
            None => {}
        }
        let marks = [(rules.is_temporary, ", once"), (!self.is_enabled, ", disabled")];
        marks.iter().filter(|(is_so, _)| *is_so).try_for_each(|(_, mark)| f.write_str(mark))?;
        match self.hits {
            0 => Ok(()),
            1 => f.write_str(", hit once"),
            hits => write!(f, ", hit {hits} times"),
        }
    }
}

impl Debugger {
    /// Sets a breakpoint.
    pub fn break_at(&mut self, location: Location, rules: Rules) -> Result<&Breakpoint> {
        let breakpoint = self.with_rules(Breakpoint::new(Kind::At(location)), rules)?;
        Ok(self.add(breakpoint))
    }

    /// Sets a watchpoint.
    pub fn watch(&mut self, target: Target, usage: Use, rules: Rules) -> Result<&Breakpoint> {
        let breakpoint = self.with_rules(Breakpoint::watching(target, usage), rules)?;
        Ok(self.add(breakpoint))
    }

    fn add(&mut self, mut breakpoint: Breakpoint) -> &Breakpoint {
        if let Kind::Watch(watch) = &mut breakpoint.kind {
            watch.rejoin(&self.stepper.machine);
        }
        self.traps.add(breakpoint)
    }

    /// All of them, in the order that they were set.
    pub fn breakpoints(&self) -> &[Breakpoint] {
        self.traps.all()
    }

    /// The one of this number.
    pub fn breakpoint(&self, id: u32) -> Result<&Breakpoint> {
        self.breakpoints().iter().find(|it| it.id == id).ok_or(Error::NoSuchBreakpoint(id))
    }

    /// Gives one new rules.
    pub fn set_rules(&mut self, id: u32, rules: Rules) -> Result {
        let changed = self.with_rules(self.breakpoint(id)?.clone(), rules)?;
        self.traps.replace(id, Some(changed));
        Ok(())
    }

    /// Turns one on or off.
    pub fn enable(&mut self, id: u32, is_enabled: bool) -> Result {
        let changed = Breakpoint { is_enabled, ..self.breakpoint(id)?.clone() };
        self.traps.replace(id, Some(changed));
        Ok(())
    }

    /// Removes one.
    pub fn delete(&mut self, id: u32) -> Result {
        self.breakpoint(id)?;
        self.traps.replace(id, None);
        Ok(())
    }

    /// What log points have said since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.traps.log)
    }

    /// Names in the rules mean what they do where the breakpoint is.
    fn with_rules(&self, breakpoint: Breakpoint, rules: Rules) -> Result<Breakpoint> {
        let is_in_basic = match &breakpoint.kind {
            Kind::At(location) => location.statement().is_some(),
            Kind::Watch(watch) => watch.is_of_variable(),
        };
        let scope = Scope::new(self.machine(), &self.symbols, is_in_basic);
        let condition = rules.condition.as_ref().map(|it| scope.expression(it)).transpose()?;
        let (mut message, mut rest) = (Vec::new(), rules.log.as_deref().unwrap_or_default());
        while let Some((text, after)) = rest.split_once('{') {
            let (inner, after) = after.split_once('}').ok_or(Error::expected("`}`", ""))?;
            message.push((text.to_owned(), Some(scope.expression(inner)?)));
            rest = after;
        }
        message.push((rest.to_owned(), None));
        Ok(Breakpoint { rules, condition, message, ..breakpoint })
    }
}
