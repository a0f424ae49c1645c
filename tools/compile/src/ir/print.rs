//! The program as text, so that each pass can be tested by reading.

#![cfg(test)]

use super::{Action, Arithmetic, Exit, Idiom, Node, NodeId, Program, StepId};

impl Program {
    /// A line for each step that it `keeps`, with a `label` after each node.
    pub fn print(
        &self,
        keeps: impl Fn(StepId) -> bool,
        label: &dyn Fn(NodeId) -> String,
    ) -> String {
        let steps = self.steps.iter().enumerate().filter(|&(id, _)| keeps(id));
        let lines =
            steps.filter(|(_, step)| !matches!(step.exit, Exit::Finish)).map(|(id, step)| {
                let actions = step.actions.iter().map(|action| self.action(action, label));
                let parts: Vec<_> = actions.chain(self.exit(id, label)).collect();
                format!("{} {}\n", self.name_of(id), parts.join("; "))
            });
        lines.collect()
    }

    fn name_of(&self, step: StepId) -> String {
        match (&self.steps[step].exit, self.steps[step].place) {
            (Exit::Finish, _) | (_, None) => "end".into(),
            (_, Some(place)) => place.to_string(),
        }
    }

    fn action(&self, action: &Action, label: &dyn Fn(NodeId) -> String) -> String {
        let call = |name, operands: &[NodeId]| self.call(name, operands, label);
        match *action {
            Action::Assign { target, value } | Action::AssignText { target, value } => {
                format!("{} = {}", self.bare(target, label), self.node(value, label))
            }
            Action::Call { routine, ref operands } => {
                call(routine, &operands.iter().map(|it| it.node()).collect::<Vec<_>>())
            }
            Action::Calculate { routine, ref operands } => call(routine, operands),
            Action::Print(value) => call("print", &[value]),
            Action::Poke { address, value } => call("poke", &[address, value]),
            Action::Out { port, value } => call("out", &[port, value]),
            Action::Clear { ramtop } => call("clear", &[ramtop]),
            Action::Restore { line } => call("restore", &[line]),
            Action::Arm { line } => call("arm", &[line]),
            Action::Disarm => "disarm".into(),
            Action::Expose => "expose".into(),
            Action::Pace(period) => format!("pace {period}"),
            Action::Dawdle(_) => "dawdle".into(),
            Action::Rom(_) => "rom".into(),
        }
    }

    fn exit(&self, step: StepId, label: &dyn Fn(NodeId) -> String) -> Option<String> {
        let name = |step| self.name_of(step);
        Some(match self.steps[step].exit {
            Exit::Onward(_) | Exit::Finish | Exit::Gone => return None,
            Exit::GoTo { line } => self.call("go to", &[line], label),
            Exit::GoSub { line, .. } => self.call("go sub", &[line], label),
            Exit::If { condition, otherwise, .. } => {
                format!("unless {} to {}", self.node(condition, label), name(otherwise))
            }
            Exit::For { skip, .. } => format!("for, or to {}", skip.map_or("error".into(), name)),
            Exit::Next { sum, .. } => format!("next {}", self.node(sum, label)),
            Exit::Return => "return".into(),
            Exit::Retry { .. } => "retry".into(),
            Exit::Stop => "stop".into(),
        })
    }

    fn call(&self, name: &str, operands: &[NodeId], label: &dyn Fn(NodeId) -> String) -> String {
        let operands: Vec<_> = operands.iter().map(|&it| self.node(it, label)).collect();
        if operands.is_empty() { name.into() } else { format!("{name}({})", operands.join(", ")) }
    }

    fn node(&self, node: NodeId, label: &dyn Fn(NodeId) -> String) -> String {
        self.bare(node, label) + &label(node)
    }

    fn bare(&self, node: NodeId, label: &dyn Fn(NodeId) -> String) -> String {
        let name = match self[node] {
            Node::Number(number) => number.to_string(),
            Node::Text(ref codes) => format!("{:?}", String::from_utf8_lossy(codes)),
            Node::Variable(variable)
            | Node::Element { array: variable, .. }
            | Node::String { variable, .. } => self.variables[variable].name.clone(),
            Node::Arithmetic(operation, left, right) => {
                let sign = match operation {
                    Arithmetic::Add => '+',
                    Arithmetic::Subtract => '-',
                    Arithmetic::Multiply => '*',
                    Arithmetic::Divide => '/',
                    Arithmetic::Power => '^',
                };
                return format!("({} {sign} {})", self.node(left, label), self.node(right, label));
            }
            Node::Idiom { idiom, .. } => {
                return match idiom {
                    Idiom::Quotient(a, b) => self.call("quotient", &[a, b], label),
                    Idiom::Modulo(a, b) => self.call("modulo", &[a, b], label),
                    Idiom::Divides { dividend, divisor, is_negated, .. } => {
                        let name = if is_negated { "leaves remainder" } else { "divides" };
                        self.call(name, &[dividend, divisor], label)
                    }
                    Idiom::Dice { count, first } => self.call(
                        "dice",
                        &[count].into_iter().chain(first).collect::<Vec<_>>(),
                        label,
                    ),
                };
            }
            Node::Compare(relation, ..) | Node::CompareTexts(relation, ..) => {
                format!("{relation:?}").to_lowercase()
            }
            Node::Maths(routine, _) | Node::Query { routine, .. } => routine.into(),
            Node::Call { function, .. } => self.functions[function].label.clone(),
            ref other => word_for(other).into(),
        };
        self.call(&name, &self[node].operands(), label)
    }
}

fn word_for(node: &Node) -> &'static str {
    match node {
        Node::Negate(_) => "negate",
        Node::Abs(_) => "abs",
        Node::Sign(_) => "sign",
        Node::Floor(_) => "floor",
        Node::Not(_) => "not",
        Node::And(..) | Node::TextIf(..) => "and",
        Node::Or(..) => "or",
        Node::Random => "random",
        Node::Peek(_) => "peek",
        Node::In(_) => "in",
        Node::Usr(_) | Node::Graphic(_) => "usr",
        Node::Length(_) => "length",
        Node::Code(_) => "code",
        Node::Value(..) => "value",
        Node::Read(_) => "read",
        Node::Character { .. } => "character",
        Node::Slice { .. } => "slice",
        Node::Join(..) => "join",
        Node::Chr(_) => "chr",
        Node::Str { .. } => "str",
        _ => "rom",
    }
}
