//! The scopes, and what is in them. Each entry is an expression of the debugger's.

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use crate::memory::reference;
use crate::stack::frame_index;
use serde::Deserialize;
use serde_json::{Value, json};
use zxforge_basic::Contents;
use zxforge_debug::registers::{FLAGS, Register};
use zxforge_debug::{Debugger, variables};

const REGISTERS: usize = 1;
const FLAG_BITS: usize = 2;
const BASIC: usize = 3;
const DATA: usize = 4;
/// An array's reference is this, and its place among the variables.
const FIRST_ARRAY: usize = 100;

const SHOWN_REGISTERS: [&str; 21] = [
    "a", "bc", "de", "hl", "ix", "iy", "sp", "pc", "af", "b", "c", "d", "e", "h", "l", "af'",
    "bc'", "de'", "hl'", "i", "r",
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct OfFrame {
    frame_id: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    variables_reference: usize,
    start: Option<usize>,
    count: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Change {
    variables_reference: usize,
    name: String,
    value: String,
}

struct Entry {
    name: String,
    /// It means the same in any frame.
    expression: String,
    /// For an array: its reference, its size in words, and how many entries it has.
    array: Option<(usize, String, usize)>,
    /// Where in memory it is, or points.
    address: Option<u16>,
}

impl Entry {
    fn new(name: impl Into<String>, expression: String) -> Self {
        Self { name: name.into(), expression, array: None, address: None }
    }
}

impl Adapter<'_> {
    /// Those of the frame's own language come first.
    pub fn scopes(&self, of: &OfFrame) -> Result<Value> {
        let (debugger, index) = (self.debugger()?, frame_index(of.frame_id));
        let frames = debugger.frames();
        let frame = frames.get(index).ok_or(zxforge_debug::Error::NoSuchFrame(index))?;
        let scope = |name, reference, hint: Option<&str>| json!({ "name": name, "variablesReference": reference, "presentationHint": hint, "expensive": reference == DATA });
        let mut scopes =
            vec![scope("Registers", REGISTERS, Some("registers")), scope("Flags", FLAG_BITS, None)];
        let place = if frame.statement.is_some() { 0 } else { scopes.len() };
        scopes.insert(place, scope("BASIC variables", BASIC, Some("locals")));
        if debugger.symbols().info().instructions().next().is_some() {
            scopes.push(scope("Data", DATA, None));
        }
        Ok(json!({ "scopes": scopes }))
    }

    pub fn variables(&self, page: &Page) -> Result<Value> {
        let debugger = self.debugger()?;
        let entries =
            entries(debugger, page.variables_reference)?.into_iter().skip(page.start.unwrap_or(0));
        let entries: Vec<_> =
            entries.take(page.count.filter(|&count| count > 0).unwrap_or(usize::MAX)).collect();
        let values = debugger.evaluate_each(entries.iter().map(|entry| &*entry.expression));
        let described = |(entry, value): (&Entry, zxforge_debug::Result<zxforge_debug::Value>)| {
            let shown = match (&entry.array, value) {
                (Some((_, size, _)), _) => size.clone(),
                (_, Ok(value)) if page.variables_reference == FLAG_BITS => value.plain(),
                (_, Ok(value)) => value.to_string(),
                (_, Err(error)) => error.to_string(),
            };
            json!({
                "name": entry.name,
                "value": shown,
                "evaluateName": entry.expression,
                "variablesReference": entry.array.as_ref().map_or(0, |array| array.0),
                "indexedVariables": entry.array.as_ref().map(|array| array.2),
                "memoryReference": entry.address.map(reference),
            })
        };
        Ok(json!({ "variables": entries.iter().zip(values).map(described).collect::<Vec<_>>() }))
    }

    pub fn expression_for(&self, reference: usize, name: &str) -> Result<String> {
        let mut entries = entries(self.debugger()?, reference)?.into_iter();
        let entry = entries.find(|entry| entry.name.eq_ignore_ascii_case(name));
        entry
            .map(|entry| entry.expression)
            .ok_or_else(|| zxforge_debug::Error::UnknownName(name.into(), None).into())
    }

    pub fn set_variable(&mut self, change: &Change) -> Result<Value> {
        let expression = self.expression_for(change.variables_reference, &change.name)?;
        self.assign(&expression, &change.value, None)
    }
}

fn entries(debugger: &Debugger, reference: usize) -> Result<Vec<Entry>> {
    let machine = debugger.machine();
    let register = |register: &Register| Entry {
        address: (register.bytes() == 2).then(|| register.get(&machine.cpu)),
        ..Entry::new(register.name().to_uppercase(), format!("${}", register.name()))
    };
    let datum = |(name, address, size): (&str, u16, usize)| {
        let width = if size == 2 { "word" } else { "byte" };
        Entry { address: Some(address), ..Entry::new(name, format!("{width} @{name}")) }
    };
    Ok(match reference {
        REGISTERS => {
            SHOWN_REGISTERS.into_iter().filter_map(Register::named).map(register).collect()
        }
        FLAG_BITS => FLAGS
            .iter()
            .map(|(name, _)| Entry::new(name.to_uppercase(), format!("{name}f")))
            .collect(),
        DATA => debugger.symbols().data(machine).into_iter().map(datum).collect(),
        BASIC => variables::all(machine).iter().zip(FIRST_ARRAY..).map(variable).collect(),
        _ => {
            let all = variables::all(machine);
            let array = all.get(reference.wrapping_sub(FIRST_ARRAY)).ok_or(Error::NoVariables)?;
            elements(array, variables::first_subscript(machine.model(), &array.name))
        }
    })
}

/// The dimensions along which a variable has entries. Those of characters are its strings.
fn dimensions(variable: &zxforge_basic::Variable) -> &[usize] {
    match &variable.contents {
        Contents::Numbers { dimensions, .. } => dimensions,
        Contents::Text { dimensions, .. } => &dimensions[..dimensions.len().saturating_sub(1)],
        Contents::Number(_) | Contents::Counter { .. } => &[],
    }
}

fn variable((variable, reference): (&zxforge_basic::Variable, usize)) -> Entry {
    let (name, dimensions) = (variables::spelt(variable), dimensions(variable));
    let size: Vec<_> = dimensions.iter().map(usize::to_string).collect();
    let array = (reference, format!("array of {}", size.join(" by ")), dimensions.iter().product());
    Entry {
        array: (!dimensions.is_empty()).then_some(array),
        ..Entry::new(&name, format!("basic.{name}"))
    }
}

fn elements(array: &zxforge_basic::Variable, first: usize) -> Vec<Entry> {
    let dimensions = dimensions(array);
    let element = |mut index: usize| {
        let mut subscripts = Vec::new();
        for size in dimensions.iter().rev() {
            subscripts.insert(0, (first + index % size).to_string());
            index /= size;
        }
        let name = format!("{}({})", array.name, subscripts.join(","));
        Entry::new(&name, format!("basic.{name}"))
    };
    (0..dimensions.iter().product()).filter(|_| !dimensions.is_empty()).map(element).collect()
}
