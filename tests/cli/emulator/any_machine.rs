//! Checks that suit every model. The ZX80's run from `tests/zx80`.

use zxforge_machine::{Event, Flash, Loading, Setup};
use zxforge_model::{Charset, Model};
use zxforge_testkit::{Sandbox, boot, boot_with, build_text, seconds, type_command};

pub fn every_character_can_be_typed_and_read_back(model: Model) {
    // The TS2068 shows these two as keywords, and a quote would end the string.
    let characters = model.charset().characters().map(|(_, c)| c).filter(|c| !"\"|~".contains(*c));
    let mut driver = boot(model);
    let typeable: Vec<_> = characters.filter(|&c| driver.machine.strokes_for(c).is_ok()).collect();
    assert!(typeable.len() >= if model == Model::Zx80 { 63 } else { 74 });
    driver
        .start(
            build_text(model, "a.bas", "10 INPUT A$\n20 CLS\n30 PRINT A$\n40 GO TO 10").tape,
            Loading::Instant,
        )
        .unwrap();
    for line in typeable.chunks(30) {
        let strokes =
            line.iter().chain(&['\n']).flat_map(|&c| driver.machine.strokes_for(c).unwrap());
        driver.press_each(&strokes.collect::<Vec<_>>()).unwrap();
        driver.wait_for_input(seconds(5.0)).unwrap();
        assert_eq!(
            driver.look().screen().row_text(0).trim_end(),
            String::from_iter(line),
            "{model}"
        );
    }
}

pub fn block_graphics_look_like_their_unicode_names(model: Model) {
    // By the bits of their quarters: top left, top right, bottom left, bottom right.
    const BLOCKS: &str = "▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    let mut driver = boot(model);
    driver
        .start(build_text(model, "a.bas", &format!("10 PRINT \"{BLOCKS}\"")).tape, Loading::Instant)
        .unwrap();
    driver.wait_for_input(seconds(5.0)).unwrap();
    let picture = driver.look().picture(Flash::Still);
    for column in 0..15 {
        let is_ink = |quarter: usize| {
            picture.at(32 + 8 * column + 7 * (quarter % 2), 24 + 7 * (quarter / 2)) == 0
        };
        let bits: usize = (0..4).map(|quarter| usize::from(is_ink(quarter)) << quarter).sum();
        assert_eq!(bits, column + 1, "{model}");
    }
}

pub fn what_is_saved_loads_again(model: Model) {
    let mut saver = boot(model);
    type_command(&mut saver, "10 PRINT 6*7");
    let save = if model == Model::Zx80 { "SAVE" } else { "SAVE \"A\"" };
    saver.enter(&zxforge_basic::typed_line(model, save).unwrap()).unwrap();
    if model.charset() == Charset::Spectrum {
        saver.type_text("\n").unwrap();
    }
    saver.run_for(seconds(2.0));

    let [instant, real] = [Loading::Instant, Loading::Real].map(|loading| {
        let mut driver = boot(model);
        let start = driver.machine.now();
        driver.start(saver.machine.saved(), loading).unwrap();
        driver.wait_for_text("42", seconds(2.0)).unwrap();
        driver.machine.since(start)
    });
    assert!(
        instant < seconds(3.0) && real > instant + seconds(1.5),
        "{model}: {instant:?}, {real:?}"
    );
}

pub fn a_report_is_given_in_words(model: Model) {
    let mut driver = boot(model);
    driver
        .start(build_text(model, "a.bas", "10 LET A=1\n20 PRINT B").tape, Loading::Instant)
        .unwrap();
    let report = driver.wait_for_report(seconds(5.0)).unwrap();
    assert_eq!(report.to_string(), "report 2 (Variable not found) in line 20");
    type_command(&mut driver, "PRINT A");
    assert_eq!(driver.machine.report().unwrap().to_string(), "report 0 (OK) in a direct command");
}

pub fn a_string_can_be_resized(model: Model) {
    let sandbox = Sandbox::default();
    sandbox
        .write("a.bas", "10 LET A$=\"AB\"\n20 LET N=7\n30 INPUT B$\n40 PRINT A$;N;B$\n50 GO TO 30");
    let steps = "set A$ = \"LONGER\"\ntype \"X\\n\"\nexpect text \"LONGER7X\"\n\
                 set A$ = \"\"\nset N = -3\nset B$ = \"THE ONE BEING INPUT\"\ntype \"Y\\n\"\nexpect text \"-3Y\" at 1,0";
    sandbox.write("a.zxtest", format!("machine {}\nload a.bas\n{steps}", model.id()));
    assert!(sandbox.ok("test").contains("1 passed"));
}

pub fn each_size_and_rate_works(model: Model) {
    for (ram, hz, frame_t_states) in
        [(1, 50, 64_170), (2, 60, 54_234), (16, 50, 64_170), (16, 60, 54_234)]
    {
        let mut driver = boot_with(Setup { model, ram, hz });
        assert_eq!(
            (driver.machine.cpu.sp + 100) / 1024,
            16 + u16::from(ram),
            "the stack is at the top"
        );
        type_command(&mut driver, "PRINT 1234");
        assert_eq!(driver.look().screen().find("1234"), Some((0, 0)));

        // The ROM counts each picture as it scans the keyboard. 310 lines of 207 T-states, or 262.
        let scan = if model == Model::Zx80 { 0x013F } else { 0x023E };
        driver.machine.set_breakpoint(scan, true);
        let [_, first, second] = [(); 3].map(|()| {
            driver.wait(seconds(1.0), |_, event| event == Event::Breakpoint(scan)).unwrap();
            driver.machine.now()
        });
        assert!(
            (second - first).abs_diff(frame_t_states) < 20,
            "{model} at {hz} Hz: {}",
            second - first
        );
    }
}

pub fn a_breakpoint_anywhere_changes_nothing(model: Model) {
    let tape = build_text(model, "a.bas", "10 PRINT 1\n20 INPUT A").tape;
    let [plain, with_breakpoints] = [false, true].map(|set| {
        let mut driver = boot(model);
        (0..=u16::MAX).for_each(|address| driver.machine.set_breakpoint(address, set));
        driver.start(tape.clone(), Loading::Instant).unwrap();
        let mut events = Vec::new();
        let reached = driver.wait(seconds(10.0), |machine, event| {
            let is_news = !matches!(event, Event::Ran | Event::Breakpoint(_));
            events.extend(is_news.then(|| (machine.now(), event)));
            event == Event::Line(20)
        });
        assert!(reached.is_ok(), "{model}");
        events
    });
    let first_difference = plain.iter().zip(&with_breakpoints).find(|(a, b)| a != b);
    assert_eq!((first_difference, plain.len()), (None, with_breakpoints.len()), "{model}");
}
