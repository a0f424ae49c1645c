//! What the parameters of a macro or a loop stand for.

use crate::syntax::Token;
use std::cell::Cell;
use std::rc::Rc;

/// What gives the parameters their values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Giver {
    Macro,
    Loop,
    /// A loop whose counter is a variable, which is replaced only where it is joined to a name.
    VariableLoop,
}

pub struct Arguments<'a> {
    giver: Giver,
    pub parameters: Vec<&'a str>,
    values: Vec<Vec<Token<'a>>>,
    /// How many of the values `.shift` has dropped.
    shifted: Cell<usize>,
    outer: Option<Rc<Self>>,
    /// How many parameters there are, with the outer ones.
    pub count: usize,
}

pub struct Binding<'b, 'a> {
    /// As it was declared.
    pub parameter: &'a str,
    pub value: &'b [Token<'a>],
    pub giver: Giver,
}

impl<'a> Arguments<'a> {
    pub fn new(
        giver: Giver,
        parameters: Vec<&'a str>,
        values: Vec<Vec<Token<'a>>>,
        outer: Option<Rc<Self>>,
    ) -> Rc<Self> {
        let count = parameters.len() + outer.as_ref().map_or(0, |outer| outer.count);
        Rc::new(Self { giver, parameters, values, shifted: Cell::new(0), outer, count })
    }

    /// A parameter that has no argument stands for nothing.
    pub fn binding(&self, name: &str) -> Option<Binding<'_, 'a>> {
        let Some(index) = self.parameters.iter().position(|parameter| *parameter == name) else {
            return self.outer.as_ref()?.binding(name);
        };
        let value = self.values.get(index + self.shifted.get()).map_or(&[][..], Vec::as_slice);
        Some(Binding { parameter: self.parameters[index], value, giver: self.giver })
    }

    /// Drops the innermost macro's first argument, and tells whether there is a macro.
    pub fn shift(&self) -> bool {
        if self.giver != Giver::Macro {
            return self.outer.as_ref().is_some_and(|outer| outer.shift());
        }
        self.shifted.update(|shifted| shifted + 1);
        true
    }
}
