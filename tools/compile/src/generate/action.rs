//! What a statement does, but for assigning and jumping.

use super::Generator;
use crate::ir::{Action, Effect, Kind, Node, NodeId, Operand, RomStatement};
use zxforge_basic::syntax::Type;

/// In T-states, so that the count of its turns is a word.
const LONGEST_DAWDLE: u32 = 1_500_000;

impl Generator<'_> {
    pub(super) fn action(&mut self, action: &Action, is_last: bool) {
        match *action {
            Action::Assign { target, value } => self.assign(target, value),
            Action::AssignText { target, value } => self.assign_text(target, value),
            Action::Call { routine, ref operands } => {
                for it in operands {
                    self.prepare_for(it.node());
                }
                self.call_with(routine, operands);
                self.block.has_printed |=
                    !matches!(routine, "print_begin" | "test_break" | "set_seed");
                self.block.may_have_colours |= !matches!(routine, "print_begin" | "print_at");
            }
            Action::Calculate { routine, ref operands } => {
                self.with_stored(operands, |generator, labels| {
                    for label in labels {
                        emit!(generator, "ld hl,{label}", "call stack_operand");
                    }
                });
                emit!(self, "call {routine}");
            }
            Action::Print(value) => self.print(value),
            Action::Poke { address, value } => self.poke(address, value),
            Action::Out { port, value } => {
                self.address_and_byte(port, value);
                emit!(self, "ld b,h", "ld c,l", "out (c),a");
            }
            Action::Clear { ramtop } => {
                self.unsigned(ramtop);
                emit!(self, "call clear_variables");
            }
            Action::Restore { line } => self.restore(line),
            Action::Arm { line } => {
                self.unsigned(line);
                self.block.safe_call("arm_handler");
            }
            Action::Disarm => emit!(self, "call disarm_handler"),
            Action::Expose => self.expose(),
            Action::Pace(period) => {
                let step = self.block.step.unwrap_or_default();
                let due = self.scratch(format!("{}_due", self.labels[step]), 2);
                emit!(self, "ld bc,{period}", "ld hl,{due}", "call keep_pace");
            }
            Action::Dawdle(t_states) => {
                let t_states = t_states.min(LONGEST_DAWDLE);
                emit!(self, "ld hl,{t_states}/DAWDLE_TURN", "call dawdle");
            }
            Action::Rom(ref statement) => self.rom_statement(statement, is_last),
        }
    }

    /// The one routine that does all of a PLOT, and its operands, if there is one.
    pub(super) fn whole_plot<'a>(
        &self,
        actions: &'a [Action],
    ) -> Option<(&'static str, &'a [Operand])> {
        let [
            Action::Call { routine: "graphics_begin", .. },
            colours @ ..,
            Action::Call { routine: "plot", operands },
        ] = actions
        else {
            return None;
        };
        let routine = match colours {
            [] => "plot_plainly",
            [Action::Call { routine: "graphic_over", operands }]
                if self.known(operands[0].node()) == Some(1) =>
            {
                "plot_over"
            }
            _ => return None,
        };
        let is_quiet = operands.iter().all(|it| self.is_quiet(it.node()));
        (self.block.is_hot && is_quiet).then_some((routine, operands))
    }

    fn print(&mut self, value: NodeId) {
        self.prepare_for(value);
        self.print_value(value);
        (self.block.has_printed, self.block.may_have_colours) = (true, true);
    }

    fn print_value(&mut self, value: NodeId) {
        if !self.program.is_text(value) {
            self.digits(value);
            return emit!(self, "call print_plain");
        }
        match &self.program[value] {
            Node::Text(codes) if codes.is_empty() => {}
            _ if self.is_character(value) => {
                self.character(value);
                emit!(self, "call print_char");
            }
            Node::Text(codes) if self.block.is_hot && self.target.is_row_of_font(codes) => {
                self.text(value);
                emit!(self, "call print_plain");
            }
            Node::Text(codes) if codes.len() <= 255 => self.call_with_text("print_inline", codes),
            _ => {
                self.text(value);
                emit!(self, "call print_text");
            }
        }
    }

    /// Printing can move a ZX81's variables.
    fn prepare_for(&mut self, node: NodeId) {
        let uses_descriptor = |it: &Node| {
            matches!(it, Node::Element { .. } | Node::String { .. } | Node::Call { .. })
        };
        if self.program.any_part(node, &uses_descriptor) {
            self.follow_variables();
        }
    }

    pub(super) fn follow_variables(&mut self) {
        if std::mem::take(&mut self.block.has_printed)
            && self.target.is_zx81()
            && self.has_descriptors()
        {
            emit!(self, "call follow_variables");
        }
    }

    /// An address in HL and a byte in A. The ROM works both out before it checks either.
    fn address_and_byte(&mut self, address: NodeId, value: NodeId) {
        let byte = |generator: &mut Self| {
            if generator.range(value).is_inside(-255, 255) {
                generator.byte(value);
            } else {
                generator.signed(value);
                emit!(generator, "call byte_to_write");
            }
        };
        let is_byte = self.range(value).is_inside(-255, 255);
        if let Some(simple) = self.simple(address).filter(|_| self.range(address).is_unsigned()) {
            byte(self);
            emit!(self, "ld hl,{simple}");
        } else if is_byte && self.simple(value).is_some() {
            self.unsigned(address);
            byte(self);
        } else if self.range(address).is_unsigned() || self.is_quiet(value) {
            self.unsigned(address);
            emit!(self, "push hl");
            byte(self);
            emit!(self, "pop hl");
        } else {
            self.with_stored(&[address], |generator, labels| {
                byte(generator);
                emit!(generator, "push af");
                generator.load(&labels[0]);
                emit!(generator, "call number_to_word", "pop af");
            });
        }
    }

    fn poke(&mut self, address: NodeId, value: NodeId) {
        self.address_and_byte(address, value);
        self.block.spoils_place |= self.may_be_place(address);
        if self.design.memory.is_safe_to_poke(self.range(address), self.target) {
            emit!(self, "ld (hl),a");
        } else {
            self.wants.checks_pokes = true;
            emit!(self, "call poke_anywhere");
        }
    }

    /// In A.
    pub(super) fn peek(&mut self, address: NodeId) {
        self.block.needs_place |= self.may_be_place(address);
        let is_safe = self.design.memory.is_safe(self.range(address));
        match self.known(address) {
            Some(address @ 0..) if is_safe => emit!(self, "ld a,({address})"),
            _ => {
                self.guarded(address);
                emit!(self, "ld a,(hl)");
            }
        }
    }

    fn may_be_place(&self, address: NodeId) -> bool {
        let place = &self.target.facts.place;
        self.range(address).meets(place.start.into(), i32::from(place.end) - 1)
    }

    fn guarded(&mut self, address: NodeId) {
        self.unsigned(address);
        if !self.design.memory.is_safe(self.range(address)) {
            emit!(self, "call guard_address");
        }
    }

    pub(super) fn call_machine_code(&mut self, address: NodeId) {
        self.guarded(address);
        emit!(self, "call call_machine_code");
        if self.has_descriptors() && self.target.is_zx81() {
            emit!(self, "push hl", "call follow_variables", "pop hl");
        }
    }

    fn expose(&mut self) {
        self.block.is_exposed = true;
        if self.has_slots() {
            emit!(self, "call publish_numbers", "ld hl,forget_number", "call for_each_slot");
        }
        if self.has_descriptors() {
            emit!(self, "call trim_texts", "call find_variables");
        }
    }

    pub(super) fn has_slots(&self) -> bool {
        self.program.variables.iter().any(|it| matches!(it.kind, Kind::Number(_)))
    }

    pub(super) fn read(&mut self, wanted: Type) {
        self.block.uses_workspace |= self.callees_use_workspace;
        if wanted == Type::Text {
            emit!(self, "call read_text");
        } else {
            emit!(self, "call read_number");
        }
    }

    fn restore(&mut self, line: NodeId) {
        let known = self.known(line).and_then(|line| u16::try_from(line).ok());
        if self.program.rom_reads_data {
            self.unsigned(line);
            emit!(self, "call restore_rom");
        } else if let Some(line) = known {
            if self.analysis.reads_data {
                let label = self.data_label(line);
                emit!(self, "ld hl,{label}", "ld (next_item),hl");
            }
        } else {
            self.unsigned(line);
            if self.analysis.reads_data {
                self.wants.restores_any_line = true;
                let count = self.data_lines().len();
                emit!(self, "ld de,line_data_table", "ld bc,{count}");
                self.block.safe_call("search_lines");
                emit!(self, "ld (next_item),hl");
            }
        }
    }

    pub(super) fn rom_expression(&mut self, routine: &str, tokens: &[u8]) {
        self.block.uses_workspace = true;
        self.call_with_tokens(routine, |generator| generator.bytes(tokens));
        if std::mem::take(&mut self.block.is_exposed) && self.has_descriptors() {
            emit!(self, "push af", "push bc", "push de", "call find_variables");
            emit!(self, "pop de", "pop bc", "pop af");
        }
    }

    fn rom_statement(&mut self, statement: &RomStatement, is_last: bool) {
        match &statement.reads {
            None if self.has_slots() => emit!(self, "call publish_numbers"),
            None => {}
            Some(numbers) => self.call_for_each("publish_number", numbers.iter().copied()),
        }
        let changed = statement.effects.iter().filter_map(|effect| match *effect {
            Effect::Defines(it) | Effect::Changes(it) | Effect::Spoils(it) => Some(it),
            _ => None,
        });
        let program = self.program;
        let is_slot = |&it: &usize| matches!(program.variables[it].kind, Kind::Number(_));
        self.call_for_each("forget_number", changed.filter(is_slot));
        self.block.spoils_place = true;
        let (tokens, colon) = (&statement.tokens, b":");
        if self.target.is_zx81() {
            self.call_with_tokens("interpret", |generator| generator.bytes(tokens));
        } else if is_last {
            self.call_with_tokens("interpret_last", |it| it.bytes(&[colon, &tokens[..]].concat()));
        } else if statement.needs_interpreter {
            self.call_with_tokens("interpret", |generator| {
                generator.bytes(&[colon, &tokens[..], colon].concat());
                emit!(generator, "db $EC,$C0,\"0\",14,0,0 ; GO TO USR", "dw resume", "db 0");
            });
        } else {
            self.call_with_tokens("rom_statement", |generator| generator.bytes(tokens));
        }
    }

    fn call_for_each(&mut self, routine: &str, slots: impl Iterator<Item = usize>) {
        for slot in slots.collect::<std::collections::BTreeSet<_>>() {
            let label = self.label_of(slot).to_owned();
            emit!(self, "ld hl,{label}", "call {routine}");
        }
    }

    fn call_with_tokens(&mut self, routine: &str, tokens: impl FnOnce(&mut Self)) {
        let after = self.block.new_label("after");
        emit!(self, "call {routine}", "dw {after}");
        tokens(self);
        emit!(self, "db END_OF_LINE");
        self.block.label(&after);
    }
}
