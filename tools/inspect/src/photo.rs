//! Pictures as PNG files.

pub use crate::compat::difference;

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};
use std::io::Cursor;
use zxforge_machine::{PALETTE, Picture};

/// A picture as a PNG.
///
/// # Panics
/// If the picture's size is not that of its pixels.
pub fn to_png(picture: &Picture) -> Vec<u8> {
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, picture.width as u32, picture.height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_filter(png::Filter::NoFilter);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&picture.pixels));
    written.expect("a whole picture, written to memory");
    png
}

/// How a PNG differs from a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Difference {
    #[error("the file is not a PNG that can be read ({0})")]
    Unreadable(String),
    #[error("the file is {} by {} pixels, and the screen {} by {}", file.0, file.1, screen.0, screen.1)]
    Size { file: (usize, usize), screen: (usize, usize) },
    #[error("{count} of its pixels differ, the first at {x},{y}")]
    Pixels { count: usize, x: usize, y: usize },
}

/// Whether a PNG shows a picture. The PNG may be stored in any way.
pub fn compare(picture: &Picture, png: &[u8]) -> Result<(), Difference> {
    let colours = colours(png, picture)?;
    let differs = |&at: &usize| PALETTE[usize::from(picture.pixels[at])] != colours[at];
    let mut differing = (0..colours.len()).filter(differs);
    let Some(first) = differing.next() else { return Ok(()) };
    let (count, x, y) = (1 + differing.count(), first % picture.width, first / picture.width);
    Err(Difference::Pixels { count, x, y })
}

fn colours(png: &[u8], like: &Picture) -> Result<Vec<[u8; 3]>, Difference> {
    let unreadable = |error: png::DecodingError| Difference::Unreadable(error.to_string());
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    let (file, screen) = ((width as usize, height as usize), (like.width, like.height));
    if file != screen {
        return Err(Difference::Size { file, screen });
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut samples).map_err(unreadable)?.color_type.samples();
    let colour = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
    Ok(samples.chunks(channels).map(colour).collect())
}
