//! Pictures from PNG files.

use crate::Run;
use zxforge_asm::{Assembler, fitted_screen_from_png, screen_from_png};
use zxforge_source::MemoryFiles;

type Colour = [u8; 4];
const BLACK: Colour = [0, 0, 0, 255];
const WHITE: Colour = [255, 255, 255, 255];
const CLEAR: Colour = [0, 0, 0, 0];
const RED: Colour = [215, 0, 0, 255];
const YELLOW: Colour = [215, 215, 0, 255];
const BRIGHT_CYAN: Colour = [0, 255, 255, 255];

fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> Colour) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let samples: Vec<_> =
        (0..width * height).flat_map(|at| colour(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    file
}

fn include(png: Vec<u8>, operands: &str) -> Run {
    let files = MemoryFiles::default().with("a.png", png);
    Run::with(format!(" incpng \"a.png\"{operands}"), &files, &Assembler::default())
}

#[test]
fn black_is_ink_and_white_or_nothing_is_paper() {
    let image = |paper| png(16, 2, move |x, y| if x == y || x == 15 { BLACK } else { paper });
    assert_eq!(include(image(WHITE), ",8,2").bytes(), [0x80, 0x40, 0x01, 0x01]);
    assert_eq!(include(image(CLEAR), ",16,2,rows").bytes(), [0x80, 0x01, 0x40, 0x01]);
    assert_eq!(include(image(WHITE), ",8,2,mirror,inverse").bytes(), [0xFE, 0xFD, 0x7F, 0x7F]);
}

#[test]
fn white_on_nothing_is_not_taken_for_an_empty_picture() {
    let image = png(8, 1, |x, _| if x == 0 { WHITE } else { CLEAR });
    assert_eq!(include(image, ",8,1").bytes(), [0x80]);
}

#[test]
fn an_image_can_be_compressed() {
    let image = png(64, 8, |x, _| if x % 2 == 0 { BLACK } else { WHITE });
    assert!(zxforge_asm::zx0::verify(include(image, ",zx0").bytes(), &[0xAA; 64]).is_some());
    assert_eq!(
        Run::of(" picture zx0\n endpicture").error(),
        "`zx0` is an option of `incpng` alone"
    );
}

#[test]
fn attributes_follow_the_pixels() {
    let image = png(16, 8, |x, _| [RED, YELLOW, BLACK, BRIGHT_CYAN][x as usize / 4]);
    assert_eq!(include(image, ",colour").bytes(), [&[0xF0; 16][..], &[0o062, 0o150]].concat());
}

#[test]
fn a_screen_is_in_the_order_of_the_display_file() {
    let image = png(256, 192, |x, y| if (x, y) == (9, 64 + 8 + 2) { BLACK } else { WHITE });
    let mut expected = [vec![0; 6144], vec![0o170; 768]].concat();
    expected[2048 + 2 * 256 + 32 + 1] = 0x40;
    assert_eq!(screen_from_png(&image).unwrap(), expected);
    assert_eq!(include(image, ",screen,colour").bytes(), expected);
}

#[test]
fn a_wrong_size_or_colour_names_the_cell() {
    let spotted = |spot| {
        png(24, 16, move |x, y| {
            if (x, y) == (17, 9) {
                spot
            } else if x % 2 == 0 {
                BLACK
            } else {
                WHITE
            }
        })
    };
    let place = "the cell in column 2, row 1 has the colour";
    assert_eq!(
        include(spotted(RED), "").error(),
        format!("{place} #D70000 at pixel 17,9, which is not black, white or transparent")
    );
    assert_eq!(
        include(spotted(RED), ",colour").error(),
        format!("{place} #D70000 at pixel 17,9, which is its third")
    );
    assert_eq!(
        include(spotted([128; 4]), ",colour").error(),
        format!("{place} #808080 at pixel 17,9, which is not one of the Spectrum's")
    );
    assert_eq!(
        include(spotted(WHITE), ",16,16").error(),
        "the image is 24 by 16 pixels, so its tile of 16 by 16 at the cell in column 2, row 0 is cut short"
    );
    assert!(include(png(8, 9, |_, _| WHITE), "").error().contains("column 0, row 1"));
    assert!(include(b"GIF89a".into(), "").error().starts_with("this is not a PNG"));
}

#[test]
fn only_the_cells_that_clash_are_fitted_and_they_are_counted() {
    const ORANGE: Colour = [230, 140, 20, 255];
    let image = png(24, 8, |x, y| match (x, y) {
        (8, 0) => ORANGE,
        (16, 0) => [255, 0, 0, 255],
        _ => [RED, YELLOW][x as usize / 4 % 2],
    });
    assert!(include(image.clone(), ",colour").said().contains("the option `fit`"));
    let run = include(image, ",fit,colour");
    assert!(
        run.said().starts_with("note: to fit the screen's colours, 2 of the picture's 3 cells")
    );
    let mut expected = [&[0xF0; 24][..], &[0o062; 3]].concat();
    expected[8] = 0x70;
    assert_eq!(run.assembly.bytes, expected);

    let greys = png(8, 1, |x, _| [36 * x as u8, 36 * x as u8, 36 * x as u8, 255]);
    assert_eq!(include(greys, ",8,1,fit").assembly.bytes, [0xF0]);
}

#[test]
fn any_image_can_be_fitted() {
    let hash = |x: u32, y: u32| (x / 3 + 977 * (y / 2)).wrapping_mul(2_654_435_761).to_be_bytes();
    let (screen, fitting) = fitted_screen_from_png(&png(256, 192, hash)).unwrap();
    assert_eq!((screen.len(), fitting.changed, fitting.cells), (6912, 768, 768));
}
