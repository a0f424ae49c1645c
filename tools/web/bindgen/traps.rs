//! Takes out the code that words each panic.
//!
//! On the web a panic's message goes nowhere: the module traps, and the page replaces its worker.
//! So nothing that is done on the way to a certain trap can be seen. Every check stays.

use walrus::Module;
use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};

pub fn shorten(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut Shortener, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
}

struct Shortener;

impl VisitorMut for Shortener {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let Some(trap) = sequence.iter().position(|(it, _)| it.is_unreachable()) else { return };
        let doomed = sequence[..trap].iter().rev().take_while(|(it, _)| goes_straight_on(it));
        let start = trap - doomed.count();
        sequence.drain(start..trap);
    }
}

/// Whether an instruction leads only to the next, or to a trap of its own.
fn goes_straight_on(instruction: &Instr) -> bool {
    matches!(
        instruction,
        Instr::Const(_)
            | Instr::LocalGet(_)
            | Instr::LocalSet(_)
            | Instr::LocalTee(_)
            | Instr::Load(_)
            | Instr::Store(_)
            | Instr::Unop(_)
            | Instr::Binop(_)
            | Instr::Call(_)
    )
}
