//! The picture that a ZX81's CPU makes.

use super::running;
use zxforge_machine::{Flash, LoadError, Loading, Picture, Setup};
use zxforge_model::Model::Zx81;
use zxforge_testkit::{boot, boot_with, build_text, rom, seconds, type_command};
use zxtape::{Block, RomData, Tape};

#[test]
fn there_is_no_picture_while_a_program_runs_in_fast_and_it_runs_four_times_as_fast() {
    let [slow, fast] = ["SLOW", "FAST"].map(|mode| {
        running(
            Zx81,
            "a.bas",
            &format!("10 {mode}\n20 PRINT \"HI\"\n30 LET N=0\n40 LET N=N+1\n50 GOTO 40"),
            10.0,
        )
        .machine
    });
    assert_eq!((slow.screen().find("HI"), fast.screen().find("HI")), (Some((0, 0)), None));
    let ratio = zxforge_testkit::number_in(&fast, "N") / zxforge_testkit::number_in(&slow, "N");
    assert!((3.5..5.0).contains(&ratio), "{ratio}");
}

#[test]
fn pause_shows_the_picture_in_fast() {
    let machine = running(Zx81, "a.bas", "10 FAST\n20 PRINT \"HI\"\n30 PAUSE 40000", 4.0).machine;
    assert_eq!(machine.screen().find("HI"), Some((0, 0)));
}

/// A display routine that takes the ROM's place. `line` must last 207 T-states, less the 13 of DJNZ.
fn own_display(before: &str, line: &str, data: &str) -> Picture {
    let source = format!(
        "
        include <zx81>
        ld ix,display
        jr $
display:
        {before}
        ld b,192
.line:  {line}
        djnz .line
        call $0292      ; the ROM's bottom margin, and then its vertical sync
        call $0220
        ld ix,display
        jp $02A4
        {data}"
    );
    running(Zx81, "a.asm", &source, 3.0).machine.picture(Flash::Still)
}

/// The pixels of a row from its first black one on, as bytes.
fn bytes_in_row(picture: &Picture, y: usize, count: usize) -> (usize, Vec<u8>) {
    let left = (0..picture.width).find(|&x| picture.at(x, y) == 0).unwrap();
    let byte = |at: usize| {
        (0..8).fold(0, |byte, bit| byte << 1 | u8::from(picture.at(left + 8 * at + bit, y) == 0))
    };
    (left, (0..count).map(byte).collect())
}

#[test]
fn pseudo_high_resolution_draws_the_first_row_of_each_glyph_on_every_line() {
    let before = "ld a,$08\n ld i,a\n ld c,$FE\n ld b,8\n djnz $";
    let line = "in a,(c)\n out ($FF),a\n call row+$8000\n ld e,0\n ld a,i";
    let picture = own_display(before, line, "row: db $80,1,2,3\n ds 28,4\n ret");
    let font = &rom(Zx81)[0x0800..];
    let first = bytes_in_row(&picture, 30, 4);
    assert_eq!(first, (32, vec![!font[0], font[8], font[16], font[24]]));
    assert!(
        (30..210).all(|y| bytes_in_row(&picture, y, 4) == first),
        "every line is in the same place"
    );
}

#[test]
fn true_high_resolution_draws_what_the_refresh_address_points_to() {
    let before = "ld a,$60\n ld i,a\n ld hl,$A5F0\n ld ($6002),hl\n ld b,7\n djnz $";
    let line = "xor a\n ld r,a\n call row+$8000\n ld a,i\n ld a,i\n nop\n nop";
    let picture = own_display(before, line, "row: ds 32\n ret");
    assert!((30..210).all(|y| bytes_in_row(&picture, y, 2) == (32, vec![0xF0, 0xA5])));
}

#[test]
fn load_with_a_name_passes_over_other_programs() {
    let block = |name: &[u8], source| {
        let tape = build_text(Zx81, "a.bas", source).tape;
        let Some(RomData::Zx81 { image, .. }) = tape.blocks[0].rom_data() else { unreachable!() };
        Block::zx81(name, image.to_vec())
    };
    let tape = Tape::from_iter([block(&[0x26], "10 PRINT 111"), block(&[0x27], "10 PRINT 222")]);
    for loading in [Loading::Instant, Loading::Real] {
        let mut driver = boot(Zx81);
        driver.machine.insert_tape(tape.clone(), loading);
        type_command(&mut driver, "LOAD \"B\"");
        type_command(&mut driver, "RUN");
        driver.wait_for_text("222", seconds(1.0)).unwrap();
    }
}

#[test]
fn a_program_that_is_larger_than_the_ram_is_refused() {
    let tape = build_text(Zx81, "a.bas", &format!("10 REM {}", "A".repeat(1000))).tape;
    let refusal = boot_with(Setup { ram: 1, ..Setup::of(Zx81) }).start(tape, Loading::Instant);
    assert!(matches!(refusal, Err(LoadError::TooLarge { ram: 1, .. })), "{refusal:?}");
}
