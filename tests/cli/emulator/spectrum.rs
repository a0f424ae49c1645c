//! The hardware of the 48K and the TS2068.

use super::running;
use zxforge_machine::sound::{Synthesiser, Voice, notes};
use zxforge_machine::{
    Cartridge, CartridgeError, Driver, Event, Flash, LoadError, Loading, Machine, Rom, Setup,
};
use zxforge_model::Model::{Ts2068, Zx48};
use zxforge_testkit::{boot, build_text, number_in, rom, seconds, type_command};
use zxtape::{Block, Header, Tape};

const RED: u8 = 2;
const GREEN: u8 = 4;

#[test]
fn the_ula_holds_the_cpu_up_only_in_its_own_ram_while_it_draws() {
    for (model, frame, first) in [(Zx48, 69_888, 14_335), (Ts2068, 58_688, 9168)] {
        let mut machine = boot(model).machine;
        machine.cpu.iff1 = false;
        let mut nop_at = |address, t: u64| {
            // `LD A,n` takes 7 T-states and NOP takes 4, so together they can reach any.
            machine.poke(0x9000, &[0x3E, 0, 0]);
            let target = (machine.now() / frame + 2) * frame + t;
            while machine.now() < target {
                machine.cpu.pc =
                    if (target - machine.now()).is_multiple_of(4) { 0x9002 } else { 0x9000 };
                machine.advance(0);
            }
            machine.cpu.pc = address;
            machine.advance(0);
            machine.now() - target - 4
        };
        let delays = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|t| nop_at(0x7800, first - 1 + t));
        assert_eq!(delays, [0, 6, 5, 4, 3, 2, 1, 0, 0, 6], "{model}");
        assert_eq!(
            [128, 224, 191 * 224, 192 * 224].map(|t| nop_at(0x7800, first + t)),
            [0, 6, 6, 0]
        );
        assert_eq!(nop_at(0x9002, first), 0);
    }
}

#[test]
fn the_picture_is_what_the_beam_passed() {
    let source = "
        org 32768
frame:  halt
        ld a,2
        call paint
        ld bc,1150      ; to about the middle of the picture
.wait:  dec bc
        ld a,b
        or c
        jr nz,.wait
        ld a,4
        call paint
        jr frame
paint:  out (254),a
        add a,a
        add a,a
        add a,a
        ld (22528),a
        ld (22528+23*32),a
        ret";
    for model in [Zx48, Ts2068] {
        let picture = running(model, "a.asm", source, 1.0).machine.picture(Flash::Still);
        let colours = [(0, 0), (32, 24), (0, 239), (32, 215)].map(|(x, y)| picture.at(x, y));
        assert_eq!(colours, [RED, RED, GREEN, GREEN], "{model}");
    }
}

#[test]
fn only_the_48k_has_a_floating_bus() {
    let wait_for_an_attribute =
        " org 32768\nagain: in a,(253)\n cp 56\n ld a,0\n jr nz,again\n ret";
    let has_returned =
        |model| running(model, "a.asm", wait_for_an_attribute, 1.0).machine.report().is_some();
    assert_eq!([Zx48, Ts2068].map(has_returned), [true, false]);
}

#[test]
fn beep_has_the_pitch_that_each_clock_gives_it() {
    for (model, hz) in [(Zx48, 440.4), (Ts2068, 443.9)] {
        let mut machine = running(model, "a.bas", "10 BEEP 1,9", 2.0).machine;
        let heard = notes(&machine.take_sound(), machine.now(), machine.clock_hz());
        let note = heard.last().unwrap();
        assert!(
            (note.hz.unwrap() - hz).abs() < 1.0 && (note.seconds - 1.0).abs() < 0.02,
            "{note:?}"
        );
    }
}

#[test]
fn the_ay_plays_what_its_registers_say() {
    let mut driver = running(Ts2068, "a.bas", "10 SOUND 0,251;1,0;7,62;8,15: GO TO 10", 0.0);
    let mut copy = driver.clone();
    copy.run_for(seconds(1.0));
    let heard = notes(&copy.machine.take_sound(), copy.machine.now(), copy.machine.clock_hz());
    let note = heard.last().unwrap();
    assert_eq!((note.voice, note.hz.map(f64::round)), (Voice::Ay(0), Some(439.0)));

    let mut synthesiser = Synthesiser::new(&mut driver.machine, 44_100);
    driver.run_for(seconds(1.5));
    let samples = synthesiser.samples(&mut driver.machine);
    let rises =
        samples[samples.len() - 44_100..].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
    assert!(rises.count().abs_diff(439) <= 1);
}

