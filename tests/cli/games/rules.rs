//! The rules of Hyperchess, written from their description and not from the BASIC.

use std::collections::BTreeMap;

/// File and rank, from 1.
pub type Square = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    White,
    Yellow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scoutship,
    Shuttle,
    Starship,
    Stratocruiser,
    Stardestroyer,
    Battleship,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ship {
    pub side: Side,
    pub kind: Kind,
    /// In hundreds.
    pub shields: u8,
    pub bolts: u8,
}

/// The Sinclair generator, used as the game uses it: every other number.
#[derive(Clone, Copy)]
pub struct Dice(pub u16);

#[derive(Clone)]
pub struct Game {
    pub board: BTreeMap<Square, Ship>,
    pub hyperspace: Vec<Ship>,
    pub to_move: Side,
    pub reports: u8,
    pub dice: Dice,
}

use Kind::{Battleship, Scoutship, Shuttle, Stardestroyer, Starship, Stratocruiser};

impl Side {
    pub fn other(self) -> Self {
        if self == Self::White { Self::Yellow } else { Self::White }
    }

    fn home_file(self) -> i32 {
        if self == Self::White { 8 } else { 1 }
    }

    fn forward(self) -> i32 {
        if self == Self::White { -1 } else { 1 }
    }
}

impl Ship {
    fn new(side: Side, kind: Kind) -> Self {
        let strength = [2, 3, 4, 4, 7, 7][kind as usize];
        Self { side, kind, shields: strength, bolts: strength }
    }
}

impl Dice {
    /// From 0 to one less than `sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        let next = |seed: usize| 75 * (seed + 1) % 65_537 - 1;
        self.0 = next(next(self.0.into())) as u16;
        usize::from(self.0) * sides / 65_536
    }
}

/// In the order that a page is read.
pub fn squares() -> impl Iterator<Item = Square> {
    (1..=8).rev().flat_map(|rank| (1..=8).map(move |file| (file, rank)))
}

impl Game {
    pub fn new(dice: Dice) -> Self {
        let home = [
            Stratocruiser,
            Shuttle,
            Starship,
            Battleship,
            Stardestroyer,
            Starship,
            Shuttle,
            Stratocruiser,
        ];
        let mut board = BTreeMap::new();
        for side in [Side::White, Side::Yellow] {
            for (rank, kind) in (1..).zip(home) {
                board.insert((side.home_file(), rank), Ship::new(side, kind));
                board.insert((side.home_file() + side.forward(), rank), Ship::new(side, Scoutship));
            }
        }
        Self { board, hyperspace: Vec::new(), to_move: Side::White, reports: 0, dice }
    }

    pub fn own_ship(&self, square: Square) -> Option<Ship> {
        self.board.get(&square).copied().filter(|ship| ship.side == self.to_move)
    }

    pub fn winner(&self) -> Option<Side> {
        let has_battleship =
            |side| self.board.values().any(|ship| ship.side == side && ship.kind == Battleship);
        [Side::White, Side::Yellow].into_iter().find(|side| !has_battleship(side.other()))
    }

    pub fn free_bases(&self) -> Vec<Square> {
        [5, 4]
            .map(|rank| (self.to_move.home_file(), rank))
            .into_iter()
            .filter(|base| !self.board.contains_key(base))
            .collect()
    }

    /// Every square that a ship may move to.
    pub fn destinations(&self, from: Square) -> Vec<Square> {
        const STRAIGHT: [Square; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        const SLANT: [Square; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
        const JUMPS: [Square; 8] =
            [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
        let Some(Ship { side, kind, .. }) = self.own_ship(from) else { return Vec::new() };
        let rays = |directions: &[Square], reach| {
            directions.iter().flat_map(|&way| self.ray(from, way, reach)).collect::<Vec<_>>()
        };
        match kind {
            Shuttle => rays(&JUMPS, 1),
            Starship => rays(&SLANT, 7),
            Stratocruiser => rays(&STRAIGHT, 7),
            Stardestroyer => rays(&[STRAIGHT, SLANT].concat(), 7),
            Battleship => rays(&[STRAIGHT, SLANT].concat(), 1),
            Scoutship => {
                let forward = side.forward();
                let mut ahead =
                    rays(&[(forward, 0)], if from.0 == side.home_file() + forward { 2 } else { 1 });
                ahead.retain(|to| !self.board.contains_key(to));
                ahead.extend(
                    rays(&[(forward, 1), (forward, -1)], 1)
                        .iter()
                        .filter(|to| self.board.contains_key(to)),
                );
                ahead
            }
        }
    }

    /// The squares in one direction, up to and with the first enemy.
    fn ray(&self, from: Square, way: Square, reach: i32) -> Vec<Square> {
        let mut open = true;
        (1..=reach)
            .map(|step| (from.0 + step * way.0, from.1 + step * way.1))
            .take_while(|&to| {
                (1..=8).contains(&to.0) && (1..=8).contains(&to.1) && self.own_ship(to).is_none()
            })
            .take_while(|to| std::mem::replace(&mut open, !self.board.contains_key(to)))
            .collect()
    }

    pub fn fly(&mut self, from: Square, to: Square) {
        if self.destinations(from).contains(&to) {
            let ship = self.board.remove(&from).unwrap();
            self.land(ship, to);
            self.end_turn();
        }
    }

    pub fn warp(&mut self, from: Square) {
        if self.own_ship(from).is_some_and(|ship| ship.kind != Battleship) {
            self.hyperspace.extend(self.board.remove(&from));
            self.end_turn();
        }
    }

    pub fn fire(&mut self, from: Square, at: Square) {
        if from.0.abs_diff(at.0) <= 1 && from.1.abs_diff(at.1) <= 1 && self.board.contains_key(&at)
        {
            self.board.entry(from).and_modify(|ship| ship.bolts -= 1);
            self.board.entry(at).and_modify(|ship| ship.shields -= 1);
            self.board.retain(|_, ship| ship.shields > 0);
            self.end_turn();
        }
    }

    pub fn refit(&mut self, from: Square) {
        if let Some(ship) = self.own_ship(from).filter(|ship| ship.kind != Battleship) {
            let bases = self.free_bases();
            let base = if bases.len() == 2 { bases[self.dice.roll(2)] } else { bases[0] };
            self.board.remove(&from);
            self.land(Ship::new(ship.side, ship.kind), base);
            self.end_turn();
        }
    }

    pub fn report(&mut self, on: Square) {
        self.reports += u8::from(self.board.contains_key(&on));
    }

    fn land(&mut self, ship: Ship, on: Square) {
        let is_promoted = ship.kind == Scoutship && on.0 == ship.side.other().home_file();
        self.board.insert(on, if is_promoted { Ship::new(ship.side, Stardestroyer) } else { ship });
    }

    fn end_turn(&mut self) {
        if self.winner().is_none() {
            if let Some((index, square)) = self.roll_for_re_entry() {
                let ship = self.hyperspace.remove(index);
                self.land(ship, square);
            }
            (self.to_move, self.reports) = (self.to_move.other(), 0);
        }
    }

    /// Which ship comes back, and where, if one does.
    pub fn roll_for_re_entry(&mut self) -> Option<(usize, Square)> {
        if self.hyperspace.is_empty() || self.dice.roll(4) != 0 {
            return None;
        }
        let index = self.dice.roll(self.hyperspace.len());
        let mut rolled = std::iter::repeat_with(|| squares().nth(self.dice.roll(64)).unwrap());
        rolled
            .find(|square| self.board.get(square).is_none_or(|ship| ship.kind != Battleship))
            .map(|square| (index, square))
    }
}
