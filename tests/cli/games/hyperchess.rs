//! Thousands of random commands, legal and not, given to the tape and to the model alike.

use super::arena::{Command, letter};
use super::rules::{Dice, Game, Ship, Side, Square, squares};
use fastrand::Rng;
use std::collections::BTreeMap;
use zxforge_machine::{Driver, Event, Keys, Loading, Machine};
use zxforge_model::Model;
use zxforge_testkit::{boot, build, line_of, number_in, seconds, text_in, value_of};

const SEED_VARIABLE: u16 = 23670;

fn at_first_prompt(model: Model, wait_before_loading: f64) -> Driver {
    let mut driver = boot(model);
    driver.run_for(seconds(wait_before_loading));
    let tape = zxforge_inspect::wind_to(&build("tapes/hyperchess.toml").tape, "chesslodr").unwrap();
    driver.start(tape, Loading::Instant).unwrap();
    driver.hold_now(Keys::ENTER, seconds(2.0));
    driver.wait_for_input(seconds(5.0)).unwrap();
    driver
}

#[test]
fn the_ts2068_follows_the_rules() {
    follows_the_rules(Model::Ts2068, 1984, 1500);
}

#[test]
fn the_48k_follows_the_rules() {
    follows_the_rules(Model::Zx48, 1982, 700);
}

fn follows_the_rules(model: Model, seed: u64, commands: usize) {
    let (mut driver, mut rng) = (at_first_prompt(model, 0.0), Rng::with_seed(seed));
    let mut game = Game::new(Dice(driver.machine.peek_word(SEED_VARIABLE)));
    let stack = driver.machine.cpu.sp;
    let (mut count, mut turns, mut wins) = (0, 0, 0);
    // The dice depend on how long the program takes to start, so the wins come when they will.
    while count < commands || wins < 2 && count < 4 * commands {
        count += 1;
        let mover = game.to_move;
        let keys = command(&mut game, &mut rng);
        driver.type_text(&keys).unwrap();
        driver.wait_for_input(seconds(5.0)).unwrap();
        let context = format!("after command {count}, `{keys}`:\n{}", driver.machine.screen());
        assert_eq!(observed(&driver.machine), expected(&game), "{context}");
        assert_eq!(driver.machine.peek_word(SEED_VARIABLE), game.dice.0, "{context}");
        turns += usize::from(game.to_move != mover);
        if let Some(winner) = game.winner() {
            let words = format!("{winner:?} wins!").to_uppercase();
            assert!(driver.machine.screen().find(&words).is_some(), "{context}");
            driver.type_text("y").unwrap();
            (game, wins) = (Game::new(game.dice), wins + 1);
        } else {
            let state = ["white", "reports"].map(|name| number_in(&driver.machine, name) as u8);
            assert_eq!(state, [(game.to_move == Side::White).into(), game.reports], "{context}");
            assert_eq!(driver.machine.cpu.sp, stack, "the stack has leaked {context}");
        }
    }
    assert!(wins >= 2 && (count / 3..count * 2 / 3).contains(&turns), "{turns} turns, {wins} wins");
}

/// Plays a command in the model, and gives the keys for it, up to where the game would refuse it.
fn command(game: &mut Game, rng: &mut Rng) -> String {
    let any = |rng: &mut Rng| (rng.i32(1..=8), rng.i32(1..=8));
    let own: Vec<_> = squares().filter(|&square| game.own_ship(square).is_some()).collect();
    let from = if rng.u8(..10) == 0 { any(rng) } else { rng.choice(own).unwrap() };
    let near = |rng: &mut Rng, reach: i32| {
        [from.0, from.1].map(|at| (at + rng.i32(-reach..=reach)).clamp(1, 8)).into()
    };
    let name = |(file, rank): Square| format!("{}{rank}", char::from(b'a' + file as u8 - 1));
    let (ship, first) = (game.own_ship(from), name(from));
    match rng.u8(..20) {
        0..10 if ship.is_none() => format!("m{first}"),
        choice @ 0..10 => {
            let legal = rng.choice(game.destinations(from)).filter(|_| choice < 7);
            let to = legal.unwrap_or_else(|| if rng.bool() { near(rng, 2) } else { any(rng) });
            game.fly(from, to);
            format!("m{first}{}", name(to))
        }
        10..14 if ship.is_none_or(|ship| ship.bolts == 0) => format!("f{first}"),
        choice @ 10..14 => {
            let at = near(rng, if choice == 10 { 2 } else { 1 });
            game.fire(from, at);
            format!("f{first}{}", name(at))
        }
        14 | 15 => {
            game.warp(from);
            format!("w{first}")
        }
        16 if game.free_bases().is_empty() => "b".into(),
        16 => {
            game.refit(from);
            format!("b{first}")
        }
        17 | 18 if game.reports == 3 => "s".into(),
        17 | 18 => {
            let on = any(rng);
            game.report(on);
            format!("s{}", name(on))
        }
        _ => rng.choice(["x", "7", "m ", "fa ", "rn", "qn"]).unwrap().into(),
    }
}