#[test]
fn an_ay_note_ends_with_its_envelope() {
    let program = "10 SOUND 0,100;7,62;8,16;11,0;12,8;13,0: PAUSE 0";
    let mut machine = running(Ts2068, "a.bas", program, 2.0).machine;
    let heard = notes(&machine.take_sound(), machine.now(), machine.clock_hz());
    assert!(
        (heard.last().unwrap().seconds - 256.0 * 2048.0 / 1_764_000.0).abs() < 0.01,
        "{heard:?}"
    );
}

#[test]
fn stick_reads_each_joystick() {
    let mut driver = running(
        Ts2068,
        "a.bas",
        "10 PRINT AT 0,0;STICK (1,1);STICK (2,1);STICK (1,2);STICK (2,2): GO TO 10",
        0.5,
    );
    for (keys, shown) in [("UP+FIRE", "1100"), ("RIGHT2", "0080"), ("LEFT+FIRE2", "4001")] {
        driver.machine.set_keys(keys.parse().unwrap());
        driver.wait_for_text(shown, seconds(0.5)).unwrap();
    }
}

fn after_video_command(command: &str) -> Machine {
    running(Ts2068, "a.asm", &format!(" org 32768\n di\n{command}\n out (255),a\n jr $"), 1.0)
        .machine
}

#[test]
fn the_second_screen_can_be_shown() {
    let code = " ld a,255\n ld ($6000),a\n ld a,4\n ld ($7800),a\n ld a,1";
    assert_eq!(after_video_command(code).picture(Flash::Still).at(32, 24), GREEN);
}

#[test]
fn each_line_of_a_cell_can_have_its_own_colours() {
    let code = " ld a,2*8\n ld ($6000),a\n ld a,4*8\n ld ($6100),a\n ld a,2";
    let picture = after_video_command(code).picture(Flash::Still);
    assert_eq!([picture.at(32, 24), picture.at(32, 25)], [RED, GREEN]);
}

