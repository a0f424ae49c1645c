//! How well and how quickly Hyperchess's computer plays, on an emulated TS2068.
//!
//! `GAMES=10` plays fewer games, to try out a change.

use crate::arena::{self, Command, Computer, Player, Results};
use std::time::Duration;
use zxforge_model::Model;
use zxforge_testkit::{Ran, Sandbox, project};

const MATCHES: [(u8, Player); 6] = [
    (1, Player::Random),
    (1, Player::Careful),
    (2, Player::Random),
    (2, Player::Greedy),
    (2, Player::Careful),
    (3, Player::Level(2)),
];

pub fn run() {
    let games = std::env::var("GAMES").map_or(100, |it| it.parse().expect("GAMES is a number"));
    let computer = Computer::new(Model::Ts2068);
    println!("| Level | Against | Won | Lost | Undecided |\n|---|---|---|---|---|");
    let mut thoughts: [Vec<_>; 3] = Default::default();
    for (level, enemy) in MATCHES {
        let Results { won, lost, undecided, thoughts: more } =
            arena::play(&computer, [Player::Level(level), enemy], 0..games);
        println!("| {level} | {enemy:?} | {won} | {lost} | {undecided} |");
        thoughts[usize::from(level) - 1].extend(more);
    }

    println!(
        "\n| Level | Commands | Shots | Refits | Warps | Mean, s | Worst, s | Positions a second |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (level, thoughts) in (1..).zip(thoughts) {
        let count = |is: fn(&Command) -> bool| thoughts.iter().filter(|it| is(&it.0)).count();
        let total = thoughts.iter().map(|it| it.1).sum::<Duration>();
        let positions: f64 = thoughts.iter().map(|it| f64::from(it.2)).sum();
        println!(
            "| {level} | {} | {} | {} | {} | {:.2} | {:.2} | {:.0} |",
            thoughts.len(),
            count(|it| matches!(it, Command::Fire(..))),
            count(|it| matches!(it, Command::Refit(_))),
            count(|it| matches!(it, Command::Warp(_))),
            (total / thoughts.len() as u32).as_secs_f64(),
            thoughts.iter().map(|it| it.1).max().unwrap().as_secs_f64(),
            positions / total.as_secs_f64(),
        );
    }

    println!("\nLevel 3 playing itself for five minutes:\n");
    let mut command = Sandbox::default()
        .command("run tapes/hyperchess.toml --from chesslodr --keys c3c3 --seconds 300 --profile");
    let profile = Ran::of(command.current_dir(project(""))).with_status(0).stdout;
    profile.lines().take(20).for_each(|line| println!("{line}"));
}
