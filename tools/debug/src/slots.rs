//! Where compiled code keeps what it knows of the variables: a slot for each simple number, and a
//! descriptor of each string and array.

use std::ops::Range;
use zxforge_basic::{Contents, StoredNumber, Variable, decode_number};
use zxforge_compile::Slot;
use zxforge_machine::Machine;
use zxforge_model::Model;

/// A slot has this machine's two forms of number, on every machine.
pub(crate) const MODEL: Model = Model::Zx48;
const NUMBER_SIZE: u16 = 5;
/// The first byte of a variable has its kind over its letter.
const LETTER: u8 = 0x1F;
const NUMERIC_ARRAY: u8 = 0x80;
/// The first byte of the spare room that may follow a string, and how much comes before its bytes.
const FILLER: u8 = 0x40;
const FILLER_HEAD: u16 = 3;

/// The slot of a simple numeric variable, full or not.
pub(crate) fn of(name: &str, machine: &Machine) -> Option<Range<u16>> {
    let slots = &machine.compiled()?.slots;
    let &(_, address) = slots.iter().find(|(its, _)| its.eq_ignore_ascii_case(name))?;
    Some(address..address + NUMBER_SIZE)
}

/// Puts what the slots hold in the place of the ROM's own numbers, which are out of date for as
/// long as the code runs.
pub(crate) fn merge(variables: &mut Vec<Variable>, machine: &Machine) {
    let start = machine.variables_area().start;
    let running = machine.compiled().filter(|_| machine.is_running_program());
    for (name, address) in running.iter().flat_map(|program| &program.slots) {
        let bytes = machine.peek_bytes(*address, NUMBER_SIZE.into());
        let Some(value) = decode_number(MODEL, &bytes).filter(|_| !bytes.starts_with(&Slot::EMPTY))
        else {
            continue;
        };
        // A slot lies before the variables, so its offset goes round the end of memory.
        let number = StoredNumber { value, offset: address.wrapping_sub(start).into() };
        let variable = Variable::of_number(machine.model(), name, number);
        let is_simple =
            |it: &Variable| matches!(it.contents, Contents::Number(_) | Contents::Counter { .. });
        match variables.iter_mut().find(|it| it.name == *name && is_simple(it)) {
            Some(stale) => *stale = variable,
            None => variables.push(variable),
        }
    }
}

/// Makes the descriptors true again, after the `variables` have been moved from outside.
pub(crate) fn refresh_descriptors(variables: &[Variable], machine: &mut Machine) {
    let Some(mut entry) = machine.compiled().and_then(|program| program.descriptors) else {
        return;
    };
    while let first @ 1.. = machine.peek(entry) {
        let words = variables.iter().find_map(|variable| describe(variable, first, machine));
        let bytes: Vec<_> = words.into_iter().flatten().flat_map(u16::to_le_bytes).collect();
        machine.poke(entry.wrapping_add(2), &bytes);
        let Some(next) = entry.checked_add(2 + u16::from(machine.peek(entry.wrapping_add(1))))
        else {
            return;
        };
        entry = next;
    }
}

/// The words that can change at the start of a descriptor, if it is the variable's.
fn describe(variable: &Variable, first: u8, machine: &Machine) -> Option<Vec<u16>> {
    let address = |offset: usize| machine.variables_area().start.wrapping_add(offset as u16);
    if (machine.peek(address(variable.offset)) ^ first) & LETTER != 0 {
        return None;
    }
    match (&variable.contents, first & !LETTER == NUMERIC_ARRAY) {
        (Contents::Numbers { values, .. }, true) => {
            Some(vec![address(values.first()?.offset).wrapping_sub(NUMBER_SIZE)])
        }
        (Contents::Text { dimensions, offset, codes }, false) if dimensions.is_empty() => {
            let (length, end) = (codes.len() as u16, address(offset + codes.len()));
            let filler = FILLER_HEAD.wrapping_add(machine.peek_word(end.wrapping_add(1)));
            let room = if machine.peek(end) == FILLER { length.wrapping_add(filler) } else { 0 };
            Some(vec![address(*offset), length, room])
        }
        (Contents::Text { offset, .. }, false) => Some(vec![address(*offset)]),
        _ => None,
    }
}
