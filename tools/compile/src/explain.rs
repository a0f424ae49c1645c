//! Tells the programmer what the compiler made of their variables.

use crate::analysis::{Analysis, Range};
use crate::ir::{Action, Arithmetic, Effect, Exit, Kind, Node, NodeId, Place, Program, VariableId};
use std::collections::BTreeSet;
use std::fmt::Write;

pub(crate) fn explain(program: &Program, analysis: &Analysis) -> String {
    let explainer = Explainer { program, analysis };
    let (mut integers, mut others) = (Vec::new(), Vec::new());
    for (id, variable) in program.variables.iter().enumerate() {
        let name = match variable.kind {
            Kind::Number(_) => variable.name.clone(),
            Kind::Numbers { .. } => format!("{}()", variable.name),
            _ => continue,
        };
        if analysis.is_integer(id) {
            integers.push((name, analysis.assigned[id].to_string()));
        } else if let Some(why) = explainer.why_not(id) {
            others.push((name, why));
        }
    }
    let mut text = String::new();
    for (heading, mut rows) in [("Integers:", integers), ("Numbers of any kind:", others)] {
        rows.sort();
        let Some(width) = rows.iter().map(|(name, _)| name.len()).max() else { continue };
        let _ = writeln!(text, "{heading}");
        for (name, about) in rows {
            let _ = writeln!(text, "  {name:width$}  {about}");
        }
    }
    for (heading, places) in [
        ("Left to the ROM, at its own speed", analysis.left_to_rom(program)),
        (
            "Empty loops, which keep their time",
            explainer.with_action(|it| matches!(it, Action::Dawdle(_))),
        ),
    ] {
        if !places.is_empty() {
            let places: Vec<_> = places.into_iter().map(|it| explainer.place(it)).collect();
            let _ = writeln!(text, "{heading}:\n  {}", places.join(", "));
        }
    }
    text
}

struct Explainer<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
}

impl Explainer<'_> {
    fn place(&self, statement: usize) -> String {
        self.program.steps[statement].place.as_ref().map(Place::to_string).unwrap_or_default()
    }

    fn with_action(&self, test: impl Fn(&Action) -> bool) -> BTreeSet<usize> {
        let steps = self.program.steps.iter().enumerate();
        let steps = steps
            .filter(|(id, step)| self.analysis.is_reached(*id) && step.actions.iter().any(&test));
        steps.map(|(id, _)| id).collect()
    }

    /// There is no reason for a variable that only code which never runs has.
    fn why_not(&self, variable: VariableId) -> Option<String> {
        let sets = |effect: &Effect| matches!(*effect, Effect::Defines(it) | Effect::Changes(it) | Effect::Spoils(it) if it == variable);
        let is_dim = |effect: &Effect| matches!(effect, Effect::Dimensions { .. });
        let by_rom = self.with_action(|action| {
            matches!(action, Action::Rom(it) if it.effects.iter().any(sets) && !it.effects.iter().any(is_dim))
        });
        if let Some(&statement) = by_rom.first() {
            return Some(format!("the ROM sets it at line {}", self.place(statement)));
        }
        let causes = self.values_of(variable).into_iter().filter_map(|value| {
            let (cause, node) = self.cause(value, variable)?;
            Some((cause, self.program.node_statements[node]))
        });
        let fetch = self.analysis.first_fetches.get(&variable).map(|&it| (Cause::Unset, it));
        let (cause, statement) = causes.chain(fetch).min()?;
        let line = self.place(statement);
        Some(match cause {
            Cause::Fraction(what) => format!("line {line} gives it {what}"),
            Cause::Unset => format!("line {line} may read it before the program has set it"),
            Cause::Variable(name) => format!("line {line} works it out from `{name}`"),
            Cause::Size => format!("it is whole, but nothing keeps it within 65535 at line {line}"),
        })
    }

    fn values_of(&self, variable: VariableId) -> Vec<NodeId> {
        let assignments = self.program.steps.iter().flat_map(|step| {
            let actions = step.actions.iter().filter_map(|action| match *action {
                Action::Assign { target, value } => Some((target, value)),
                _ => None,
            });
            actions.chain(match step.exit {
                Exit::Next { counter, sum, .. } => Some((counter, sum)),
                _ => None,
            })
        });
        let is_it = |target: NodeId| matches!(self.program[target], Node::Variable(it) | Node::Element { array: it, .. } if it == variable);
        assignments.filter(|&(target, _)| is_it(target)).map(|(_, value)| value).collect()
    }

    /// Why a node is not a small integer, and the part of it that is to blame.
    fn cause(&self, node: NodeId, subject: VariableId) -> Option<(Cause, NodeId)> {
        let range = self.analysis.note(node)?.range;
        let fraction = |what| Some((Cause::Fraction(what), node));
        match self.program[node] {
            _ if range.is_small() => None,
            Node::Variable(other) | Node::Element { array: other, .. } => {
                let variable = &self.program.variables[other];
                match variable.kind {
                    _ if other == subject => {
                        Some((Cause::Size, node)).filter(|_| range == Range::Whole)
                    }
                    Kind::Hidden => {
                        self.values_of(other).into_iter().find_map(|it| self.cause(it, subject))
                    }
                    _ => Some((Cause::Variable(variable.name.clone()), node)),
                }
            }
            Node::Number(_) if range == Range::Whole => fraction("a large or floating constant"),
            Node::Number(_) => fraction("a fraction"),
            Node::Arithmetic(Arithmetic::Divide, ..) => fraction("a quotient, with no INT"),
            Node::Arithmetic(Arithmetic::Power, ..) => fraction("a power"),
            Node::Maths(..) => fraction("a function such as SIN or SQR"),
            Node::Random => fraction("RND"),
            Node::Value(..) | Node::Rom(..) => fraction("whatever the ROM works out"),
            Node::Read(_) => fraction("DATA, not all of which is integers"),
            Node::Call { .. } => fraction("the value of an FN"),
            Node::Floor(operand) if self.analysis.range(operand) == Range::Any => {
                Some((Cause::Size, node))
            }
            ref other => {
                let parts = other.operands().into_iter().filter_map(|it| self.cause(it, subject));
                parts.min().or((range == Range::Whole).then_some((Cause::Size, node)))
            }
        }
    }
}

/// The first is the most useful to hear of.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Fraction(&'static str),
    Unset,
    Variable(String),
    Size,
}
