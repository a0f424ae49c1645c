//! A guess at whether a program's machine code looks at its variables.

use crate::Options;
use crate::target::Target;
use zxforge_basic::syntax::{ExpressionKind, Statement, StatementKind, Tree};

/// Whether the address of VARS is anywhere that machine code could come from: a block, a REM, DATA,
/// or a string of hexadecimal digits.
pub(crate) fn is_exposed(tree: &Tree, options: &Options, target: &Target) -> bool {
    let address = target.facts.vars.to_le_bytes();
    let spelt = |text: String| text.chars().map(|it| target.code_of(it)).collect::<Vec<_>>();
    let digits = format!("{:02X}{:02X}", address[0], address[1]);
    let spellings = [spelt(digits.to_lowercase()), spelt(digits)];
    let mut places: Vec<Vec<u8>> = options.blocks.iter().map(|(_, bytes)| bytes.clone()).collect();
    let mut data = Vec::new();
    for statement in tree.statements() {
        match statement.kind() {
            StatementKind::Rem(text) => places.push(tree.bytes()[text].to_vec()),
            StatementKind::Data(items) => {
                data.extend(items.iter().filter_map(|it| it.constant()).map(|value| value as u8));
            }
            _ => {}
        }
    }
    places.push(data);
    let texts =
        tree.statements().flat_map(Statement::expressions).filter_map(|it| match it.kind() {
            ExpressionKind::Text(codes) => Some(codes),
            _ => None,
        });
    let has = |bytes: &[u8], wanted: &[u8]| bytes.windows(wanted.len()).any(|it| it == wanted);
    // The opcodes that load a register from an address, or with one; and that load one by IY.
    let direct =
        [0x2A, 0x4B, 0x5B, 0x6B, 0x3A, 0x21, 0x11, 0x01].map(|it| [it, address[0], address[1]]);
    let offset = (target.facts.vars - if target.is_zx81() { 0x4000 } else { 0x5C3A }) as u8;
    let indexed = [0x4E, 0x5E, 0x6E, 0x7E].map(|opcode| [0xFD, opcode, offset]);
    let loads = [&direct[..], &indexed].concat();
    places.iter().any(|bytes| loads.iter().any(|load| has(bytes, load)))
        || texts.into_iter().any(|codes| spellings.iter().any(|it| has(&codes, it)))
}
