//! What the disassembler writes, and that it assembles to the bytes that it came from.

use crate::{Run, seeded};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use zxforge_asm::{Block, disassemble_one};
use zxforge_model::Model;

#[track_caller]
fn assert_round_trip(block: &Block) {
    let source = block.disassemble().unwrap();
    let run = Run::of(source.as_str());
    assert_eq!(run.assembly.origin, block.origin, "{source}");
    assert_eq!(run.bytes(), block.bytes, "{source}");
}

#[test]
fn every_opcode_comes_back() {
    let prefixes: [&[u8]; 7] =
        [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0x80], &[0xFD, 0xCB, 0x7F]];
    for prefix in prefixes {
        // The zeros keep each instruction from swallowing the next.
        let bytes: Vec<_> =
            (0..=255).flat_map(|byte| [prefix, &[byte, 0x85, 0xF0, 0, 0]].concat()).collect();
        assert_round_trip(&Block { bytes: &bytes, origin: 0x8000, model: None, entries: &[] });
    }
}

/// Prefixes, restarts, jumps and long runs are where the special cases are.
fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let special = || select(&[0x00, 0x18, 0xCB, 0xCF, 0xDD, 0xED, 0xEF, 0xFD, 0xFF][..]);
    let stretch = prop_oneof![
        25 => (any::<u8>(), Just(1)),
        14 => (special(), Just(1)),
        1 => (special(), 10..40_usize),
    ];
    vec(stretch, 0..60)
        .prop_map(|runs| runs.into_iter().flat_map(|(byte, count)| vec![byte; count]).collect())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_bytes_at_any_address_come_back(
        bytes in awkward_bytes(),
        origin in prop_oneof![Just(0), Just(0x4000), Just(u16::MAX), any::<u16>()],
        offsets in vec(0..20_u16, 0..3),
        model in option::of(select(&Model::ALL[..])),
    ) {
        let origin = origin.min((0x1_0000 - bytes.len().max(1)) as u16);
        let entries: Vec<_> = offsets.iter().map(|&offset| origin.wrapping_add(offset)).collect();
        assert_round_trip(&Block { bytes: &bytes, origin, model, entries: &entries });
    }
}

#[test]
fn targets_and_the_rom_are_named_and_what_is_not_reached_is_data() {
    let source = " org $8000\n call $0D6B\nx: ld a,(x+1)\n ld ($5C8D),a\n djnz x\n db $ED,$4C\n rst 8\n db 8,'OK'\n ds 20";
    let bytes = Run::of(source).bytes();
    let block =
        Block { bytes: &bytes, origin: 0x8000, model: Some(Model::Zx48), entries: &[0x8000] };
    let expected = "\
ROM_ERROR           equ $0008
ROM_CLS             equ $0D6B
ATTR_P              equ $5C8D

        org $8000

L8000:  call ROM_CLS                        ; 8000  CD 6B 0D
L8003:  ld a,(L8003+1)                      ; 8003  3A 04 80
        ld (ATTR_P),a                       ; 8006  32 8D 5C
        djnz L8003                          ; 8009  10 F8
        db $ED,$4C                          ; 800B  neg
        rst ROM_ERROR                       ; 800D  CF
        db $08,$4F,$4B                      ; 800E  .OK
        ds 20,$00                           ; 8011
";
    assert_eq!(block.disassemble().unwrap(), expected);
}

#[test]
fn bytes_past_the_end_of_memory_have_no_source() {
    assert_eq!(
        Block { bytes: &[0, 0], origin: 0xFFFF, model: None, entries: &[] }.disassemble(),
        None
    );
}

#[test]
fn one_instruction() {
    let read = |bytes: &[u8]| {
        let instruction =
            disassemble_one(bytes, 0x100, &|address| (address == 0x100).then(|| "top".into()));
        (instruction.text, instruction.length)
    };
    assert_eq!(read(&[0x20, 0xFE, 0x00]), ("jr nz,top".into(), 2));
    assert_eq!(read(&[0xFD, 0x36, 0xFE, 0x07]), ("ld (iy-2),$07".into(), 4));
    assert_eq!(read(&[0xDD, 0xCB, 0x01, 0xC0]), ("set 0,(ix+1),b".into(), 4));
    assert_eq!(read(&[0xDD, 0x00]), ("db $DD".into(), 1));
    assert_eq!(read(&[0xED, 0x00]), ("db $ED,$00".into(), 2));
    assert_eq!(read(&[0xC3, 0x00]), ("db $C3".into(), 1));
}
