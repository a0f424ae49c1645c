//! What the display files of the Spectrum and the TS2068 look like.

/// The bytes of a Spectrum's pixels and colours.
pub const SIZE: usize = PIXELS + CELLS;
/// Where they load.
pub const ADDRESS: u16 = 0x4000;

const PIXELS: usize = 6144;
const CELLS: usize = 768;
const HIGH_COLOUR: usize = 2 * PIXELS;
/// The last byte is the one for port 255.
const HIGH_RESOLUTION: usize = 2 * PIXELS + 1;
const BLACK_ON_WHITE: u8 = 0o070;
const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;

/// A screen, without its border.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// 256, or 512 in high resolution.
    pub width: usize,
    /// Three quarters of the width.
    pub height: usize,
    /// The colour of each pixel, row by row: 0 to 7, or 8 more if it is bright.
    pub pixels: Vec<u8>,
    /// Whether any of it would flash.
    pub flashes: bool,
}

/// The length of a file that is no screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it ends at offset {0}, and a screen has {SIZE} bytes, or {PIXELS} without colours, or \
     {HIGH_COLOUR} or {HIGH_RESOLUTION} in the TS2068's modes"
)]
pub struct WrongSize(usize);

/// Reads an SCR file, whose length tells its mode.
pub fn read_scr(file: &[u8]) -> Result<Screen, WrongSize> {
    let scale = match file.len() {
        PIXELS | SIZE | HIGH_COLOUR => 1,
        HIGH_RESOLUTION => 2,
        other => return Err(WrongSize(other)),
    };
    let (width, height) = (256 * scale, 192 * scale);
    let mut screen = Screen { width, height, pixels: Vec::new(), flashes: false };
    for (y, column) in (0..height).flat_map(|y| (0..width / 8).map(move |column| (y, column))) {
        let (bits, attribute) = pixels_and_colours(file, column, y / scale);
        let [paper, ink] = [attribute >> 3, attribute].map(|it| it & 7 | (attribute & BRIGHT) >> 3);
        screen.pixels.extend((0..8).map(|x| if bits << x & 0x80 == 0 { paper } else { ink }));
        screen.flashes |= attribute & FLASH != 0;
    }
    Ok(screen)
}

fn pixels_and_colours(file: &[u8], column: usize, line: usize) -> (u8, u8) {
    // The display file swaps the two low octal digits of the line.
    let start = 32 * (line & 0o300 | line >> 3 & 7 | (line & 7) << 3);
    match file.len() {
        PIXELS => (file[start + column], BLACK_ON_WHITE),
        SIZE => (file[start + column], file[PIXELS + line / 8 * 32 + column]),
        HIGH_COLOUR => (file[start + column], file[PIXELS + start + column]),
        _ => {
            let ink = file[2 * PIXELS] >> 3 & 7;
            (file[column % 2 * PIXELS + start + column / 2], BRIGHT | (7 - ink) << 3 | ink)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::read_scr;

    #[test]
    fn each_mode_has_its_own_place_for_colours() {
        // The first pixel of the second line is ink, and the one after it is paper.
        for (size, (at, byte), row, expected) in [
            (6144, (0, 0), 256, [0, 7]),
            (6912, (6144, 0o112), 256, [10, 9]),
            (12288, (6144 + 256, 0o034), 256, [4, 3]),
            (12289, (12288, 0o016), 3 * 512, [9, 14]),
        ] {
            let mut file = vec![0; size];
            (file[256], file[at]) = (0x80, byte);
            assert_eq!(read_scr(&file).unwrap().pixels[row..][..2], expected, "{size}");
        }
        assert!(
            read_scr(&[0; 6911]).unwrap_err().to_string().starts_with("it ends at offset 6911")
        );
    }
}
