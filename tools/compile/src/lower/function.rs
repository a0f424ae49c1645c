//! The ROM's functions, and the program's own.

use super::{Lowered, Lowering, Obstacle, Scope};
use crate::ir::{Function, Kind, Node, NodeId, Operand};
use crate::number::Number;
use crate::problem::Problem;
use zxforge_basic::syntax::{
    Expression, Item, Keyword, Name, Statement, StatementKind, TokenKind, Tree, Type,
};

/// The same on every machine.
const PRINT_TOKEN: u8 = 0xF5;
/// Every pass recurses into a function's body, so a longer chain of calls is left to the ROM.
const MOST_NESTED_CALLS: usize = 4;

impl Lowering<'_> {
    pub(super) fn built_in(&mut self, keyword: Keyword, arguments: &[Expression]) -> Lowered {
        let query = |routine, most| Node::Query { routine, operands: Vec::new(), most };
        let node = match (keyword, arguments) {
            (Keyword::Pi, []) => Node::Number(Number::PI),
            (Keyword::Rnd, []) => Node::Random,
            (Keyword::Inkey, []) => query("read_key", None),
            (Keyword::Free, []) => {
                self.remark(Problem::OtherFigure("FREE"));
                query("free_memory", Some(u16::MAX))
            }
            (_, &[only]) => return self.unary(keyword, only),
            (_, &[first, second]) => {
                let (routine, most) = match keyword {
                    Keyword::Attr => ("attribute_at", Some(255)),
                    Keyword::Point => ("point_at", Some(1)),
                    Keyword::Stick => ("read_stick", Some(255)),
                    Keyword::ScreenText if self.is_stray_harmful() => return Err(Obstacle::Stray),
                    Keyword::ScreenText => ("character_at", None),
                    _ => return Err(Obstacle::Unusual),
                };
                let operands = self.stacked([first, second], Self::expression)?;
                let operand =
                    if keyword == Keyword::Stick { Operand::Signed } else { Operand::Checked };
                Node::Query { routine, operands: operands.map(operand).into(), most }
            }
            _ => return Err(Obstacle::Unusual),
        };
        Ok(self.node(node))
    }

    fn unary(&mut self, keyword: Keyword, argument: Expression) -> Lowered {
        let operand = self.expression(argument)?;
        // In a function, these can see its parameters only if the ROM has made the call.
        let is_in_function = self.scope.parameters.is_some();
        let node = match keyword {
            Keyword::Abs => Node::Abs(operand),
            Keyword::Sgn => Node::Sign(operand),
            Keyword::Int => Node::Floor(operand),
            Keyword::Not => Node::Not(operand),
            Keyword::Sin => Node::Maths("number_sin", operand),
            Keyword::Cos => Node::Maths("number_cos", operand),
            Keyword::Tan => Node::Maths("number_tan", operand),
            Keyword::Asn => Node::Maths("number_asn", operand),
            Keyword::Acs => Node::Maths("number_acs", operand),
            Keyword::Atn => Node::Maths("number_atn", operand),
            Keyword::Ln => Node::Maths("number_ln", operand),
            Keyword::Exp => Node::Maths("number_exp", operand),
            Keyword::Sqr => Node::Maths("number_sqr", operand),
            Keyword::Peek => self.peek(operand)?,
            Keyword::In => Node::In(operand),
            Keyword::Len => Node::Length(operand),
            Keyword::Code => Node::Code(operand),
            Keyword::Chr => Node::Chr(operand),
            Keyword::Str => self.number_as_text(operand)?,
            Keyword::Usr if argument.gives() == Type::Text => Node::Graphic(operand),
            Keyword::Usr if !is_in_function && !self.setting.is_exposed => Node::Usr(operand),
            Keyword::Val => match self.constant_value(operand) {
                Some(node) => return Ok(node),
                None if !is_in_function => Node::Value(Type::Number, operand),
                None => return Err(Obstacle::Unusual),
            },
            Keyword::ValText if !is_in_function => Node::Value(Type::Text, operand),
            _ => return Err(Obstacle::Unusual),
        };
        Ok(self.simplified(node))
    }

    /// A function may be called with anything on the stack.
    fn is_stray_harmful(&self) -> bool {
        let may_be_stacked = self.scope.stacked > 0 || self.scope.parameters.is_some();
        self.target.facts.leaves_strays && may_be_stacked
    }

    fn number_as_text(&mut self, number: NodeId) -> Lowered<Node> {
        let statement = self.scope.statement;
        let mut is_strict = false;
        if self.is_stray_harmful() {
            if !self.setting.distrusted.contains(&statement) {
                self.program.hazards.push(number);
            } else if self.statements[statement].command() == Some(Keyword::For) {
                self.remark(Problem::StrictText);
                is_strict = true;
            } else {
                return Err(Obstacle::Stray);
            }
        }
        Ok(Node::Str { number, is_strict })
    }

    /// PROG and NXTLIN are how programs find their own REMs, which stay where they were.
    fn peek(&mut self, address: NodeId) -> Lowered<Node> {
        let Node::Number(number) = self.program[address] else { return Ok(Node::Peek(address)) };
        let line = self.statements[self.scope.statement].line();
        let facts = self.target.facts;
        let pointers = [(facts.prog, 0, "PROG"), (Some(facts.nxtlin), line.index() + 1, "NXTLIN")];
        for (pointer, line, name) in pointers {
            let offset = pointer.zip(number.as_whole()).map(|(at, read)| read - i32::from(at));
            let Some(offset @ (0 | 1)) = offset else { continue };
            let is_remark = |it: Statement| it.command() == Some(Keyword::Rem);
            let line = self.tree.lines().nth(line).filter(|it| it.statements().all(is_remark));
            let line = line.filter(|_| name == "PROG" || self.scope.parameters.is_none());
            let line = line.ok_or(Obstacle::Refused(Problem::ReadsItself(name)))?;
            self.program.found_remarks.push((self.scope.statement, line.range().end));
            let bytes = (usize::from(self.target.origin) + line.range().start).to_le_bytes();
            return Ok(Node::Number(Number::small(bytes[offset as usize].into())));
        }
        Ok(Node::Peek(address))
    }

    /// What VAL makes of a constant, as if that had been written in its place.
    fn constant_value(&mut self, text: NodeId) -> Option<NodeId> {
        let Node::Text(codes) = &self.program[text] else { return None };
        let length = u16::try_from(codes.len() + 2).ok()?.to_le_bytes();
        let end = [self.target.facts.end_of_line];
        let bytes = [&[0, 1][..], &length, &[PRINT_TOKEN], codes, &end].concat();
        let tree = Tree::from_bytes(self.target.computer, &bytes);
        let [statement] = tree.statements().collect::<Vec<_>>()[..] else { return None };
        let StatementKind::Print { items, .. } = statement.kind() else { return None };
        let [Item::Value(value)] = items[..] else { return None };
        let has_hidden =
            statement.tokens().any(|it| matches!(it.kind(), TokenKind::Number { hidden: Some(_) }));
        if has_hidden || value.gives() != Type::Number || codes.contains(&end[0]) {
            return None;
        }
        let (outer, stacked) = (self.scope.quoted.replace(bytes), self.scope.stacked);
        let node = self.bounded(value);
        (self.scope.quoted, self.scope.stacked) = (outer, stacked);
        node.ok()
    }

    pub(super) fn call(&mut self, name: Name, arguments: &[Expression]) -> Lowered<Node> {
        let function = self.function(&name.key()).ok_or(Obstacle::Unusual)?;
        let parameters = self.program.functions[function].parameters.iter();
        let wanted = parameters.map(|&it| match self.program.variables[it].kind {
            Kind::TextParameter => Type::Text,
            _ => Type::Number,
        });
        if !wanted.eq(arguments.iter().map(|it| it.gives())) {
            return Err(Obstacle::Unusual);
        }
        let arguments: Vec<_> =
            arguments.iter().map(|&it| self.expression(it)).collect::<Lowered<_>>()?;
        // VAL may call this function too, and so change the arguments before it.
        let has_val = |&it: &NodeId| self.program.any_part(it, &|it| matches!(it, Node::Value(..)));
        if arguments.iter().skip(1).any(has_val) {
            return Err(Obstacle::Unusual);
        }
        Ok(Node::Call { function, arguments })
    }

    /// The function that has a name, unless it is left to the ROM, as one that calls itself is.
    fn function(&mut self, key: &str) -> Option<usize> {
        if let Some(&known) = self.functions.get(key) {
            return known;
        }
        if self.nested_calls == MOST_NESTED_CALLS {
            return None;
        }
        self.functions.insert(key.into(), None);
        let definition = self.statements.iter().copied().find(|it| {
            let name = it.names().next();
            it.command() == Some(Keyword::DefFn) && name.is_none_or(|name| name.key() == key)
        })?;
        let StatementKind::DefFn { parameters, body, .. } = definition.kind() else { return None };
        let label = format!("fn_{}", key.replace('$', "_text"));
        let parameters: Vec<_> = (parameters.iter().enumerate())
            .map(|(index, name)| {
                let is_text = name.holds() == Type::Text;
                let kind = if is_text { Kind::TextParameter } else { Kind::Hidden };
                (name.key(), self.add_variable(name.key(), format!("{label}_{}", index + 1), kind))
            })
            .collect();
        let scope = Scope {
            statement: definition.index(),
            parameters: Some(parameters.clone()),
            ..Scope::default()
        };
        let outer = std::mem::replace(&mut self.scope, scope);
        self.nested_calls += 1;
        let body = self.bounded(body);
        self.nested_calls -= 1;
        self.scope = outer;
        let parameters = parameters.into_iter().map(|(_, variable)| variable).collect();
        let body = body.ok()?;
        let is_under = |&depth: &usize| {
            let is_too_deep = |node: &Node| match *node {
                Node::Call { function, .. } => self.call_depths[function] >= depth,
                _ => false,
            };
            !self.program.any_part(body, &is_too_deep)
        };
        self.call_depths.push((1..=MOST_NESTED_CALLS).find(is_under)?);
        self.program.functions.push(Function { label, parameters, body });
        let function = Some(self.program.functions.len() - 1);
        self.functions.insert(key.into(), function);
        function
    }
}
