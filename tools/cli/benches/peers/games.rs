//! How long the games keep a player waiting, in the machines' own time.

use std::time::Duration;
use zxforge_machine::{Driver, Event, Keys, Loading, Setup};
use zxforge_model::Model;
use zxforge_testkit::{boot, boot_with, build, line_of, seconds};

const LIMIT: Duration = Duration::from_mins(1);

pub fn run() {
    println!("| Wait | Machine | Seconds |\n|---|---|---|");
    hyperchess(Model::Ts2068);
    hyperchess(Model::Zx48);
    isolation("tapes/isolation.toml", Model::Zx81, "MOVE?");
    isolation("tapes/isolation.toml", Model::Ts1000, "MOVE?");
    isolation("tapes/isolation-zx80.toml", Model::Zx80, "▒");
}

fn time(driver: &mut Driver, what: &str, wait: impl FnOnce(&mut Driver)) {
    let start = driver.machine.now();
    wait(driver);
    println!(
        "| {what} | {} | {:.2} |",
        driver.machine.model(),
        driver.machine.since(start).as_secs_f64()
    );
}

fn hyperchess(model: Model) {
    let built = build("tapes/hyperchess.toml");
    let reach = |driver: &mut Driver, label| {
        let line = Event::Line(line_of(&built, label));
        driver.wait(LIMIT, |_, event| event == line).unwrap();
    };
    let mut driver = boot(model);
    driver
        .start(zxforge_inspect::wind_to(&built.tape, "chesslodr").unwrap(), Loading::Instant)
        .unwrap();
    reach(&mut driver, "start");
    driver.hold_now(Keys::SPACE, seconds(2.0));
    time(&mut driver, "Hyperchess, from loading to the first prompt", |driver| {
        reach(driver, "prompt");
    });
    for (what, keys) in [
        ("a scoutship's double step", "mg4e4"),
        ("a stardestroyer's capture, four squares away", "mb1d1 mh5g4 mb8c8 mg4c8"),
        ("a promotion", "md1e1 me4d4 me1f1 md4c4 mb2c2 mc4b5 mc2d2 mb5a6"),
    ] {
        driver.type_text(keys).unwrap();
        time(&mut driver, &format!("Hyperchess, {what}"), |driver| reach(driver, "prompt"));
        assert!(driver.machine.screen().find("YELLOW").is_some(), "{what} was refused");
    }
}

fn isolation(recipe: &str, model: Model, prompt: &str) {
    if model == Model::Zx80
        && let Some(lack) = zxforge_testkit::Need::Zx80Rom.lack()
    {
        return println!("| Isolation | ZX80 | skipped: {lack} |");
    }
    let mut driver = boot_with(Setup { ram: 1, ..Setup::of(model) });
    driver.start(build(recipe).tape, Loading::Instant).unwrap();
    time(&mut driver, "Isolation, to the first prompt", |driver| {
        driver.wait_for_text(prompt, LIMIT).unwrap();
    });
    // Every cell is tried, so the board fills up. The last entry that is taken starts the scoring.
    let mut cells =
        ('A'..='G').flat_map(|row| ('1'..='7').map(move |column| format!("{row}{column}\n")));
    loop {
        driver.type_text(&cells.next().unwrap()).unwrap();
        let mut ahead = driver.clone();
        ahead.wait_for_input(LIMIT).unwrap();
        if ahead.machine.report().is_some() {
            return time(&mut driver, "Isolation, scoring a full board", |driver| {
                driver.wait_for_text("POINTS", LIMIT).unwrap();
            });
        }
    }
}
