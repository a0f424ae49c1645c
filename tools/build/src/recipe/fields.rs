//! Takes typed values from a TOML table, and reports every wrong or unknown key with its place.

use crate::problem::Problem;
use std::fmt::Display;
use std::str::FromStr;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use zxforge_source::{Diagnostic, FileId, Span};

/// Keys that people add at the end of a recipe, where TOML gives them to the last table.
const TOP_KEYS: &[&str] = &["machine", "ram", "outputs"];

/// A value, and where the recipe gives it.
#[derive(Clone, Debug)]
pub(crate) struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> At<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> At<U> {
        At { value: change(self.value), span: self.span }
    }
}

/// A type that a TOML value can have.
pub(super) trait Value: Sized {
    fn expected() -> String;
    fn from_toml(value: &DeValue) -> Option<Self>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Value for $number {
            fn expected() -> String {
                format!("a whole number from {} to {}", Self::MIN, Self::MAX)
            }

            fn from_toml(value: &DeValue) -> Option<Self> {
                let integer = value.as_integer()?;
                Self::from_str_radix(integer.as_str(), integer.radix()).ok()
            }
        }
    )*};
}

numbers!(u8, u16, u32, i64);

impl Value for bool {
    fn expected() -> String {
        "`true` or `false`".into()
    }

    fn from_toml(value: &DeValue) -> Option<Self> {
        value.as_bool()
    }
}

impl Value for String {
    fn expected() -> String {
        "text in quotes".into()
    }

    fn from_toml(value: &DeValue) -> Option<Self> {
        value.as_str().map(str::to_owned)
    }
}

impl<T: Value> Value for Vec<T> {
    fn expected() -> String {
        format!("a list in square brackets, each item {}", T::expected())
    }

    fn from_toml(value: &DeValue) -> Option<Self> {
        value.as_array()?.iter().map(|item| T::from_toml(item.get_ref())).collect()
    }
}

/// A value that can be written in two ways.
#[derive(Clone, Debug)]
pub(crate) enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A: Value, B: Value> Value for Either<A, B> {
    fn expected() -> String {
        format!("{}, or {}", A::expected(), B::expected())
    }

    fn from_toml(value: &DeValue) -> Option<Self> {
        A::from_toml(value).map(Self::First).or_else(|| B::from_toml(value).map(Self::Second))
    }
}

pub(super) struct Fields<'a> {
    pub span: Span,
    table: &'a DeTable<'a>,
    asked: Vec<&'static str>,
    errors: Vec<Diagnostic>,
}

impl<'a> Fields<'a> {
    pub fn new(span: Span, table: &'a DeTable<'a>) -> Self {
        Self { span, table, asked: Vec::new(), errors: Vec::new() }
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn refuse(&mut self, problem: impl Into<Problem>, span: Span) {
        self.errors.push(problem.into().at(span));
    }

    /// The value of a key, unless it is absent or wrong.
    pub fn at<T: Value>(&mut self, key: &'static str) -> Option<At<T>> {
        let value = self.ask(key)?;
        self.convert(key, value)
    }

    pub fn get<T: Value>(&mut self, key: &'static str) -> Option<T> {
        self.at(key).map(|at| at.value)
    }

    /// A value that `check` accepts. `expected` says which those are.
    pub fn checked<T: Value, U>(
        &mut self,
        key: &'static str,
        expected: impl Display,
        check: impl FnOnce(T) -> Option<U>,
    ) -> Option<U> {
        let value = self.ask(key)?;
        let checked = T::from_toml(value.get_ref()).and_then(check);
        checked.or_else(|| self.wrong(key, value, expected))
    }

    /// One of a type's names, such as a machine's.
    pub fn named<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Option<T> {
        let name = self.at::<String>(key)?;
        let parsed = name.value.parse().map_err(|error: T::Err| Problem::Worded(error.to_string()));
        parsed.map_err(|problem| self.refuse(problem, name.span)).ok()
    }

    /// A table whose keys are the user's own.
    pub fn pairs<T: Value>(&mut self, key: &'static str) -> Vec<(String, At<T>)> {
        let Some(value) = self.ask(key) else { return Vec::new() };
        let table = value.get_ref().as_table().or_else(|| self.wrong(key, value, "a table"));
        let pairs = table.into_iter().flatten().filter_map(|(name, value)| {
            Some((name.get_ref().to_string(), self.convert(name.get_ref(), value)?))
        });
        pairs.collect()
    }

    /// Reads a table of fields of its own.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let value = self.ask(key)?;
        self.within(key, value, read)
    }

    /// Reads each of a list of tables.
    pub fn tables<T>(&mut self, key: &'static str, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let Some(value) = self.ask(key) else { return Vec::new() };
        let expected = format!("a list of tables, each after `[[{key}]]`");
        let list = value.get_ref().as_array().or_else(|| self.wrong(key, value, expected));
        list.into_iter().flatten().filter_map(|item| self.within(key, item, &read)).collect()
    }

    /// Lets keys pass that were not asked for, when it is not known which belong.
    pub fn give_up(&mut self) {
        self.asked.clear();
    }

    /// The errors, with one for each key that nobody asked for.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        for key in self.table.keys().filter(|_| !self.asked.is_empty()) {
            if !self.asked.contains(&key.get_ref().as_ref()) {
                let span = Span::new(self.span.file, key.span());
                let (key, choices) = (key.get_ref().to_string(), self.asked.clone());
                let problem = if TOP_KEYS.contains(&key.as_str()) {
                    Problem::MisplacedKey(key)
                } else {
                    Problem::UnknownKey { key, choices }
                };
                self.errors.push(problem.at(span));
            }
        }
        self.errors
    }

    fn ask(&mut self, key: &'static str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.asked.push(key);
        self.table.get(key)
    }

    fn convert<T: Value>(&mut self, key: &str, value: &Spanned<DeValue>) -> Option<At<T>> {
        let span = place(self.span.file, value);
        let converted = T::from_toml(value.get_ref()).map(|value| At { value, span });
        converted.or_else(|| self.wrong(key, value, T::expected()))
    }

    fn within<T>(
        &mut self,
        key: &str,
        value: &'a Spanned<DeValue<'a>>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let table = value.get_ref().as_table().or_else(|| self.wrong(key, value, "a table"))?;
        let mut fields = Self::new(place(self.span.file, value), table);
        let result = read(&mut fields);
        self.errors.extend(fields.finish());
        Some(result)
    }

    fn wrong<T>(
        &mut self,
        key: &str,
        value: &Spanned<DeValue>,
        expected: impl Display,
    ) -> Option<T> {
        let problem = Problem::WrongValue { key: key.into(), expected: expected.to_string() };
        self.refuse(problem, place(self.span.file, value));
        None
    }
}

fn place(file: FileId, value: &Spanned<DeValue>) -> Span {
    Span::new(file, value.span())
}
