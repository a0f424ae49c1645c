//! How long the games keep a player waiting, in the machines' own time.

use std::time::Duration;
use zxforge_build::Built;
use zxforge_machine::{Cartridge, Driver, Event, Keys, Loading, Machine, Rom, Setup};
use zxforge_model::Model;
use zxforge_testkit::{boot, boot_with, build, line_of, rom, seconds, value_of};

const LIMIT: Duration = Duration::from_mins(1);

pub fn run() {
    println!("| Wait | Machine | Seconds |\n|---|---|---|");
    hyperchess(Model::Ts2068);
    hyperchess(Model::Zx48);
    hyperchess_cartridge();
    isolation("tapes/isolation.toml", Model::Zx81, "HIT A KEY");
    isolation("tapes/isolation.toml", Model::Ts1000, "HIT A KEY");
    isolation("tapes/isolation-zx80.toml", Model::Zx80, "MOVE?");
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
    let mut driver = boot(model);
    driver
        .start(zxforge_inspect::wind_to(&built.tape, "chesslodr").unwrap(), Loading::Instant)
        .unwrap();
    let start = Event::Line(line_of(&built, "start"));
    driver.wait(LIMIT, |_, event| event == start).unwrap();
    driver.hold_now(Keys::SPACE, seconds(2.0));
    time(&mut driver, "Hyperchess, from loading to the first prompt", |driver| {
        reach_prompt(driver, &built);
    });
    turns(&mut driver, &built, "Hyperchess");
}

fn hyperchess_cartridge() {
    let built = build("tapes/hyperchess-cartridge.toml");
    let image = rom(Model::Ts2068);
    let mut machine = Machine::new(Setup::of(Model::Ts2068), Rom::Stock(&image)).unwrap();
    let cartridge = Cartridge::from_dck(&built.cartridge().unwrap().to_bytes()).unwrap();
    machine.insert_cartridge(&cartridge).unwrap();
    let mut driver = Driver::new(machine);
    time(&mut driver, "The cartridge, from power-on to the first prompt", |driver| {
        reach_prompt(driver, &built);
    });
    turns(&mut driver, &built, "The cartridge");
}

/// Runs until the game is ready for a command's key.
fn reach_prompt(driver: &mut Driver, built: &Built) {
    let [ready, wanted] = ["play_on", "wanted"].map(|name| value_of(built, name));
    driver.machine.set_breakpoint(ready, true);
    let is_ready =
        |machine: &Machine, event| event == Event::Breakpoint(ready) && machine.peek(wanted) == 0;
    driver.wait(LIMIT, is_ready).unwrap();
    driver.machine.set_breakpoint(ready, false);
}

fn turns(driver: &mut Driver, built: &Built, version: &str) {
    for (what, keys) in [
        ("a scoutship's double step", "mg4e4"),
        ("a stardestroyer's capture, four squares away", "mb1d1 mh5g4 mb8c8 mg4c8"),
        ("a promotion", "md1e1 me4d4 me1f1 md4c4 mb2c2 mc4b5 mc2d2 mb5a6"),
        ("a hit", "md2e2 fa6a5"),
    ] {
        driver.type_text(keys).unwrap();
        time(driver, &format!("{version}, {what}"), |driver| reach_prompt(driver, built));
        assert!(driver.machine.screen().row_text(16).contains("YELLOW"), "{what} was refused");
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
    driver.type_text("\n").unwrap();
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
