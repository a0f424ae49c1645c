//! `incbin` with `zx0`, and `include <zx0>`.

use crate::{Run, assembler};
use zxforge_asm::{Assembler, Dialect};
use zxforge_source::MemoryFiles;

const TEXT: &[u8] = b"round and round and round and round it goes";

fn assemble(source: &str) -> Run {
    Run::with(source, &MemoryFiles::default().with("a.bin", TEXT), &Assembler::default())
}

#[test]
fn any_part_of_a_file_is_packed_as_another_packer_would() {
    for (operands, part) in [("", TEXT), (",6", &TEXT[6..]), (", 6, -5", &TEXT[6..38])] {
        let theirs = zx0::Compressor::new().compress(part).output;
        assert_eq!(assemble(&format!(" incbin \"a.bin\"{operands}, ZX0")).bytes(), theirs);
    }
    let refusal = "ZX0 holds from 1 to 65535 bytes, and there are 0";
    assert_eq!(assemble(" incbin \"a.bin\",0,0,zx0").error(), refusal);
}

#[test]
fn a_value_called_zx0_is_still_an_offset() {
    assert_eq!(assemble("zx0 equ 39\n incbin \"a.bin\",zx0").bytes(), b"goes");
}

#[test]
fn the_decoder_is_the_same_in_every_dialect_and_comes_once() {
    let ours = Run::of(" include <zx0>").bytes();
    assert_eq!(ours.len(), 83);
    for dialect in [Dialect::Pasmo, Dialect::Sjasmplus, Dialect::Tasm] {
        let assembler = assembler(|it| it.dialect = Some(dialect));
        let run =
            Run::with(" include <zx0>\n include <zx0>\n", &MemoryFiles::default(), &assembler);
        assert_eq!(run.bytes(), ours, "{dialect}");
    }
}
