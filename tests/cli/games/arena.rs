//! Sets the computer's Z80 against other players, with the model of the rules as referee.

use super::rules::{Dice, Game, Kind, Ship, Side, Square, squares};
use fastrand::Rng;
use std::time::Duration;
use zxforge_build::Built;
use zxforge_machine::{Driver, Loading, Machine};
use zxforge_model::Model;
use zxforge_testkit::{boot, build, seconds, value_of};

/// A game that is still going after each side has had this many turns is undecided.
pub const MOST_TURNS: usize = 120;
/// The printer's buffer, which the game does not use.
const SCRATCH: u16 = 23296;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Square, Square),
    Fire(Square, Square),
    Refit(Square),
    Warp(Square),
}

impl Command {
    /// Every command that would end the turn.
    pub fn all(game: &Game) -> Vec<Self> {
        let mut all = Vec::new();
        for (&from, ship) in game.board.iter().filter(|(_, ship)| ship.side == game.to_move) {
            all.extend(game.destinations(from).into_iter().map(|to| Self::Move(from, to)));
            let is_near = |at: &&Square| from.0.abs_diff(at.0) <= 1 && from.1.abs_diff(at.1) <= 1;
            if ship.bolts > 0 {
                all.extend(game.board.keys().filter(is_near).map(|&at| Self::Fire(from, at)));
            }
            if ship.kind != Kind::Battleship {
                all.push(Self::Warp(from));
                all.extend(game.free_bases().first().map(|_| Self::Refit(from)));
            }
        }
        all
    }

    pub fn play(self, game: &mut Game) {
        match self {
            Self::Move(from, to) => game.fly(from, to),
            Self::Fire(from, at) => game.fire(from, at),
            Self::Refit(from) => game.refit(from),
            Self::Warp(from) => game.warp(from),
        }
    }

    /// The game after this command, if no ship comes back from hyperspace.
    pub fn tried(self, game: &Game) -> Game {
        let mut after = Game { hyperspace: Vec::new(), ..game.clone() };
        match self {
            Self::Warp(from) => {
                after.board.remove(&from);
                after.to_move = game.to_move.other();
            }
            _ => self.play(&mut after),
        }
        after
    }
}

/// One answer of the computer's.
pub struct Thought {
    pub command: Command,
    pub time: Duration,
    pub positions: u32,
}

/// The game's tape on an emulated machine, whose routines are called without its BASIC.
pub struct Computer {
    driver: Driver,
    built: Built,
}

impl Computer {
    pub fn new(model: Model) -> Self {
        let (mut driver, built) = (boot(model), build("tapes/hyperchess.toml"));
        let tape = zxforge_inspect::wind_to(&built.tape, "chesslodr").unwrap();
        driver.start(tape, Loading::Instant).unwrap();
        driver.wait_for_input(seconds(10.0)).unwrap();
        driver.machine.set_breakpoint(SCRATCH, true);
        Self { driver, built }
    }

    /// Panics if the answer is not a legal command.
    pub fn think(&self, game: &Game, level: u8, rng: &mut Rng) -> Thought {
        let address = |name| value_of(&self.built, name);
        let machine = &mut self.driver.machine.clone();
        let start = machine.now();
        machine.poke(address("chance"), &rng.u16(..).to_le_bytes());
        machine.poke(address("levels") + u16::from(game.to_move == Side::White), &[level]);
        machine.poke(SCRATCH + 1, &position(game));
        machine.cpu.hl = SCRATCH + 1;
        call(machine, address("read_position"));
        call(machine, address("think"));

        let [from, to] = ["order_from", "order_to"]
            .map(|name| [0, 1].map(|part| machine.peek(address(name) + part).into()).into());
        let command = match u8::try_from(machine.cpu.bc) {
            Ok(b'M') => Command::Move(from, to),
            Ok(b'F') => Command::Fire(from, to),
            Ok(b'B') => Command::Refit(from),
            Ok(b'W') => Command::Warp(from),
            key => panic!("{key:?} is no command"),
        };
        assert!(Command::all(game).contains(&command), "{command:?} in {}", diagram(game));
        let positions = machine.peek_bytes(address("positions"), 4).try_into().unwrap();
        Thought { command, time: machine.since(start), positions: u32::from_le_bytes(positions) }
    }

    /// All that one of the computer's generators believes the side to move can do.
    pub fn commands(&self, game: &Game, generator: &'static str) -> Vec<Command> {
        let address = |name| value_of(&self.built, name);
        let machine = &mut self.driver.machine.clone();
        machine.poke(SCRATCH + 1, &position(game));
        machine.cpu.hl = SCRATCH + 1;
        call(machine, address("read_position"));
        machine.cpu.a = address("EVERYTHING") as u8;
        machine.cpu.de = address("lists");
        call(machine, address(generator));

        let square = |code: u8| (i32::from(code % 16) + 1, 12 - i32::from(code / 16));
        let command = |entry: &[u8]| match (entry[1], square(entry[2]), square(entry[3])) {
            (0 | 1, from, to) => Command::Move(from, to),
            (2, from, at) => Command::Fire(from, at),
            (3, from, _) => Command::Refit(from),
            (_, from, _) => Command::Warp(from),
        };
        let length = machine.cpu.de - address("lists");
        machine.peek_bytes(address("lists"), length.into()).chunks(4).map(command).collect()
    }
}

