//! The range of an expression.

use super::{Analyser, Note, Range, State};
use crate::ir::{Arithmetic, Form, Idiom, Kind, Node, NodeId, Operand, VariableId};
use zxforge_basic::syntax::Type;

/// No array has more bytes.
const LARGEST_ARRAY: i32 = 0xC000;
/// The library refuses a longer simple string, which the interpreter has no room to make.
const LONGEST_STRING: i32 = 30000;
const ANY_TEXT: Range = Range::Small(0, LARGEST_ARRAY);

impl Analyser<'_> {
    /// Notes what a node gives, and leaves in `state` what its not failing has shown.
    pub(super) fn evaluate(&mut self, node: NodeId, state: &mut State) -> Range {
        let is_unsure = match self.program[node] {
            Node::Variable(variable)
            | Node::Element { array: variable, .. }
            | Node::String { variable, .. } => self.fetch(variable, node, state),
            _ => false,
        };
        let range = if self.program.is_text(node) {
            self.length(node, state)
        } else {
            self.number(node, state)
        };
        let range = if range == Range::Empty { Range::Any } else { range };
        self.found.notes[node] = Some(Note { range, is_unsure });
        range
    }

    /// Says whether a variable has to be looked for. If so, it may turn out to be anything.
    pub(super) fn fetch(&mut self, variable: VariableId, node: NodeId, state: &mut State) -> bool {
        let is_unsure = state[variable].is_unsure && self.program.variables[variable].is_named();
        if is_unsure {
            let statement = self.program.node_statements[node];
            let first = self.found.first_fetches.entry(variable).or_insert(statement);
            *first = statement.min(*first);
            state.learn(variable, Range::Any);
            for &extent in self.program.variables[variable].extents() {
                state.learn(extent, self.any_extent(variable));
            }
        }
        is_unsure
    }

    pub(super) fn any_extent(&self, array: VariableId) -> Range {
        match self.program.variables[array].kind {
            Kind::Numbers { .. } => Range::Small(1, LARGEST_ARRAY / 5),
            _ => Range::Small(1, LARGEST_ARRAY),
        }
    }

    fn number(&mut self, node: NodeId, state: &mut State) -> Range {
        let program = self.program;
        match program[node] {
            Node::Element { array, ref subscripts } => {
                self.subscripts(node, array, subscripts, state);
                return state[array].range;
            }
            Node::Call { function, ref arguments } => return self.call(function, arguments, state),
            Node::Query { ref operands, most, .. } => {
                self.operands(operands, state);
                return Range::Small(0, most.unwrap_or(1).into());
            }
            _ => {}
        }
        let operands: Vec<_> =
            program[node].operands().into_iter().map(|it| self.evaluate(it, state)).collect();
        match (&program[node], &operands[..]) {
            (&Node::Number(number), _) => Range::of(number),
            (&Node::Variable(variable), _) => state[variable].range,
            (Node::Negate(_), &[only]) => Range::just(0).minus(only),
            (Node::Abs(_), &[Range::Small(low, high)]) => {
                Range::Small(0.clamp(low, high).abs(), low.abs().max(high.abs()))
            }
            (Node::Floor(_), [Range::Any]) => Range::Whole,
            (Node::Abs(_) | Node::Floor(_) | Node::Length(_), &[only]) => only,
            (Node::Sign(_), _) => Range::Small(-1, 1),
            (Node::Not(_) | Node::Compare(..) | Node::CompareTexts(..), _) => Range::TRUTH,
            (Node::And(..), &[left, _]) => left.join(Range::just(0)),
            (Node::Or(..), &[left, _]) => left.join(Range::just(1)),
            (Node::Arithmetic(Arithmetic::Add, ..), &[left, right]) => left.plus(right),
            (Node::Arithmetic(Arithmetic::Subtract, ..), &[left, right]) => left.minus(right),
            (Node::Arithmetic(Arithmetic::Multiply, ..), &[left, right]) => {
                left.combined(right, |a, b| a * b)
            }
            (&Node::Idiom { idiom, .. }, &[plain]) => self.idiom(idiom).unwrap_or(plain),
            (Node::Peek(_) | Node::In(_) | Node::Code(_), _) => Range::BYTE,
            (Node::Usr(_) | Node::Graphic(_), _) => Range::WORD,
            (Node::Read(_), _) => self.read(state),
            _ => Range::Any,
        }
    }

    fn idiom(&self, idiom: Idiom) -> Option<Range> {
        let range = |node| self.found.range(node);
        match idiom {
            Idiom::Quotient(dividend, divisor) => {
                let (dividend, divisor) = (range(dividend), range(divisor));
                let (_, most) = divisor.bounds().filter(|_| divisor.is_unsigned())?;
                let divisor = divisor.join(Range::just(most.max(1))).within(1, i32::MAX);
                Some(dividend.combined(divisor, i64::div_euclid)).filter(|it| it.is_small())
            }
            Idiom::Modulo(dividend, divisor) => {
                let (_, most) = range(divisor).bounds()?;
                let is_exact = range(dividend).divides_as_word(range(divisor));
                is_exact.then_some(Range::Small(0, most.max(1) - 1))
            }
            Idiom::Divides { .. } => None,
            Idiom::Dice { count, first } => {
                let (_, most) = range(count).bounds().filter(|_| range(count).is_unsigned())?;
                let thrown = Range::Small(0, most.max(1) - 1);
                Some(first.map_or(thrown, |it| thrown.plus(range(it)))).filter(|it| it.is_small())
            }
        }
    }

    fn length(&mut self, node: NodeId, state: &mut State) -> Range {
        let program = self.program;
        let up_to = |range: Range| range.join(Range::just(0));
        match program[node] {
            Node::Text(ref codes) => return Range::just(codes.len() as i32),
            Node::String { variable, ref rows } => {
                self.subscripts(node, variable, rows, state);
                let last = program.variables[variable].extents().last();
                let last = last.map_or(Range::Empty, |&extent| state[extent].range);
                return match program.variables[variable].kind {
                    Kind::Text { form: Form::Simple, .. } => Range::Small(0, LONGEST_STRING),
                    Kind::Text { form: Form::Array, .. } => last,
                    Kind::Text { .. } => last.join(Range::Small(0, LONGEST_STRING)),
                    _ => state[variable].range,
                };
            }
            Node::Call { function, ref arguments } => return self.call(function, arguments, state),
            Node::Query { ref operands, .. } => {
                self.operands(operands, state);
                return Range::Small(0, 1);
            }
            _ => {}
        }
        let operands: Vec<_> =
            program[node].operands().into_iter().map(|it| self.evaluate(it, state)).collect();
        match program[node] {
            Node::Character { index, .. } => {
                self.checked(index, up_to(operands[0]).within(1, i32::MAX), state);
                Range::just(1)
            }
            Node::Chr(code) => {
                self.checked(code, Range::BYTE, state);
                Range::just(1)
            }
            Node::Slice { .. } | Node::TextIf(..) => up_to(operands[0]),
            Node::Join(..) => Range::Small(0, LONGEST_STRING),
            Node::Str { .. } => Range::BYTE,
            Node::Read(Type::Text) => {
                self.read(state);
                ANY_TEXT
            }
            _ => ANY_TEXT,
        }
    }

    fn subscripts(
        &mut self,
        node: NodeId,
        array: VariableId,
        indices: &[NodeId],
        state: &mut State,
    ) {
        let extents = self.program.variables[array].extents();
        let extents: Vec<_> = extents.iter().map(|&extent| state[extent].range).collect();
        for (&index, extent) in indices.iter().zip(&extents) {
            self.evaluate(index, state);
            self.checked(index, extent.join(Range::just(1)), state);
        }
        self.found.extents.insert(node, extents);
    }

    pub(super) fn operands(&mut self, operands: &[Operand], state: &mut State) {
        for operand in operands {
            self.evaluate(operand.node(), state);
        }
        for operand in operands {
            match *operand {
                Operand::Unsigned(node) => self.checked(node, Range::WORD, state),
                Operand::Checked(node) => self.checked(node, Range::Small(-255, 255), state),
                Operand::Signed(_) => {}
            }
        }
    }

    /// A function has one body, which must be right for all its callers.
    fn call(&mut self, function: usize, arguments: &[NodeId], state: &mut State) -> Range {
        let definition = &self.program.functions[function];
        let ranges: Vec<_> = arguments.iter().map(|&it| self.evaluate(it, state)).collect();
        let mut inside = state.clone();
        for (&parameter, range) in definition.parameters.iter().zip(ranges) {
            self.give(parameter, range, &mut inside);
        }
        if State::merge(&mut self.functions[function].state, &inside, false) {
            inside.clone_from(self.functions[function].state.as_ref().unwrap_or(state));
            self.functions[function].gives = Some(self.evaluate(definition.body, &mut inside));
        }
        self.functions[function].gives.unwrap_or(Range::Any)
    }

    /// Any READ may get any item.
    fn read(&mut self, state: &State) -> Range {
        let program = self.program;
        self.found.reads_data = true;
        let is_constant =
            |&(_, item): &(u16, NodeId)| matches!(program[item], Node::Number(_) | Node::Text(_));
        let is_news = State::merge(&mut self.data.state, state, false);
        if self.data.gives.is_none() || is_news && !program.data.iter().all(is_constant) {
            let mut numbers = Range::Empty;
            for &(_, item) in &program.data {
                let mut inside = self.data.state.clone().unwrap_or_else(|| state.clone());
                let range = self.evaluate(item, &mut inside);
                numbers = if program.is_text(item) { numbers } else { numbers.join(range) };
            }
            self.data.gives = Some(numbers);
        }
        self.data.gives.unwrap_or(Range::Any)
    }

    pub(super) fn give(&mut self, variable: VariableId, range: Range, state: &mut State) {
        self.found.assigned[variable] = self.found.assigned[variable].join(range);
        state.set(variable, range);
    }
}
