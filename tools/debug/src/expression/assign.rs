//! Changes what an expression names.

use super::{Expression, Value};
use crate::{Error, Result};
use zxforge_machine::Machine;
use zxforge_z80::State;

impl Expression {
    /// On an error the machine may be half changed, so it should be a copy. Variables `can_move`
    /// when BASIC is working nothing out.
    pub fn assign(&self, values: &[Value], machine: &mut Machine, can_move: bool) -> Result {
        let only = || match values {
            [only] => Ok(only),
            _ => Err(Error::NotANumber("several")),
        };
        match self {
            Self::Register(register) => {
                register.set(&mut machine.cpu, only()?.integer(register.bytes())?);
                // A halted CPU is already past its HALT, so PC may be given the value that it has.
                if register.name() == "pc" {
                    machine.cpu.state = State::Running;
                }
            }
            Self::Flag(mask) if only()?.number()? == 0.0 => machine.cpu.f &= !mask,
            Self::Flag(mask) => machine.cpu.f |= mask,
            Self::Memory(width, address) => {
                let bytes = |value: &Value| match value {
                    Value::Text(_, codes) if *width == 1 => Ok(codes.clone()),
                    _ => Ok(value.integer(*width)?.to_le_bytes()[..*width].to_vec()),
                };
                let bytes = values.iter().map(bytes).collect::<Result<Vec<_>>>()?.concat();
                poke(machine, address.word(machine)?, &bytes)?;
            }
            Self::Variable(variable) => {
                let selector = variable.selector(machine)?;
                if let [Value::Text(_, codes)] = values {
                    if !can_move && selector.would_move_others(machine, codes) {
                        return Err(Error::MidStatement);
                    }
                    selector.set_text(machine, codes)?;
                } else if !can_move && machine.compiled().is_some() {
                    return Err(Error::MidCompiledStatement);
                } else {
                    let numbers = values.iter().map(Value::number).collect::<Result<Vec<_>>>()?;
                    selector.set_numbers(machine, &numbers)?;
                }
            }
            Self::Symbol(name, _) => return Err(Error::NotAssignable(Some(name.clone()))),
            _ => return Err(Error::NotAssignable(None)),
        }
        Ok(())
    }
}

/// Writes bytes, and fails if any is not kept.
pub(crate) fn poke(machine: &mut Machine, address: u16, bytes: &[u8]) -> Result {
    if usize::from(address) + bytes.len() > 0x10000 {
        return Err(Error::BadLength(address, bytes.len()));
    }
    machine.poke(address, bytes);
    let lost = (address..=u16::MAX).zip(bytes).find(|&(at, &byte)| machine.peek(at) != byte);
    lost.map_or(Ok(()), |(at, _)| Err(Error::NotRam(at)))
}
