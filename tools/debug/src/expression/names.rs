//! What a name stands for. `a` may be a register or a variable, and the language at hand decides.

use super::{Expression, Variable};
use crate::program::Program;
use crate::registers::{self, Register};
use crate::variables::{self, VariableError};
use crate::{Error, Result, Symbols};
use std::cell::OnceCell;
use zxforge_machine::Machine;
use zxforge_source::nearest;

/// Where an expression is read.
pub(crate) struct Scope<'a> {
    pub machine: &'a Machine,
    symbols: &'a Symbols,
    is_in_basic: bool,
    variables: OnceCell<Vec<String>>,
}

impl<'a> Scope<'a> {
    pub fn new(machine: &'a Machine, symbols: &'a Symbols, is_in_basic: bool) -> Self {
        Self { machine, symbols, is_in_basic, variables: OnceCell::new() }
    }

    /// Those that there are, and those that any of the programs may yet make.
    pub fn variables(&self) -> &[String] {
        self.variables.get_or_init(|| {
            let built =
                self.symbols.info.programs().map(|it| Program::from_bytes(self.machine, it));
            let programs = built.chain([Program::of(self.machine)]);
            let mut names: Vec<_> = programs.flat_map(|program| program.all_variables()).collect();
            names.extend(variables::all(self.machine).iter().map(variables::spelt));
            names.sort();
            names.dedup();
            names
        })
    }

    /// A name with nothing after it.
    pub(super) fn plain(&self, name: &str) -> Result<Expression> {
        let of_cpu = || of_cpu(name);
        let of_sources = || self.symbol(name).ok();
        let of_basic = || self.variable(name, None).ok().map(Expression::Variable);
        let found = if self.is_in_basic {
            of_basic().or_else(of_cpu).or_else(of_sources)
        } else {
            of_cpu().or_else(of_sources).or_else(of_basic)
        };
        let whole_array = || self.variable(name, Some(Vec::new())).ok().map(Expression::Variable);
        found.or_else(whole_array).ok_or_else(|| {
            let names = self.variables().iter().map(String::as_str);
            let near = nearest(name, names.chain(self.symbols.names(self.machine)));
            Error::UnknownName(name.into(), near.filter(|_| name.len() > 2).map(str::to_owned))
        })
    }

    pub fn symbol(&self, name: &str) -> Result<Expression> {
        let near = || nearest(name, self.symbols.names(self.machine)).map(str::to_owned);
        let value = self.symbols.value(name, self.machine);
        let value = value.ok_or_else(|| Error::UnknownSymbol(name.into(), near()))?;
        Ok(Expression::Symbol(name.into(), value))
    }

    pub(super) fn variable(
        &self,
        name: &str,
        subscripts: Option<Vec<Expression>>,
    ) -> Result<Variable> {
        let is_array = subscripts.is_some() && !name.ends_with('$');
        let spelt = format!("{name}{}", if is_array { "()" } else { "" });
        if self.variables().iter().any(|known| known.eq_ignore_ascii_case(&spelt)) {
            return Ok(Variable { name: name.into(), subscripts, slice_end: None });
        }
        let near = nearest(&spelt, self.variables().iter().map(String::as_str)).map(str::to_owned);
        Err(VariableError::Unknown(spelt, near).into())
    }
}

pub(super) fn of_cpu(name: &str) -> Option<Expression> {
    let register = Register::named(name).map(Expression::Register);
    register.or_else(|| registers::flag(name).map(Expression::Flag))
}
