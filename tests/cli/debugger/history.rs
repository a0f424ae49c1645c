//! The past is replayed exactly, and being watched changes nothing.

use zxforge_debug::{Console, Debugger, Direction, Motion, Reply, Stop};
use zxforge_machine::{Driver, Keys, Loading, Machine};
use zxforge_model::Model;
use zxforge_testkit::{boot, build_text, seconds};

const PROGRAM: &str = "\
10 LET A$=\"\"
20 LET A$=INKEY$+A$
30 IF LEN A$>20 THEN LET A$=\"\"
40 PRINT AT RND*10,0;A$
50 GOSUB 100
60 GOTO 20
100 LET N=RND
110 RETURN
";

/// At the moment before the tape is loaded, as pulses.
fn debugger(model: Model) -> Debugger {
    let mut debugger = Debugger::new(boot(model).machine, std::sync::Arc::default());
    let tape = build_text(model, "a.bas", PROGRAM).tape;
    debugger.plan(|driver| driver.start(tape, Loading::Real)).unwrap();
    debugger
}

fn state(machine: &Machine) -> (u64, Vec<u8>) {
    (machine.now(), serde_json::to_vec(&machine.save_state()).unwrap())
}

fn go(debugger: &mut Debugger, motion: &Motion, direction: Direction) -> Stop {
    debugger.go(motion, direction).unwrap();
    debugger.run_to_stop()
}

#[test]
fn a_debugged_machine_runs_as_any_other_does() {
    for model in [Model::Zx48, Model::Zx81] {
        let (mut debugger, mut driver) = (debugger(model), Driver::new(boot(model).machine));
        go(&mut debugger, &Motion::Entry, Direction::Forward);
        debugger.settings.limit = Some(seconds(2.0));
        go(&mut debugger, &Motion::Continue, Direction::Forward);
        driver.start(build_text(model, "a.bas", PROGRAM).tape, Loading::Real).unwrap();
        let end = debugger.machine().now();
        driver.finish_typing();
        while driver.machine.now() < end {
            driver.machine.advance(end);
        }
        assert!(state(&driver.machine) == state(debugger.machine()), "{model}");
    }
}

#[test]
fn steps_back_pass_through_the_same_machines_with_keys_and_tape() {
    for model in [Model::Ts2068, Model::Zx81] {
        let (mut debugger, mut random) = (debugger(model), fastrand::Rng::with_seed(13));
        go(&mut debugger, &Motion::Entry, Direction::Forward);
        let mut seen = vec![state(debugger.machine())];
        for _ in 0..60 {
            let key = random.choice("AB  ".chars().collect::<Vec<_>>()).and_then(Keys::labelled);
            debugger.hold(key.unwrap_or(Keys::NONE));
            go(&mut debugger, &Motion::Step, Direction::Forward);
            seen.push(state(debugger.machine()));
        }
        assert!(debugger.evaluate("A$", 0).unwrap().plain().len() > 1, "no key was seen");
        for earlier in seen.iter().rev().skip(1) {
            go(&mut debugger, &Motion::Step, Direction::Backward);
            assert!(state(debugger.machine()) == *earlier, "{model}");
        }
        let stop = go(&mut debugger, &Motion::Continue, Direction::Backward);
        assert!(matches!(stop, Stop::StartOfHistory));
        for later in &seen {
            go(&mut debugger, &Motion::Step, Direction::Forward);
            assert!(state(debugger.machine()) == *later, "{model}");
        }
    }
}

#[test]
fn a_pause_ends_a_step_that_is_being_repeated() {
    let (mut debugger, mut console) = (debugger(Model::Zx48), Console::default());
    go(&mut debugger, &Motion::Entry, Direction::Forward);
    console.obey("stepi 1000", &mut debugger).unwrap();
    for is_paused in [false, true] {
        if is_paused {
            debugger.pause();
        }
        let stop = debugger.run_to_stop();
        assert_eq!(console.stopped(&stop, &mut debugger) != Reply::Run, is_paused);
    }
}

#[test]
fn no_jumble_of_words_panics_and_completion_offers_only_what_fits() {
    let words: Vec<_> = "b w rwatch p x/4 x/p set list disas until who s n rs rn fin si info frame up log cond ignore clear \
        display if count port byte word a hl A$ N $ $8000 65535 65536 0 1 20 20:1 : , ( ) [ ] * - = \" ' { } @ é £ TO 1e 1e-"
        .split_whitespace()
        .collect();
    let (mut debugger, mut console) = (debugger(Model::Zx48), Console::default());
    go(&mut debugger, &Motion::Entry, Direction::Forward);
    debugger.start_here();
    debugger.settings.limit = Some(seconds(0.05));
    let (vocabulary, mut random, mut obeyed) =
        (Console::vocabulary(&debugger), fastrand::Rng::with_seed(7), 0);
    for _ in 0..1500 {
        let mut line = words[random.usize(..25)].to_owned() + " ";
        for _ in 0..random.usize(..5) {
            line += words[random.usize(25..words.len())];
            line += if random.bool() { " " } else { "" };
        }
        let (start, completions) = vocabulary.complete(&line);
        assert!(completions.iter().all(|word| word.starts_with(&line[start..])));
        let reply = console.obey(&line, &mut debugger);
        obeyed += usize::from(reply.is_ok());
        if matches!(reply, Ok(Reply::Run)) {
            debugger.run_to_stop();
        }
    }
    assert!(obeyed > 100, "{obeyed}");
    assert_eq!(vocabulary.complete("reverse-s").1, ["reverse-step", "reverse-stepi"]);
    assert_eq!(vocabulary.complete("print 1+ROM_CL_S"), (8, vec!["ROM_CL_SET".into()]));
}
