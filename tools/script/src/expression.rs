//! Numbers, and sums of them with the sources' own names.

use crate::fault::Fault;

/// Products, added up. A minus sign is a factor of -1.
#[derive(Clone, Debug)]
pub(crate) struct Expression(pub Vec<Vec<Factor>>);

#[derive(Clone, Debug)]
pub(crate) enum Factor {
    Number(f64),
    Name(String),
}

impl Expression {
    pub fn value(&self, lookup: impl Fn(&str) -> Result<i64, Fault>) -> Result<f64, Fault> {
        let factor = |factor: &Factor| match factor {
            Factor::Number(number) => Ok(*number),
            Factor::Name(name) => lookup(name).map(|value| value as f64),
        };
        self.0.iter().map(|factors| factors.iter().map(factor).product::<Result<f64, _>>()).sum()
    }
}
