//! Numbers, and sums of them with the sources' own names.

use crate::fault::Fault;

/// Products, added up. A minus sign is a factor of -1.
#[derive(Clone, Debug)]
pub(crate) struct Expression(pub Vec<Vec<Factor>>);

#[derive(Clone, Debug)]
pub(crate) enum Factor {
    Number(f64),
    Name(String),
    /// One over it, which is what follows a `/`.
    Reciprocal(Box<Factor>),
}

impl Expression {
    pub fn value(&self, lookup: impl Fn(&str) -> Result<f64, Fault>) -> Result<f64, Fault> {
        let product = |factors: &Vec<Factor>| {
            factors.iter().try_fold(1.0, |so_far, factor| factor.apply(so_far, &lookup))
        };
        let sum: f64 = self.0.iter().map(product).sum::<Result<_, _>>()?;
        // Adding zero makes a minus zero plain.
        if sum.is_finite() { Ok(sum + 0.0) } else { Err(Fault::NotANumber) }
    }

    /// The names that are added as they are, as `table` is in `table + 2 * index`.
    pub fn bases(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|factors| {
            let is_one = |factor: &&Factor| matches!(factor, Factor::Number(1.0));
            let mut others = factors.iter().filter(|factor| !is_one(factor));
            match (others.next(), others.next()) {
                (Some(Factor::Name(name)), None) => Some(name.as_str()),
                _ => None,
            }
        })
    }
}

impl Factor {
    fn apply(&self, to: f64, lookup: &impl Fn(&str) -> Result<f64, Fault>) -> Result<f64, Fault> {
        match self {
            Self::Number(number) => Ok(to * number),
            Self::Name(name) => lookup(name).map(|value| to * value),
            Self::Reciprocal(divisor) => match divisor.apply(1.0, lookup)? {
                0.0 => Err(Fault::DivisionByZero),
                divisor => Ok(to / divisor),
            },
        }
    }
}