#[test]
fn high_resolution_takes_columns_from_each_file_in_turn() {
    let code = "
        ld hl,$3D00+8*(\"A\"-32)
        ld d,$40
        call glyph
        ld d,$60
        call glyph
        jr done
glyph:  ld e,0
        ld b,8
.line:  ld a,(hl)
        ld (de),a
        inc hl
        inc d
        djnz .line
        ret
done:   ld a,6+2*8";
    let machine = after_video_command(code);
    let picture = machine.picture(Flash::Still);
    assert_eq!((picture.width, picture.height), (640, 480));
    // Bright red on its opposite, which the border takes too.
    assert_eq!([picture.at(64 + 3, 48 + 2), picture.at(64, 48), picture.at(0, 0)], [10, 13, 13]);
    assert!(machine.screen().row_text(0).starts_with("AB") && machine.screen().rows[0].len() == 64);
}

fn with_cartridge(dck: &[u8]) -> Driver {
    let mut machine = Machine::new(Setup::of(Ts2068), Rom::Stock(&rom(Ts2068))).unwrap();
    machine.insert_cartridge(&Cartridge::from_dck(dck).unwrap()).unwrap();
    Driver::boot(machine)
}

#[test]
fn each_bank_keeps_its_own_chunk() {
    let mut driver = with_cartridge(&[0, 0, 0, 0, 0, 0, 0, 1, 0]);
    let exrom = rom(Ts2068)[0x4000];
    let commands = "POKE 49152,1: OUT 244,64: POKE 49152,2: LET d=PEEK 49152: LET c=IN 244: OUT 244,32: LET n=PEEK 40960: \
                    OUT 255,128: POKE 40960,9: LET e=PEEK 40960: LET p=IN 255: OUT 255,0: OUT 244,0: LET h=PEEK 49152";
    type_command(&mut driver, commands);
    let read = ["h", "d", "n", "e", "c", "p"].map(|name| number_in(&driver.machine, name) as u8);
    assert_eq!(read, [1, 2, 255, exrom, 64, 128]);
}

#[test]
fn a_basic_cartridge_starts_by_itself() {
    let line = [0, 10, 6, 0, 0xF5, b'"', b'H', b'I', b'"', 13, 0x80];
    let mut dck =
        [&[0, 0, 0, 0, 0, 2, 0, 0, 0][..], &[1, 2, 8, 0x80, 0xEF, 1, 0, 0], &line].concat();
    dck.resize(9 + 8192, 0xFF);
    with_cartridge(&dck).wait_for_text("HI", seconds(2.0)).unwrap();
    assert_eq!(Cartridge::from_dck(&dck[..99]).unwrap_err(), CartridgeError::Truncated(99));
    assert_eq!(Cartridge::from_dck(&[7; 9]).unwrap_err(), CartridgeError::UnknownBank(0));
}

#[test]
fn port_ff_can_stop_the_interrupt() {
    let mut driver = running(Ts2068, "a.bas", "10 OUT 255,64\n20 GO TO 20", 0.5);
    assert!(driver.wait(seconds(0.5), |_, event| event == Event::Interrupt).is_err());
}

#[test]
fn an_error_that_on_err_catches_is_no_report() {
    let driver =
        running(Ts2068, "a.bas", "10 ON ERR GO TO 30\n20 PRINT x\n30 ON ERR RESET: STOP", 1.0);
    assert_eq!(
        driver.machine.report().unwrap().to_string(),
        "report 9 (STOP statement) in line 30, statement 2"
    );
}

fn loader_then_code(loader: &str, code: Block) -> Tape {
    let mut tape = build_text(Zx48, "a.bas", loader).tape;
    tape.blocks.extend([Block::spectrum(0, &Header::code(b"code", 2, 40_000).to_bytes()), code]);
    tape
}

#[test]
fn a_bad_block_is_a_loading_error_either_way() {
    let tape = loader_then_code(
        "10 LOAD \"\" CODE",
        Block::Standard { data: vec![0xFF, 1, 2, 0], pause_ms: 1000 },
    );
    for loading in [Loading::Instant, Loading::Real] {
        let mut driver = boot(Zx48);
        driver.start(tape.clone(), loading).unwrap();
        driver.finish_typing();
        assert_eq!(driver.wait_for_report(seconds(30.0)).unwrap().code, 'R', "{loading:?}");
    }
}

#[test]
fn a_real_tape_rolls_on_while_a_program_dawdles() {
    let outcome = |loader: &str| {
        let mut driver = boot(Zx48);
        let tape =
            loader_then_code(&format!("#autostart 10\n{loader}"), Block::spectrum(0xFF, &[1, 2]));
        driver.start(tape, Loading::Real).unwrap();
        driver.run_for(seconds(15.0));
        if loader.contains("PAUSE") {
            driver.type_text("x").unwrap();
        }
        driver.run_for(seconds(15.0));
        driver.machine.peek(40_001)
    };
    assert_eq!(outcome("10 BEEP 1,0: LOAD \"\" CODE"), 2);
    assert_eq!(outcome("10 BEEP 10,0: LOAD \"\" CODE"), 0, "the header has gone by");
    assert_eq!(
        outcome("10 PAUSE 0: LOAD \"\" CODE"),
        2,
        "whoever presses a key has stopped the tape"
    );
}

#[test]
fn a_tape_that_plays_nothing_new_is_not_waited_for() {
    let looped = |block| vec![Block::LoopStart(u16::MAX), block, Block::LoopEnd];
    let pilot = Block::Tone { pulse: 2168, count: u16::MAX };
    for blocks in [
        looped(Block::Tone { pulse: 1, count: u16::MAX }),
        looped(pilot.clone()),
        looped(Block::Pulses(vec![2168, 2100])),
        looped(Block::Pause(60_000)),
        looped(Block::spectrum(0xFF, &[1])),
        vec![pilot; 1000],
    ] {
        let (mut driver, tape) = (boot(Zx48), Tape::from_iter(blocks));
        let start = driver.machine.now();
        assert_eq!(driver.start(tape, Loading::Real), Err(LoadError::NothingFound(Zx48)));
        assert!(driver.machine.since(start) < seconds(85.0));
    }
}

#[test]
fn a_long_pause_and_a_long_leader_are_waited_for() {
    let leader = [Block::LoopStart(50), Block::Tone { pulse: 2168, count: 200 }, Block::LoopEnd];
    let program = build_text(Zx48, "a.bas", "10 PRINT 6*7").tape.blocks;
    let (pause, tone) = ([Block::Pause(u16::MAX)], [Block::Tone { pulse: 2168, count: u16::MAX }]);
    for before in [&pause[..], &tone, &leader, &[&pause[..], &leader].concat()] {
        let mut driver = boot(Zx48);
        driver.start([before, &program].concat().into_iter().collect(), Loading::Real).unwrap();
        driver.wait_for_text("42", seconds(1.0)).unwrap();
    }
}

#[test]
fn a_tape_without_a_program_says_so() {
    let tape = Tape::from_iter([Block::spectrum(0xFF, &[1])]);
    assert_eq!(boot(Zx48).start(tape, Loading::Instant), Err(LoadError::NothingFound(Zx48)));
}
