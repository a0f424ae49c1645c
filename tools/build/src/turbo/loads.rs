//! A program that loads its own code would wait for ever, since the turbo loader has been first.
//! Its LOAD statements are overwritten with spaces, which moves nothing and does nothing.

use crate::problem::Problem;
use crate::spectrum::File;
use crate::statements::{Statement, constant, statements, token, trim};
use crate::target::SCREEN;

/// The program and its variables without the LOADs of `code`, and the lines that had them.
///
/// Each file takes the first LOAD that suits it, reading on from the line that runs first.
pub(super) fn skip(program: &File, code: &[&File]) -> Result<(Vec<u8>, Vec<u16>), Problem> {
    let mut in_order = statements(program.lines());
    let first_line = program.header.autostart().unwrap_or(0);
    let earlier = in_order.iter().take_while(|statement| statement.line < first_line).count();
    in_order.rotate_left(earlier);

    let mut data = program.data.clone();
    let mut lines = Vec::new();
    let mut from = 0;
    for file in code {
        let mut loads = in_order.iter().enumerate().skip(from);
        let found = loads.find_map(|(at, statement)| Some((at, operands_for(statement, file)?)));
        let Some((at, operands)) = found else { continue };
        let address = constant(operands.split(|&byte| byte == b',').next().unwrap_or_default());
        if let Some(address) = address.filter(|&address| usize::from(address) != file.place().start)
        {
            return Err(Problem::LoadsElsewhere {
                line: in_order[at].line,
                name: file.name(),
                address,
            });
        }
        // A picture is on the screen already, and these would wipe it.
        let wipes = in_order[..at].iter().filter(|statement| {
            file.place().start == SCREEN.start
                && matches!(statement.text, [token::CLEAR | token::CLS, ..])
        });
        for statement in wipes.chain([&in_order[at]]) {
            data[statement.place.clone()].fill(b' ');
        }
        lines.push(in_order[at].line);
        from = at + 1;
    }
    lines.dedup();
    Ok((data, lines))
}

/// What follows CODE or SCREEN$, if the statement is a LOAD that would take `file`.
fn operands_for<'a>(statement: &Statement<'a>, file: &File) -> Option<&'a [u8]> {
    let rest = trim(statement.text.strip_prefix(&[token::LOAD])?);
    let literal = rest.strip_prefix(b"\"").and_then(|inside| {
        let (name, after) = inside.split_at(inside.iter().position(|&byte| byte == b'"')?);
        Some((name, trim(&after[1..])))
    });
    let (name, rest) = match literal {
        Some((name, rest @ [token::CODE | token::SCREEN, ..])) => (name, rest),
        // A name that is worked out could be any.
        _ => (
            &[][..],
            &rest[rest.iter().position(|byte| [token::CODE, token::SCREEN].contains(byte))?..],
        ),
    };
    let is_named =
        name.is_empty() || name[..name.len().min(10)].trim_ascii_end() == file.header.short_name();
    is_named.then_some(&rest[1..])
}