/// `Driver::call` notes every write, and is too slow for hours of thought.
fn call(machine: &mut Machine, routine: u16) {
    machine.cpu.sp -= 2;
    machine.poke(machine.cpu.sp, &SCRATCH.to_le_bytes());
    machine.cpu.pc = routine;
    let deadline = machine.after(seconds(60.0));
    while machine.cpu.pc != SCRATCH {
        assert!(machine.now() < deadline, "the routine at {routine} has not returned");
        machine.advance(deadline);
    }
}

pub fn letter(ship: Ship) -> u8 {
    let letter = b"pnbrqk"[ship.kind as usize];
    if ship.side == Side::White { letter.to_ascii_uppercase() } else { letter }
}

/// As BASIC hands it over: letters, shields, bolts and the side to move.
fn position(game: &Game) -> Vec<u8> {
    let parts: [fn(Ship) -> u8; 3] = [letter, |it| b'0' + it.shields, |it| b'0' + it.bolts];
    let board = |part: fn(Ship) -> u8| {
        squares().map(move |square| game.board.get(&square).map_or(b'.', |&ship| part(ship)))
    };
    parts.into_iter().flat_map(board).chain([u8::from(game.to_move == Side::White)]).collect()
}

pub fn diagram(game: &Game) -> String {
    format!("{} for {:?}", String::from_utf8_lossy(&position(game)[..192]), game.to_move)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Any legal command but a shot at its own side.
    Random,
    /// Whichever command leaves it furthest ahead in ships and shields.
    Greedy,
    /// The same after the enemy's greediest reply, so it leaves nothing to be taken for free.
    Careful,
    Level(u8),
}

/// How far `side` is ahead, in scoutships' hundredths.
fn lead(game: &Game, side: Side) -> i32 {
    let worth = |ship: &Ship| {
        let worth = [80, 270, 260, 460, 830, 100_000][ship.kind as usize];
        (worth + 10 * i32::from(ship.shields)) * if ship.side == side { 1 } else { -1 }
    };
    game.board.values().map(worth).sum()
}

fn lead_after_reply(game: &Game, side: Side) -> i32 {
    let replies = if game.winner().is_some() { Vec::new() } else { Command::all(game) };
    let leads = replies.into_iter().map(|reply| lead(&reply.tried(game), side));
    leads.min().unwrap_or_else(|| lead(game, side))
}

pub fn random_command(game: &Game, rng: &mut Rng) -> Command {
    best_by(game, rng, |_| 0)
}

fn best_by(game: &Game, rng: &mut Rng, merit: impl Fn(Command) -> i32) -> Command {
    let mut all = Command::all(game);
    all.retain(|&it| !matches!(it, Command::Fire(_, at) if game.own_ship(at).is_some()));
    rng.shuffle(&mut all);
    all.into_iter().max_by_key(|&it| merit(it)).expect("a battleship can move, or a ship warp")
}

/// What a run of games came to, for the first of the two players.
#[derive(Debug, Default)]
pub struct Results {
    pub won: u32,
    pub lost: u32,
    pub undecided: u32,
    /// Its own answers, if it is the computer.
    pub thoughts: Vec<(Command, Duration, u32)>,
}

/// Plays a game for each seed. The first player is white if the seed is even.
pub fn play(computer: &Computer, players: [Player; 2], seeds: std::ops::Range<u64>) -> Results {
    let mut results = Results::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let mut game = Game::new(Dice(rng.u16(..)));
        let first = if seed % 2 == 0 { Side::White } else { Side::Yellow };
        for _ in 0..2 * MOST_TURNS {
            let side = game.to_move;
            let command = match players[usize::from(side != first)] {
                Player::Random => random_command(&game, &mut rng),
                Player::Greedy => best_by(&game, &mut rng, |it| lead(&it.tried(&game), side)),
                Player::Careful => {
                    best_by(&game, &mut rng, |it| lead_after_reply(&it.tried(&game), side))
                }
                Player::Level(level) => {
                    let Thought { command, time, positions } =
                        computer.think(&game, level, &mut rng);
                    results.thoughts.extend((side == first).then_some((command, time, positions)));
                    command
                }
            };
            command.play(&mut game);
            if game.winner().is_some() {
                break;
            }
        }
        *match game.winner() {
            Some(winner) if winner == first => &mut results.won,
            Some(_) => &mut results.lost,
            None => &mut results.undecided,
        } += 1;
    }
    results
}
