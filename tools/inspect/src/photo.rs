//! Pictures as PNG files.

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

/// How a picture differs from a PNG, in words, if it does. The PNG may be stored in any way.
pub fn difference(picture: &Picture, png: &[u8]) -> Option<String> {
    let colours = match colours(png, picture) {
        Ok(colours) => colours,
        Err(why) => return Some(why),
    };
    let differs = |&at: &usize| PALETTE[usize::from(picture.pixels[at])] != colours[at];
    let mut differing = (0..colours.len()).filter(differs);
    let first = differing.next()?;
    let (count, x, y) = (1 + differing.count(), first % picture.width, first / picture.width);
    Some(format!("{count} of its pixels differ, the first at {x},{y}"))
}

fn colours(png: &[u8], like: &Picture) -> Result<Vec<[u8; 3]>, String> {
    let unreadable = |error| format!("the file is not a PNG that can be read ({error})");
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if (width as usize, height as usize) != (like.width, like.height) {
        return Err(format!(
            "the file is {width} by {height} pixels, and the screen {} by {}",
            like.width, like.height
        ));
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut samples).map_err(unreadable)?.color_type.samples();
    let colour = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
    Ok(samples.chunks(channels).map(colour).collect())
}
