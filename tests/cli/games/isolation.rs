//! Whole games of Isolation, followed on the screen and scored here. The ZX80's run from `tests/zx80`.

use fastrand::Rng;
use zxforge_machine::{Driver, Loading, Setup};
use zxforge_model::Model;
use zxforge_testkit::{boot_with, build, seconds};

const GAMES: u64 = 4;
const FREE: char = '+';
const GREY: char = '▒';
const BLACK: char = '█';

type Board = [[char; 7]; 7];
type Cell = (usize, usize);

#[derive(Default, Debug)]
struct Totals {
    chances: u32,
    replies: u32,
    points: usize,
}

pub fn plays_whole_games(recipe: &str, machines: &[(Model, u8)]) {
    let (tape, mut totals, mut rng) = (build(recipe).tape, Totals::default(), Rng::with_seed(1982));
    for &(model, ram) in machines {
        for _ in 0..GAMES {
            let mut driver = boot_with(Setup { ram, ..Setup::of(model) });
            driver.start(tape.clone(), Loading::Instant).unwrap();
            if model != Model::Zx80 {
                start_after(&mut driver, rng.f64());
            }
            play(&mut driver, &mut rng, &mut totals);
        }
    }
    let share = f64::from(totals.replies) / f64::from(totals.chances);
    assert!((0.58..0.75).contains(&share) && totals.points > 10, "{totals:?}");
}

fn start_after(driver: &mut Driver, wait: f64) {
    driver.wait_for_text("HIT A KEY", seconds(2.0)).unwrap();
    driver.run_for(seconds(wait));
    driver.type_text("\n").unwrap();
    driver.wait_for_text("MOVE?", seconds(2.0)).unwrap();
}

/// The first grey man of a ZX81 that loads at once, if the player starts after so many seconds.
#[allow(dead_code, reason = "the ZX80's tests have no use for it")]
pub fn first_man(wait: f64) -> Cell {
    let mut driver = boot_with(Setup { ram: 1, ..Setup::of(Model::Zx81) });
    driver.start(build("tapes/isolation.toml").tape, Loading::Instant).unwrap();
    start_after(&mut driver, wait);
    cells(&look(&mut driver), GREY).next().unwrap()
}

fn play(driver: &mut Driver, rng: &mut Rng, totals: &mut Totals) {
    let mut board = look(driver);
    assert_eq!(cells(&board, GREY).count(), 1);
    let give_up_at = if rng.u8(..4) == 0 { 20 } else { 0 };
    while cells(&board, FREE).count() > give_up_at {
        driver.run_for(seconds(rng.f64()));
        let cell =
            if rng.u8(..5) == 0 { (rng.usize(..7), rng.usize(..7)) } else { best_move(&board) };
        driver.type_text(&format!("{}{}\n", char::from(b'A' + cell.0 as u8), cell.1 + 1)).unwrap();
        let after = look(driver);
        if board[cell.0][cell.1] == FREE {
            board[cell.0][cell.1] = BLACK;
            totals.chances += u32::from(cells(&board, FREE).count() > 0);
            let reply = cells(&board, FREE).find(|&(row, column)| after[row][column] == GREY);
            if let Some((row, column)) = reply {
                board[row][column] = GREY;
                totals.replies += 1;
            }
        }
        assert_eq!(after, board);
    }
    if give_up_at > 0 {
        driver.type_text("0\n").unwrap();
        assert_eq!(look(driver), board);
    }
    let is_isolated =
        |&man: &Cell| neighbours(man).all(|(row, column)| board[row][column] == BLACK);
    let points = cells(&board, GREY).filter(is_isolated).count();
    assert_eq!(driver.look().screen().row_text(10).trim_end(), format!("POINTS = {points}"));
    assert_eq!(driver.machine.report().unwrap().code, '0');
    totals.points += points;
}

fn look(driver: &mut Driver) -> Board {
    driver.wait_for_input(seconds(5.0)).unwrap();
    let screen = driver.look().screen();
    std::array::from_fn(|row| {
        std::array::from_fn(|column| screen.rows[row + 1][column + 2].character)
    })
}

/// Closes in on the grey man that is nearest to being isolated.
fn best_move(board: &Board) -> Cell {
    let around =
        |man, wanted| neighbours(man).filter(move |&(row, column)| board[row][column] == wanted);
    let alone = cells(board, GREY)
        .filter(|&man| around(man, GREY).count() == 0 && around(man, FREE).count() > 0);
    let nearest = alone.min_by_key(|&man| around(man, FREE).count());
    nearest.and_then(|man| around(man, FREE).next()).or(cells(board, FREE).next()).unwrap()
}

fn all_cells() -> impl Iterator<Item = Cell> {
    (0..7).flat_map(|row| (0..7).map(move |column| (row, column)))
}

fn cells(board: &Board, wanted: char) -> impl Iterator<Item = Cell> {
    all_cells().filter(move |&(row, column)| board[row][column] == wanted)
}

fn neighbours(of: Cell) -> impl Iterator<Item = Cell> {
    all_cells()
        .filter(move |&cell| cell != of && cell.0.abs_diff(of.0) <= 1 && cell.1.abs_diff(of.1) <= 1)
}