/// Each square's ship, and then those in hyperspace, as letter, shields and bolts.
fn expected(game: &Game) -> (Vec<String>, String) {
    let spell =
        |ship: &Ship| format!("{}{}{}", char::from(letter(*ship)), ship.shields, ship.bolts);
    let board = squares().map(|square| game.board.get(&square).map(spell).unwrap_or_default());
    (board.collect(), game.hyperspace.iter().map(spell).collect())
}

/// The same from the program's variables, which must agree with the ink on the screen.
fn observed(machine: &Machine) -> (Vec<String>, String) {
    let [board, shields, bolts] =
        ["b$", "s$", "a$"].map(|name| text_in(machine, name).into_bytes());
    let screen = machine.screen();
    let ship = |(index, (file, rank)): (usize, Square)| {
        let ink = screen.rows[18 - 2 * rank as usize][2 * file as usize].attribute.ink();
        let drawn = [board[index].is_ascii_uppercase(), board[index].is_ascii_lowercase()];
        assert_eq!([ink == 7, ink == 6], drawn, "file {file}, rank {rank} of\n{screen}");
        let letters = [board[index], shields[index], bolts[index]].map(char::from);
        if letters[0] == '.' { String::new() } else { String::from_iter(letters) }
    };
    (squares().enumerate().map(ship).collect(), text_in(machine, "w$"))
}

/// The tape keeps step with the model's dice above, so this holds for the tape too.
#[test]
fn over_all_seeds_every_ship_and_every_square_is_as_likely_to_come_up() {
    let mut game = Game::new(Dice(0));
    game.hyperspace = game.board.values().copied().take(3).collect();
    let (mut ships, mut places) = (BTreeMap::new(), BTreeMap::new());
    for seed in 0..=u16::MAX {
        game.dice = Dice(seed);
        if let Some((ship, square)) = game.roll_for_re_entry() {
            *ships.entry(ship).or_insert(0.0) += 1.0;
            *places.entry(square).or_insert(0.0) += 1.0;
        }
    }
    let is_fair =
        |count: &f64, ways: f64, within: f64| (count * ways / 16_384.0 - 1.0).abs() < within;
    assert!(ships.len() == 3 && ships.values().all(|count| is_fair(count, 3.0, 0.01)), "{ships:?}");
    assert!(
        places.len() == 62 && places.values().all(|count| is_fair(count, 62.0, 0.06)),
        "{places:?}"
    );
}

#[test]
fn the_dice_depend_on_when_the_game_is_loaded() {
    let [early, late] = [0.0, 1.0]
        .map(|wait| at_first_prompt(Model::Ts2068, wait).machine.peek_word(SEED_VARIABLE));
    assert_ne!(early, late);
}

#[test]
fn the_computer_plays_itself_to_the_end_and_says_what_it_does() {
    let mut driver = at_first_prompt(Model::Ts2068, 0.0);
    let (built, stack) = (build("tapes/hyperchess.toml"), driver.machine.cpu.sp);
    let ends = ["turn", "victory"].map(|label| Event::Line(line_of(&built, label)));
    let mut game = Game::new(Dice(driver.machine.peek_word(SEED_VARIABLE)));
    driver.type_text("c1").unwrap();
    while game.winner().is_none() {
        driver.wait(seconds(12.0), |_, event| ends.contains(&event)).unwrap();
        let said = driver.machine.screen().row_text(22 + usize::from(game.to_move == Side::Yellow));
        let words: Vec<_> = said.split_whitespace().collect();
        let square = |name: &str| [0, 1].map(|at| i32::from(name.as_bytes()[at] % 16)).into();
        let command = match words[1..] {
            ["MOVES", from, "TO", to] => Command::Move(square(from), square(to)),
            ["FIRES", "FROM", from, "AT", at] => Command::Fire(square(from), square(at)),
            ["REFITS", from] => Command::Refit(square(from)),
            ["WARPS", from] => Command::Warp(square(from)),
            _ => panic!("it said `{said}`"),
        };
        assert!(Command::all(&game).contains(&command), "{said}");
        command.play(&mut game);
        assert_eq!(observed(&driver.machine), expected(&game), "{said}");
        if driver.machine.peek(value_of(&built, "levels")) == 0 {
            driver.type_text("c2").unwrap();
        }
    }
    driver.wait_for_text("ANOTHER GAME", seconds(3.0)).unwrap();
    driver.type_text("y ").unwrap();
    driver.wait_for_text("THE COMPUTER HAS STOPPED", seconds(10.0)).unwrap();
    driver.wait_for_input(seconds(1.0)).unwrap();
    assert_eq!(driver.machine.cpu.sp, stack);
}

#[test]
fn two_hundred_refused_moves_leak_no_stack() {
    let mut driver = at_first_prompt(Model::Ts2068, 0.0);
    let stack = driver.machine.cpu.sp;
    driver.type_text(&"mg4d4mh5e5".repeat(100)).unwrap();
    driver.wait_for_input(seconds(2.0)).unwrap();
    assert_eq!((driver.machine.report(), driver.machine.cpu.sp), (None, stack));
}
