//! Pixels as text.

use super::fenced;

/// Rows of pixels, in which ink is `true`.
pub(super) type Tile = Vec<Vec<bool>>;

const MOST_TILES: usize = 8;

/// The tile of eight bytes.
pub(super) fn character(bytes: &[u8]) -> Tile {
    bytes.iter().map(|byte| (0..8).rev().map(|bit| byte >> bit & 1 == 1).collect()).collect()
}

/// Tiles side by side, each in a frame. A character is two rows, which makes pixels about square.
pub(super) fn draw(tiles: &[Tile]) -> Option<String> {
    let (shown, height) = (&tiles[..tiles.len().min(MOST_TILES)], tiles.first()?.len());
    let across =
        |part: &dyn Fn(&Tile) -> String| shown.iter().map(part).collect::<Vec<_>>().join(" ");
    let edge = |left, right| across(&|tile| format!("{left}{}{right}", "─".repeat(tile[0].len())));
    let row = |y: usize| {
        across(&|tile| {
            let block = |x: usize| match (tile[y][x], tile.get(y + 1).is_some_and(|below| below[x]))
            {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            };
            format!("│{}│", (0..tile[y].len()).map(block).collect::<String>())
        })
    };
    let mut rows = vec![edge('┌', '┐')];
    rows.extend((0..height).step_by(2).map(row));
    rows.push(edge('└', '┘'));
    rows.extend(
        (tiles.len() > MOST_TILES).then(|| format!("and {} more", tiles.len() - MOST_TILES)),
    );
    Some(fenced(&rows.join("\n")))
}
