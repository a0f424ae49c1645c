//! What a build is told about compiling, and what it gives of each compiled program.

use std::sync::Arc;
use zxforge_basic::program_address;
use zxforge_compile::Compiled;
use zxforge_model::Model;

/// The KiB that a ZX81 or a TS1000 must have, and is taken to have unless something says otherwise.
pub(crate) const LEAST_RAM: u8 = 16;

/// What to compile beyond a recipe's own `compile = true`, and for what.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compiling {
    /// Compiles every program that does not say `compile = false`.
    pub everything: bool,
    /// The machine that is to load the tape, if not the recipe's. Compiled code runs on only one.
    pub model: Option<Model>,
    /// Its RAM in KiB, likewise.
    pub ram: Option<u8>,
    /// Lines to pace in any program that has them, as `#pace` does.
    pub paces: Vec<(u16, f64)>,
}

/// What has taken the place of a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// Where the original is among the [`parts`](crate::Built::parts).
    pub part: usize,
    /// Its code, and all that is known of that.
    pub compiled: Arc<Compiled>,
}

/// The machine that a program's bytes were compiled for, if they are the compiler's work. Those for
/// a 128K and a TS1000 cannot be told from those for a 48K and a ZX81.
pub fn compiled_for(program: &[u8]) -> Option<Model> {
    // The code's first instructions end the program, and test that they are at their own address:
    // ld hl,start / and a / sbc hl,bc / jp z,entry / rst 8 / db report
    let (before, start) = program.split_last_chunk()?;
    let &[0x21, low, high, 0xA7, 0xED, 0x42, 0xCA, _, _, 0xCF, _] = start else { return None };
    let origin = usize::from(u16::from_le_bytes([low, high])).checked_sub(before.len())?;
    let models = [Model::Zx81, Model::Ts2068, Model::Zx48];
    models.into_iter().find(|&model| usize::from(program_address(model)) == origin)
}
