//! The computer's play, checked against the model of the rules.

use super::arena::{self, Command, Computer, Player, diagram, random_command};
use super::rules::{Dice, Game, Kind, Ship, Side, squares};
use fastrand::Rng;
use std::collections::BTreeSet;
use zxforge_model::Model;
use zxforge_testkit::seconds;

use Kind::{Battleship, Scoutship, Shuttle, Stardestroyer, Starship, Stratocruiser};

const KINDS: [Kind; 6] = [Scoutship, Shuttle, Starship, Stratocruiser, Stardestroyer, Battleship];
const FULL_STRENGTHS: [u8; 6] = [2, 3, 4, 4, 7, 7];

/// Ships strewn anywhere, in any state of repair. There are up to `most` a side.
fn strewn(rng: &mut Rng, most: usize, kinds: &[Kind]) -> Game {
    let mut game = Game::new(Dice(rng.u16(..)));
    let mut free: Vec<_> = squares().collect();
    rng.shuffle(&mut free);
    game.board.clear();
    for (side, far_file) in [(Side::White, 1), (Side::Yellow, 8)] {
        for index in 0..rng.usize(most.div_ceil(2)..=most) {
            let square = free.pop().unwrap();
            let kind = match *rng.choice(kinds).unwrap() {
                _ if index == 0 => Battleship,
                Scoutship if square.0 == far_file => Stardestroyer,
                kind => kind,
            };
            let full = FULL_STRENGTHS[kind as usize];
            let ship = Ship { side, kind, shields: rng.u8(1..=full), bolts: rng.u8(..=full) };
            game.board.insert(square, ship);
        }
    }
    game.to_move = if rng.bool() { Side::White } else { Side::Yellow };
    game
}

/// White to move. Each ship is a letter and a square, then its shields and bolts unless it is new.
fn set_up(ships: &str) -> Game {
    let mut game = Game::new(Dice(0));
    let ship = |text: &str| {
        let codes = text.as_bytes();
        let index = b"pnbrqk".iter().position(|it| it.eq_ignore_ascii_case(&codes[0])).unwrap();
        let side = if codes[0].is_ascii_uppercase() { Side::White } else { Side::Yellow };
        let digit = |at: usize| codes.get(at).map_or(FULL_STRENGTHS[index], |it| it - b'0');
        let square = (i32::from(codes[1] - b'a' + 1), digit(2).into());
        (square, Ship { side, kind: KINDS[index], shields: digit(3), bolts: digit(4) })
    };
    game.board = ships.split(' ').map(ship).collect();
    game
}

fn can_win(game: &Game) -> bool {
    Command::all(game).iter().any(|it| it.tried(game).winner() == Some(game.to_move))
}

#[test]
fn it_knows_every_command_but_the_shot_that_would_lose_at_once() {
    let (computer, mut rng) = (Computer::new(Model::Ts2068), Rng::with_seed(1));
    for _ in 0..500 {
        let game = strewn(&mut rng, 16, &KINDS[..5]);
        let mut legal = Command::all(&game);
        legal.retain(|it| it.tried(&game).winner() != Some(game.to_move.other()));
        let [known, legal] = [computer.commands(&game, "generate"), legal].map(|commands| {
            let mut names: Vec<_> = commands.iter().map(|it| format!("{it:?}")).collect();
            names.sort();
            names
        });
        assert_eq!(known, legal, "{}", diagram(&game));
    }
}

#[test]
fn it_knows_every_capture_every_promotion_and_a_bolt_for_each_frail_enemy() {
    let (computer, mut rng) = (Computer::new(Model::Ts2068), Rng::with_seed(8));
    for _ in 0..500 {
        let game = strewn(&mut rng, 16, &KINDS[..5]);
        let is_wanted = |command: &Command| match *command {
            Command::Move(from, to) => {
                let is_promoted = game.board[&from].kind == Scoutship && [1, 8].contains(&to.0);
                is_promoted || game.board.contains_key(&to)
            }
            Command::Fire(_, at) => game.own_ship(at).is_none() && game.board[&at].shields == 1,
            _ => false,
        };
        let wanted: Vec<_> = Command::all(&game).into_iter().filter(is_wanted).collect();
        let known = computer.commands(&game, "generate_captures");
        assert!(known.iter().all(|it| wanted.contains(it)), "{}", diagram(&game));
        let outcome = |command: &Command| match command {
            Command::Fire(_, at) => format!("{at:?}"),
            other => format!("{other:?}"),
        };
        let [known, wanted] =
            [known, wanted].map(|it| it.iter().map(outcome).collect::<BTreeSet<_>>());
        assert_eq!(known, wanted, "{}", diagram(&game));
    }
}

