//! What follows the statements' code: functions, tables, constants and variables.

use super::Generator;
use super::block::Block;
use super::number::constant_label;
use super::text::text_label;
use crate::ir::{Exit, Kind, Node, NodeId, Step};
use crate::number::Number;
use std::collections::BTreeSet;

impl Generator<'_> {
    /// The program's functions, and the items of DATA that have to be worked out.
    pub(super) fn callees(&mut self) -> String {
        let program = self.program;
        let functions = program.functions.iter().map(|it| (it.label.clone(), it.body, true));
        let items = program.data.iter().enumerate().filter(|(_, it)| self.is_formula(it.1));
        let items = items.map(|(index, &(_, item))| (formula_label(index), item, false));
        let mut source = String::new();
        for (label, body, may_give_word) in functions.chain(items).collect::<Vec<_>>() {
            if self.analysis.note(body).is_none() {
                continue;
            }
            self.block = Block::for_function(&label);
            match self.range(body) {
                _ if program.is_text(body) && may_give_word => self.text(body),
                _ if program.is_text(body) => self.lasting_text(body),
                range if range.is_word() && may_give_word => self.word(body),
                _ => self.number(body),
            }
            emit!(self, "ret");
            self.callees_use_workspace |= self.block.uses_workspace;
            source.extend(["\n", &self.block.text(&label)]);
        }
        source
    }

    fn is_formula(&self, item: NodeId) -> bool {
        match &self.program[item] {
            Node::Number(_) => false,
            Node::Text(codes) => codes.len() > 255,
            _ => true,
        }
    }

    pub(super) fn tables(&mut self) -> String {
        self.block = Block::default();
        self.handler_code();
        for (label, (routine, place)) in std::mem::take(&mut self.wants.stubs) {
            self.block.label(&label);
            emit!(self, "call {routine}");
            self.place_data(place).into_iter().for_each(|it| self.block.instruction(it));
        }
        self.line_table();
        self.retry_table();
        self.data_table();
        self.steering_table();
        self.constants();
        self.variables();
        format!("\n{}", self.block.text("tables"))
    }

    fn handler_code(&mut self) {
        if self.program.handler.is_none() {
            return;
        }
        self.block.label("go_to_handler");
        let lines = &self.program.lines;
        let is_handler = |(_, step): &(u16, usize)| self.analysis.handlers.contains(step);
        match lines.iter().position(is_handler).zip(lines.iter().rposition(is_handler)) {
            Some((first, last)) => {
                self.look_up(lines[first].0, last - first + 1);
                emit!(self, "jp (hl)");
            }
            None => emit!(self, "jp cannot_start"),
        }
    }

    fn line_table(&mut self) {
        for index in std::mem::take(&mut self.wants.landings) {
            let (line, step) = self.program.lines[index];
            let label = self.label(step);
            self.block.label(&format!("line_table_{line}"));
            emit!(self, "dw {line},{label}");
        }
    }

    fn retry_table(&mut self) {
        let (program, analysis) = (self.program, self.analysis);
        let retries = |(id, step): (usize, &Step)| {
            matches!(step.exit, Exit::Retry { .. }) && analysis.is_reached(id)
        };
        if !program.steps.iter().enumerate().any(retries) {
            return;
        }
        self.block.label("retries");
        let first = self.label(0);
        emit!(self, "dw 0", "db 0", "dw {first}");
        let mut after_then = Vec::new();
        for &step in &analysis.guarded {
            let Some(place) = program.steps[step].place else { continue };
            self.place_data(place).into_iter().for_each(|it| self.block.instruction(it));
            let mut label = self.label(step);
            // The ROM cannot start just after a THEN, and finds the IF to be nonsense.
            let before = step.checked_sub(1).map(|it| &program.steps[it]);
            if let Some(Step { place: Some(test), exit: Exit::If { .. }, .. }) = before
                && test.line == place.line
            {
                label += "_retried";
                after_then.push((label.clone(), *test));
            }
            emit!(self, "dw {label}");
        }
        emit!(self, "dw $FFFF");
        for (label, place) in after_then {
            self.block.label(&label);
            emit!(self, "call mark_place");
            self.place_data(place).into_iter().for_each(|it| self.block.instruction(it));
            emit!(self, "jp nonsense_in_basic");
        }
    }

    /// The lines that a RESTORE can land at, each with the index of its first item.
    pub(super) fn data_lines(&self) -> Vec<(u16, usize)> {
        let mut lines: Vec<(u16, usize)> = Vec::new();
        for (index, &(line, _)) in self.program.data.iter().enumerate() {
            if lines.last().is_none_or(|&(highest, _)| line > highest) {
                lines.push((line, index));
            }
        }
        lines.push((u16::MAX, self.program.data.len()));
        lines
    }

    pub(super) fn data_label(&self, line: u16) -> String {
        let landing = self.data_lines().into_iter().find(|&(it, _)| it >= line);
        format!("line_data_{}", landing.map_or(u16::MAX, |(line, _)| line))
    }

    fn data_table(&mut self) {
        if !self.analysis.reads_data {
            return;
        }
        let lines = self.data_lines();
        if self.wants.restores_any_line {
            self.block.label("line_data_table");
            for (line, _) in &lines {
                emit!(self, "dw {line},line_data_{line}");
            }
        }
        for pair in lines.windows(2) {
            self.block.label(&format!("line_data_{}", pair[0].0));
            (pair[0].1..pair[1].1).for_each(|index| self.data_item(index));
        }
        self.block.label(&format!("line_data_{}", u16::MAX));
        emit!(self, "db DATA_END");
    }

    fn data_item(&mut self, index: usize) {
        let (item, formula) = (self.program.data[index].1, formula_label(index));
        match self.program[item] {
            Node::Number(number) => match number.as_small() {
                Some(byte @ 0..=255) => emit!(self, "db DATA_BYTE,{byte}"),
                Some(word @ 0..) => emit!(self, "db DATA_WORD", "dw {word}"),
                _ => {
                    emit!(self, "db DATA_NUMBER");
                    self.number_bytes(number);
                }
            },
            Node::Text(ref codes) if !self.is_formula(item) => {
                let length = codes.len();
                emit!(self, "db DATA_TEXT,{length}");
                self.bytes(codes);
            }
            _ if self.program.is_text(item) => emit!(self, "db DATA_TEXT_FORMULA", "dw {formula}"),
            _ => emit!(self, "db DATA_FORMULA", "dw {formula}"),
        }
    }

    fn steering_table(&mut self) {
        if !self.wants.checks_pokes {
            return;
        }
        self.block.label("steering_variables");
        for (addresses, name) in self.target.facts.steering {
            let (low, size) = (addresses.start as u8, addresses.len());
            emit!(self, "db ${low:02X},{size} ; {name}");
        }
        self.block.label("steering_variables_end");
    }

    fn number_bytes(&mut self, number: Number) {
        let bytes = number.0.map(|byte| format!("${byte:02X}")).join(",");
        emit!(self, "db {bytes} ; {number}");
    }

    fn constants(&mut self) {
        for (index, number) in std::mem::take(&mut self.wants.numbers).into_iter().enumerate() {
            self.block.label(&constant_label(index, number));
            self.number_bytes(number);
        }
        for (index, codes) in std::mem::take(&mut self.wants.texts).into_iter().enumerate() {
            self.block.label(&text_label(index));
            self.bytes(&codes);
        }
    }

    fn variables(&mut self) {
        let program = self.program;
        self.block.label("slots");
        for variable in &program.variables {
            if let Kind::Number(name) = &variable.kind {
                let length = name.len();
                self.block.label(&variable.label);
                emit!(self, "db 0,1,0,0,0, {length}");
                self.block.instruction(super::bytes_directive(name, false));
            }
        }
        self.block.label("slots_end");
        self.descriptors();
        self.block.label("loop_starts");
        for kept in &program.loops {
            if self.is_live(kept.state) {
                self.block.label(&self.start_label(kept));
                emit!(self, "dw 0");
            }
        }
        self.block.label("loop_starts_end");
        let parameters: BTreeSet<_> =
            program.functions.iter().flat_map(|it| &it.parameters).collect();
        let hidden = program.variables.iter().enumerate().filter(|&(id, it)| {
            parameters.contains(&id) || matches!(it.kind, Kind::Hidden) && self.is_live(id)
        });
        let hidden: Vec<_> = hidden.map(|(_, it)| (it.label.clone(), 5)).collect();
        for (label, size) in hidden.into_iter().chain(std::mem::take(&mut self.wants.scratch)) {
            self.block.label(&label);
            emit!(self, "ds {size}");
        }
    }

    fn descriptors(&mut self) {
        if !self.has_descriptors() {
            return;
        }
        self.block.label("descriptors");
        for variable in &self.program.variables {
            let (first_byte, words) = match &variable.kind {
                Kind::Numbers { first_byte, extents } => (first_byte, 1 + extents.len()),
                Kind::Text { first_byte, extents, .. } => (first_byte, 2 + extents.len()),
                _ => continue,
            };
            let size = 2 * words;
            emit!(self, "db ${first_byte:02X},{size}");
            self.block.label(&variable.label);
            emit!(self, "ds {size}");
        }
        emit!(self, "db 0");
    }
}

fn formula_label(index: usize) -> String {
    format!("fn_data_{}", index + 1)
}
