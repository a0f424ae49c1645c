//! The machines, on their own ROMs.

mod add_ons;
mod any_machine;
mod spectrum;
mod zx128;
mod zx81;

use zxforge_machine::{Driver, Event, Loading};
use zxforge_model::Model::{self, Ts1000, Ts2068, Zx48, Zx81};
use zxforge_testkit::{Sandbox, boot, build_text, seconds};

/// A machine that has loaded and started a source, and has run it for `duration` seconds.
fn running(model: Model, name: &str, source: &str, duration: f64) -> Driver {
    let mut driver = boot(model);
    driver.machine.take_sound();
    driver.start(build_text(model, name, source).tape, Loading::Instant).unwrap();
    driver.run_for(seconds(duration));
    driver
}

/// Writes a machine's state to `s.zxstate`, as `play` would.
fn save_state(sandbox: &Sandbox, driver: &Driver) {
    sandbox.write("s.zxstate", serde_json::to_string(&driver.machine.save_state()).unwrap());
}

#[test]
fn every_character_can_be_typed_and_read_back() {
    [Zx81, Ts2068, Zx48]
        .into_iter()
        .for_each(any_machine::every_character_can_be_typed_and_read_back);
}

#[test]
fn block_graphics_look_like_their_unicode_names() {
    [Zx81, Zx48].into_iter().for_each(any_machine::block_graphics_look_like_their_unicode_names);
}

#[test]
fn what_is_saved_loads_again_at_once_and_as_pulses() {
    [Zx81, Ts1000, Ts2068, Zx48].into_iter().for_each(any_machine::what_is_saved_loads_again);
}

#[test]
fn a_report_is_given_in_words_with_its_line() {
    [Zx81, Ts2068, Zx48].into_iter().for_each(any_machine::a_report_is_given_in_words);
}

#[test]
fn a_string_can_be_made_longer_and_shorter() {
    [Zx81, Ts2068, Zx48].into_iter().for_each(any_machine::a_string_can_be_resized);
}

#[test]
fn each_size_of_ram_and_each_frame_rate_works() {
    any_machine::each_size_and_rate_works(Zx81);
}

#[test]
fn a_breakpoint_anywhere_changes_nothing() {
    [Zx81, Ts2068, Zx48].into_iter().for_each(any_machine::a_breakpoint_anywhere_changes_nothing);
}

#[test]
fn a_breakpoint_is_met_where_the_rom_is_watched_too_and_at_an_interrupt_handler() {
    const INKEY: u16 = 0x2646;
    const INTERRUPT_HANDLER: u16 = 0x0038;
    for (address, meaning) in [(INKEY, Event::Polling), (INTERRUPT_HANDLER, Event::Interrupt)] {
        let mut driver = running(Zx48, "a.bas", "10 LET k$=INKEY$: GO TO 10", 0.5);
        driver.machine.set_breakpoint(address, true);
        let (mut breaks, mut meanings) = (0, 0);
        let _to_the_end = driver.wait(seconds(1.0), |_, event| {
            breaks += usize::from(event == Event::Breakpoint(address));
            meanings += usize::from(event == meaning);
            false
        });
        assert!(breaks >= 50 && breaks == meanings, "{address}: {breaks}, {meanings}");
    }
}

#[test]
fn a_run_is_the_same_however_it_is_sliced() {
    // It halts in the ROM, in contended RAM and above that, and so covers each way to wait.
    const HALTS: &str = " org $7FFC\nagain: ld a,r\n halt\n nop\n halt\n ld ($5800),a\n ld bc,1\n call ROM_PAUSE\n jr again";
    let spectrum = format!(" include <zx48>\n{HALTS}");
    let mut zx128 = boot(zxforge_model::Computer::Zx128);
    zx128.start(build_text(Zx48, "a.asm", &spectrum).tape, Loading::Instant).unwrap();
    let zx81 = running(Zx81, "a.bas", "10 PRINT AT 0,0;RND\n20 GOTO 10", 0.5);
    for start in [running(Zx48, "a.asm", &spectrum, 0.5), zx128, zx81] {
        let end = start.machine.after(seconds(1.0));
        let [whole, rest @ ..] = [u64::MAX, 0, 7, 1001].map(|slice| {
            let mut machine = start.machine.clone();
            while machine.now() < end {
                machine.advance(machine.now().saturating_add(slice).min(end));
            }
            (machine.cpu, machine.now(), machine.peek_bytes(0, 0x10000))
        });
        assert!(rest.iter().all(|sliced| *sliced == whole), "{}", start.machine.computer());
    }
}

#[test]
fn a_clone_goes_the_same_way() {
    let program = "10 RANDOMIZE: PRINT AT 0,0;RND: BEEP .01,RND*20: GO TO 10";
    let first = running(Ts2068, "a.bas", program, 0.5);
    let [a, b, c] =
        [first.clone(), first, running(Ts2068, "a.bas", program, 0.5)].map(|mut driver| {
            driver.run_for(seconds(1.0));
            (driver.machine.cpu, driver.machine.now(), driver.machine.peek_bytes(0, 0x10000))
        });
    assert!(a == b && a == c);
}