#[test]
fn level_2_takes_a_battleship_if_it_can_and_saves_its_own_if_it_can() {
    let (computer, mut rng) = (Computer::new(Model::Ts2068), Rng::with_seed(2));
    let (mut wins, mut rescues) = (0, 0);
    for round in 0..300 {
        let game = strewn(&mut rng, [3, 6, 12][round % 3], &KINDS[..5]);
        let is_safe = |it: &Command| {
            let after = it.tried(&game);
            after.winner().is_none() && !can_win(&after)
        };
        let chosen = computer.think(&game, 2, &mut rng).command;
        let all = Command::all(&game);
        let safe = all.iter().filter(|it| is_safe(it)).count();
        if can_win(&game) {
            assert_eq!(chosen.tried(&game).winner(), Some(game.to_move), "{}", diagram(&game));
            wins += 1;
        } else if safe > 0 {
            assert!(is_safe(&chosen), "{chosen:?} in {}", diagram(&game));
            rescues += usize::from(safe < all.len() / 2);
        }
    }
    assert!(wins > 50 && rescues > 30, "{wins} wins, {rescues} rescues");
}

#[test]
fn it_plays_this_game_and_not_just_chess() {
    let (computer, mut rng) = (Computer::new(Model::Ts2068), Rng::with_seed(3));
    for (why, ships, command) in [
        ("a bolt ends it", "Kh4 Pb4 ka417", Command::Fire((2, 4), (1, 4))),
        ("a bolt takes a guarded ship", "Kh4 Pe4 qd417 pc3 ka8", Command::Fire((5, 4), (4, 4))),
        ("it promotes", "Kh4 Pb2 ka8", Command::Move((2, 2), (1, 2))),
        (
            "a wreck is refitted",
            "Kh4 Qe110 Pg4 Pg3 Pg5 ka7 pb8 pb7 pb6 pa6 ra8",
            Command::Refit((5, 1)),
        ),
        ("a trapped ship warps", "Kh4 Ph5 Na1 bd4 pa4 pb1 kd8", Command::Warp((1, 1))),
    ] {
        for level in [2, 3] {
            let chosen = computer.think(&set_up(ships), level, &mut rng).command;
            assert_eq!(chosen, command, "{why}, at level {level}");
        }
    }
}

#[test]
fn only_a_jump_to_a_starbase_or_a_wasted_bolt_may_save_the_battleship() {
    let (computer, mut rng) = (Computer::new(Model::Ts2068), Rng::with_seed(4));
    let blocked = computer.think(&set_up("Kh1 Pc1 rh8 rg8 ka8"), 2, &mut rng);
    assert_eq!(blocked.command, Command::Refit((3, 1)));
    let cornered = computer.think(&set_up("Kh1 qf2 ka8"), 2, &mut rng);
    assert_eq!(cornered.command, Command::Fire((8, 1), (8, 1)));
}

#[test]
fn each_level_keeps_its_time_in_the_wildest_positions() {
    let mut rng = Rng::with_seed(5);
    for model in [Model::Ts2068, Model::Zx48] {
        let computer = Computer::new(model);
        // Of level 1's second, BASIC needs half.
        for (level, limit, rounds) in [(1, 0.45, 40), (2, 7.2, 10), (3, 29.0, 3)] {
            let games = std::iter::repeat_with(|| strewn(&mut rng, 16, &KINDS[..5]));
            let games: Vec<_> = games.filter(|it| !can_win(it)).take(rounds).collect();
            for game in games {
                let time = computer.think(&game, level, &mut rng).time;
                assert!(time <= seconds(limit), "level {level}: {time:?} in {}", diagram(&game));
            }
        }
    }
}

#[test]
fn every_level_varies_its_openings() {
    let (computer, mut rng) = (Computer::new(Model::Ts2068), Rng::with_seed(6));
    for (level, rounds) in [(1, 12), (2, 12), (3, 6)] {
        let opening = |_| format!("{:?}", computer.think(&set_out(), level, &mut rng).command);
        let openings: BTreeSet<_> = (0..rounds).map(opening).collect();
        assert!(openings.len() >= 3, "level {level}: {openings:?}");
    }
}

fn set_out() -> Game {
    Game::new(Dice(0))
}

#[test]
fn it_gives_only_legal_commands_whatever_it_meets() {
    let (computer, mut rng) = (Computer::new(Model::Zx48), Rng::with_seed(7));
    let mut game = set_out();
    for _ in 0..400 {
        if game.winner().is_some() {
            game = Game::new(game.dice);
        }
        let legal = computer.think(&game, 1, &mut rng).command;
        if rng.u8(..4) == 0 { legal } else { random_command(&game, &mut rng) }.play(&mut game);
    }
}

#[test]
fn level_2_beats_a_greedy_player() {
    let results =
        arena::play(&Computer::new(Model::Ts2068), [Player::Level(2), Player::Greedy], 0..4);
    assert_eq!(results.won, 4);
}
