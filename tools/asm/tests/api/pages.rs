//! What a source with pages gives, and the files that it saves from them.

use crate::{Run, assembler};
use zxforge_asm::{Assembly, Dialect, Page, SavedMachine};
use zxforge_model::Model;
use zxforge_source::MemoryFiles;

const BANKED: &str = "
        device zxspectrum128
        org $8000
start:  nop
        org $C002,3
far:    ld a,3
        org $C000,5
        db 5
";

#[track_caller]
fn assembled(text: &str) -> Run {
    let options = assembler(|it| (it.dialect, it.listing) = (Some(Dialect::Sjasmplus), true));
    let run = Run::with(text, &MemoryFiles::default(), &options);
    assert_eq!(run.said(), "");
    run
}

fn file(assembly: &Assembly, index: usize) -> Vec<u8> {
    assembly.requested_files[index].bytes().unwrap()
}

fn machine(text: &str) -> SavedMachine {
    assembled(text).assembly.requested_files[0].snapshot().unwrap().clone()
}

#[test]
fn only_the_pages_that_start_out_of_view_are_banks() {
    let Run { assembly, sources } = assembled(BANKED);
    assert_eq!((assembly.origin, assembly.bytes[0], assembly.bytes.len()), (0x4000, 5, 0x4001));
    let [bank] = &assembly.banks[..] else { panic!("{:?}", assembly.banks) };
    assert_eq!(
        (bank.page.on_128k(), bank.origin, &bank.bytes[..]),
        (Some(3), 0xC002, &[0x3E, 3][..])
    );
    let pages = [0, 1, 2].map(|index| assembly.page_of(index).map(Page::number));
    assert_eq!(pages, [2, 3, 5].map(Some));
    let sld = assembly.sld(&sources);
    for record in ["|Z|pages.size:16384,pages.count:8,", "|3|49154|L|,far,", "|3|49154|T|"] {
        assert!(sld.contains(record), "{record} in\n{sld}");
    }
}

#[test]
fn savebin_takes_what_is_in_view_and_savedev_any_page() {
    let saves = " page 3\n savebin a,$C002,2\n page 0\n savebin b,$C002,2\n savedev c,2,$3FFF,5";
    let assembly = assembled(&format!("{BANKED}{saves}")).assembly;
    assert_eq!(
        [0, 1, 2].map(|it| file(&assembly, it)),
        [&[0x3E, 3][..], &[0; 2], &[0, 0, 0, 0x3E, 3]]
    );
}

#[test]
fn a_snapshot_starts_on_basics_stack_unless_the_source_has_used_that() {
    let source = |more| format!(" device zxspectrum48\n{more}\n savesna a.sna\n end $8001");
    let usual = machine(&source(" org $FF59\n db 7"));
    assert_eq!((usual.entry, usual.stack, usual.page_in_view), (0x8001, 0x5D58, None));
    assert_eq!(usual.ram[0x1D56..0x1D5C], [0x01, 0x80, 0x03, 0x13, 0x00, 0x3E]);
    assert_eq!((&usual.unset_graphics[..2], usual.unset_graphics.len()), (&[0, 2][..], 167));
    let crowded = machine(&source(" org $5D57\n db 7"));
    assert!(crowded.has_stack_in_screen && !usual.has_stack_in_screen);
    assert_eq!((crowded.stack, &crowded.ram[..2]), (0x4002, &[0x01, 0x80][..]));

    let banked = machine(&format!("{BANKED} page 6\n savesna a.sna,start"));
    assert_eq!((banked.entry, banked.page_in_view), (0x8000, Some(6)));
    assert_eq!([3 * 0x4000 + 2, 5 * 0x4000].map(|at| banked.ram[at]), [0x3E, 5]);
}

#[test]
fn a_machine_implies_its_device() {
    let options = assembler(|it| it.model = Some(Model::Zx48));
    let run =
        Run::with(" org $8000\n db $$\n savesna a.sna,$8000", &MemoryFiles::default(), &options);
    assert!(run.assembly.requested_files[0].snapshot().is_some());
    assert_eq!(run.bytes(), [2]);
}

#[test]
fn an_output_can_be_sized_and_written_out_of_order() {
    let source = " output a\n size 6\n db 1,2,3\n fpos 1\n db 4\n fpos +3\n db 5";
    assert_eq!(file(&assembled(source).assembly, 0), [1, 4, 3, 0, 0, 5, 0]);
}

#[test]
fn hex_has_a_record_for_each_run_and_one_for_the_start() {
    let source =
        " hexout a\n org 16\n db 1\n db 2\n org 32\n db 3\n hexend\n savehex b,17,1\n end 32";
    let assembly = assembled(source).assembly;
    let texts = [0, 1].map(|index| String::from_utf8(file(&assembly, index)).unwrap());
    let all = ":020010000102EB\n:0100200003DC\n:0400000300000020D9\n:00000001FF\n";
    assert_eq!(texts, [all, ":0100110002EC\n:00000001FF\n"]);
}
