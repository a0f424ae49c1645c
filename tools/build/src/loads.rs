//! A program that loads its own code would wait for ever, since a turbo loader or a
//! cartridge has been first.
//! Its LOAD statements are overwritten with spaces, which moves nothing and does nothing.

use crate::problem::Problem;
use crate::spectrum::File;
use crate::target::SCREEN;
use zxforge_basic::syntax::{
    Expression, Keyword, Statement, StatementKind, TapeContents, TokenKind, Tree,
};

/// How much of a name a tape holds.
const NAME_LENGTH: usize = 10;

/// The program and its variables without the LOADs of `code`, and the lines that had them.
/// One that is compiled has been compiled without them.
pub(crate) fn skip(
    program: &File,
    tree: &Tree,
    code: &[&File],
) -> Result<(Vec<u8>, Vec<u16>), Problem> {
    if let Some(original) = &program.original {
        return Ok((program.data.clone(), original.skipped_loads.clone()));
    }
    let (lines, skipped) = lines_without(program, tree, code)?;
    Ok(([&lines, program.variables()].concat(), skipped))
}

/// The same for just the lines, as they were written.
///
/// Each file takes the first LOAD that suits it, reading on from the line that runs first.
pub(crate) fn lines_without(
    program: &File,
    tree: &Tree,
    code: &[&File],
) -> Result<(Vec<u8>, Vec<u16>), Problem> {
    let mut in_order: Vec<_> = tree.statements().collect();
    let first_line = program.autostart().unwrap_or(0);
    let earlier = in_order.iter().take_while(|it| it.line().number() < first_line).count();
    in_order.rotate_left(earlier);
    let all: Vec<_> =
        in_order.iter().enumerate().filter_map(|(at, &it)| Load::of(at, it)).collect();

    let (mut data, mut lines, mut loads) = (tree.bytes().to_vec(), Vec::new(), &all[..]);
    for file in code {
        let Some(found) = loads.iter().position(|load| load.would_take(file)) else { continue };
        let Load { at, address, .. } = loads[found];
        let line = in_order[at].line().number();
        if let Some(address) = address.filter(|&address| usize::from(address) != file.place().start)
        {
            return Err(Problem::LoadsElsewhere { line, name: file.name(), address });
        }
        // A picture is on the screen already, and these would wipe it.
        let wipes = in_order[..at].iter().filter(|statement| {
            file.place().start == SCREEN.start
                && matches!(statement.command(), Some(Keyword::Clear | Keyword::Cls))
        });
        for statement in wipes.chain([&in_order[at]]) {
            data[statement.range()].fill(b' ');
        }
        lines.push(line);
        loads = &loads[found + 1..];
    }
    lines.dedup();
    Ok((data, lines))
}

/// A `LOAD … CODE` or a `LOAD … SCREEN$`.
struct Load {
    /// Its place among the statements.
    at: usize,
    /// Empty if it could be any.
    name: Vec<u8>,
    address: Option<u16>,
}

impl Load {
    fn of(at: usize, statement: Statement) -> Option<Self> {
        statement.command().filter(|&command| command == Keyword::Load)?;
        let StatementKind::Tape { name, contents, .. } = statement.kind() else {
            // It is for a disk or a microdrive, in a syntax of its own.
            let is_for_code =
                |kind| matches!(kind, TokenKind::Keyword(Keyword::Code | Keyword::ScreenText));
            let is_for_code = statement.tokens().any(|token| is_for_code(token.kind()));
            return is_for_code.then_some(Self { at, name: Vec::new(), address: None });
        };
        let address = match contents {
            TapeContents::Code { address, .. } => address.and_then(Expression::constant_word),
            TapeContents::Screen => None,
            _ => return None,
        };
        Some(Self { at, name: name?.constant_text().unwrap_or_default(), address })
    }

    fn would_take(&self, file: &File) -> bool {
        let name = self.name[..self.name.len().min(NAME_LENGTH)].trim_ascii_end();
        self.name.is_empty() || name == file.header.short_name()
    }
}
