//! Hands each statement to the code that carries it out.

use super::Pass;
use super::data::Ending;
use super::label::Label;
use super::measure::Boundary;
use crate::problem::{Problem, Step};
use crate::symbols::Role;
use crate::syntax::{Cursor, Directive, Keyword, Kind, Token};
use zxforge_source::Severity;

impl<'a> Pass<'_, 'a> {
    pub(super) fn execute(&mut self, mut tokens: &[Token<'a>], mut in_first_column: bool) -> Step {
        loop {
            self.here = self.out.image.address();
            let (label, rest) = self.split_label(tokens, in_first_column);
            let Some((word, operands)) = rest.split_first() else {
                let Some(label) = label else { return Ok(()) };
                self.check_lone_label(&label, in_first_column);
                return self.place_label(&label);
            };
            let mut cursor = Cursor::after(word, operands);
            self.operate(label, word, &mut cursor)?;
            // The reader cannot tell `name : nop` from a label, because it does not know the macros.
            if cursor.at_end() || is_conditional(keyword_of(word)) || !cursor.eat(b':') {
                return cursor.finish();
            }
            (tokens, in_first_column) = (cursor.rest(), false);
        }
    }

    fn operate(
        &mut self,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        // `@ djnz` is `@djnz`, which no macro hides.
        let shielded = cursor.next_if(|next| word.text == "@" && keyword_of(next).is_some());
        let called = self.macros.get(word.text).cloned();
        let word = shielded.unwrap_or(word);
        let keyword = if called.is_some() { None } else { self.keyword_in(word, cursor) };
        if self.structures.is_open() && !is_conditional(keyword) && word.kind != Kind::Boundary {
            return self.field(label, word, keyword, cursor);
        }
        match (keyword, label) {
            (Some(Keyword::Directive(directive)), _) => {
                return self.directive(directive, label, word, cursor);
            }
            (Some(Keyword::Instruction(mnemonic)), Some(label)) if label.points_at_operand() => {
                return self.labelled_operand(&label, mnemonic, cursor);
            }
            _ => {}
        }
        if keyword.is_none()
            && called.is_none()
            && let Some(structure) = self.find_structure(word)
        {
            return self.instance(&structure, label, cursor);
        }
        if let Some(label) = &label {
            self.place_label(label)?;
        }
        if let Some(Keyword::Instruction(mnemonic)) = keyword {
            self.instruction(mnemonic, cursor)
        } else if let Some(called) = called {
            self.call_macro(&called, word, cursor)
        } else if is_repeat_prefix(word) {
            self.repeat_statement(word, cursor)
        } else {
            Err(self.unknown_operation(
                word,
                label.is_none() && cursor.peek().is_none_or(|next| keyword_of(next).is_some()),
            ))
        }
    }

    /// The keyword that `word` is, unless a structure has its name. TASM's `*=` and `$=` are `org`.
    #[inline]
    fn keyword_in(&self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Option<Keyword> {
        match keyword_of(word) {
            None if self.rules.telemark_syntax && (word.is(b'*') || word.is(b'$')) => {
                cursor.eat(b'=').then_some(Keyword::Directive(Directive::Org))
            }
            Some(Keyword::Directive(_)) if self.is_hidden_by_structure(word) => None,
            keyword => keyword,
        }
    }

    /// Carries out the directives that have their own use for a label, and then the others.
    fn directive(
        &mut self,
        directive: Directive,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let needed = || label.ok_or_else(|| Problem::NeedsLabel(word.text.into()).at(word.span));
        let moves = matches!(directive, Directive::Org | Directive::Align | Directive::Phase);
        let follows = directive == Directive::Region || moves && self.rules.labels_follow_org;
        match (directive, label) {
            (Directive::Equ, _) => self.constant(&needed()?, Role::Constant, cursor),
            (Directive::Defl, _) => self.constant(&needed()?, Role::Variable, cursor),
            (Directive::Macro, _) => self.define_macro(label, word, cursor),
            (_, Some(label)) if follows => {
                let done = self.plain_directive(directive, word, cursor);
                self.place_label(&label).and(done)
            }
            (_, Some(label)) => {
                self.place_label(&label).and(self.plain_directive(directive, word, cursor))
            }
            (_, None) => self.plain_directive(directive, word, cursor),
        }
    }

    fn plain_directive(
        &mut self,
        directive: Directive,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        use Directive as D;
        let unopened = |opener| Err(Problem::Unopened(word.text.into(), opener).at(word.span));
        match directive {
            D::Equ | D::Defl | D::Macro => unreachable!("these take their label"),
            D::Module => self.open_module(cursor),
            D::EndModule => self.close_module(word),
            D::Proc => self.open_proc(word),
            D::EndProc => self.close_proc(word),
            D::Local => self.declare_locals(word, cursor),

            D::Bytes => self.byte_list(cursor, 0, Ending::Plain),
            D::Terminated => self.byte_list(cursor, 0, Ending::Zero),
            D::Marked => self.byte_list(cursor, 0, Ending::TopBit),
            D::Offset => self.offset_byte_list(cursor, Ending::Plain),
            D::OffsetTerminated => self.offset_byte_list(cursor, Ending::Zero),
            D::OffsetMarked => self.offset_byte_list(cursor, Ending::TopBit),
            D::Counted => self.counted_byte_list(cursor),
            D::Words => self.number_list(cursor, 2),
            D::Triples => self.number_list(cursor, 3),
            D::Longs => self.number_list(cursor, 4),
            D::Hex => self.hex_list(cursor),
            D::Graphics => self.bit_row(cursor),
            D::Charset => self.choose_charset(cursor),

            D::Space => self.space(cursor, (!self.rules.ds_only_reserves).then_some(0)),
            D::Fill => self.space(cursor, Some(0xFF)),
            D::Org => self.org(cursor),
            D::Align => self.align(cursor),
            D::Phase => self.open_phase(word, cursor),
            D::Dephase => self.close_phase(word),
            D::Region => self.open_region(word, cursor),
            D::EndRegion => self.close_region(word),
            D::Boundary => {
                self.pass_boundary(if word.text == "::" {
                    Boundary::Main
                } else {
                    Boundary::Local
                });
                Ok(())
            }
            D::End => self.end(cursor),

            D::Include => self.include(cursor),
            D::IncBin => self.include_binary(cursor),
            D::IncPng => self.include_png(cursor),
            D::Picture => self.picture(word, cursor),
            D::EndPicture => unopened(&["picture"]),
            D::Struct => self.open_structure(cursor),
            D::EndStruct => unopened(&["struct"]),

            D::If | D::IfNot | D::IfDef | D::IfNotDef | D::IfUsed | D::IfNotUsed => {
                self.open_condition(directive, word, cursor)
            }
            D::ElseIf | D::Else => self.next_branch(directive, word, cursor),
            D::EndIf if self.input.conditions.pop().is_some() => Ok(()),
            D::EndIf => unopened(&["if"]),

            D::Rept => self.rept(word, cursor),
            D::Irp => self.irp(word, cursor),
            D::While => self.repeat_while(word, cursor),
            D::ExitMacro => self.exit_macro(word),
            D::Shift => self.shift_arguments(word),
            D::EndBlock => unopened(&["macro", "rept"]),

            D::Define => self.define_text(word, cursor),
            D::DefineMore => self.continue_define(word, cursor),
            D::DefineArray => self.define_array(cursor),
            D::Undefine => self.undefine(cursor),

            D::Assert => self.assert(cursor),
            D::Error => self.say(Severity::Error, cursor),
            D::Warning => self.say(Severity::Warning, cursor),
            D::Display => self.display(cursor),

            D::Exa | D::Exd | D::Inf => self.shorthand(directive, word),

            D::Opt => self.opt(cursor),
            _ => self.device_directive(directive, word, cursor),
        }
    }

    /// The directives about devices and files, and those that do nothing here.
    fn device_directive(
        &mut self,
        directive: Directive,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        use Directive as D;
        match directive {
            D::Device => self.device(cursor),
            D::DefineDevice => self.define_device(cursor),
            D::Slot => self.choose_slot(word, cursor),
            D::Page => self.choose_page(word, cursor),
            // It is only TASM whose `.page` is about the listing.
            D::Ignored if self.rules.sjasmplus_syntax && word.is_word(".page") => {
                self.choose_page(word, cursor)
            }
            D::Mmu => self.map_slots(word, cursor),

            D::Size => self.size_output(cursor),
            D::Seek => self.seek_output(word, cursor),
            D::HexOut => self.open_hex_output(word, cursor),
            D::HexEnd => self.close_hex_output(word, cursor),
            D::Output => self.open_output(cursor),
            D::TapOut => self.open_tape_output(cursor),
            D::OutEnd => {
                self.end_output();
                Ok(())
            }
            D::TapEnd => {
                self.end_tape_output();
                Ok(())
            }
            D::SaveBin => self.save_binary(cursor),
            D::SaveHex => self.save_hex(cursor),
            D::SaveDevice => self.save_pages(word, cursor),
            D::EmptyTap => self.empty_tape(cursor),
            D::SaveSnapshot => self.save_snapshot(word, cursor),
            D::SaveTap => self.save_tape(cursor),
            _ => self.pass_over(directive, word, cursor),
        }
    }

    /// The directive of a statement that is being skipped, and the index of its token.
    pub(super) fn directive_of(
        &self,
        tokens: &[Token<'a>],
        in_first_column: bool,
    ) -> Option<(Directive, usize)> {
        let rest = match self.split_label(tokens, in_first_column) {
            (None, [call, colon, rest @ ..]) if colon.is(b':') && keyword_of(call).is_none() => {
                rest
            }
            (_, rest) => rest,
        };
        match keyword_of(self.defines.alias(rest.first()?))? {
            Keyword::Directive(directive) => Some((directive, tokens.len() - rest.len())),
            Keyword::Instruction(_) => None,
        }
    }

    /// Whether a statement can start with `word`, after any label.
    pub(super) fn is_operation(&self, word: &Token<'a>) -> bool {
        keyword_of(self.defines.alias(word)).is_some()
            || self.macros.contains_key(word.text)
            || self.find_structure(word).is_some()
    }
}

pub fn keyword_of(word: &Token) -> Option<Keyword> {
    match word.kind {
        Kind::Name | Kind::Number => Keyword::find(word.text),
        Kind::Mark(b'=') => Some(Keyword::Directive(Directive::Defl)),
        Kind::Boundary => Some(Keyword::Directive(Directive::Boundary)),
        _ => None,
    }
}

fn is_conditional(keyword: Option<Keyword>) -> bool {
    matches!(keyword, Some(Keyword::Directive(directive)) if directive.is_conditional())
}

/// `.4 rrca` and `.(n) rrca` repeat one statement.
pub fn is_repeat_prefix(word: &Token) -> bool {
    word.text.strip_prefix('.').is_some_and(|count| count.bytes().all(|byte| byte.is_ascii_digit()))
}
