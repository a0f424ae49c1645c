//! ZX0 on the machines, and pictures that are fitted to the screen.

use std::fmt::Write;
use zxforge_testkit::Sandbox;

/// Bytes with repeats both near and far.
fn sample(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut bytes: Vec<_> = (0..40).map(|_| random.u8(..)).collect();
    while bytes.len() < length {
        let from = random.usize(..bytes.len() - 20);
        bytes.extend_from_within(from..from + random.usize(..20));
        bytes.extend((0..random.usize(..4)).map(|_| random.u8(..)));
    }
    bytes.truncate(length);
    bytes
}

/// A script that loads a file, and expects bytes at an address when it has stopped.
fn script(load: &str, address: usize, bytes: &[u8]) -> String {
    let start = format!("load {load}\nwait input\nexpect report 0\n");
    (address..).step_by(16).zip(bytes.chunks(16)).fold(start, |mut script, (at, row)| {
        let row: Vec<_> = row.iter().map(u8::to_string).collect();
        writeln!(script, "expect byte {at} = {}", row.join(", ")).unwrap();
        script
    })
}

#[test]
fn the_built_in_decoder_unpacks_an_incbin_on_a_spectrum_and_on_a_zx81_in_slow() {
    let (sandbox, data) = (Sandbox::default(), sample(3000));
    sandbox.write("a.bin", &data);
    for (machine, address) in [("zx48", 50000), ("zx81", 26000)] {
        let source = format!(
            " include <{machine}>\n ld hl,packed\n ld de,{address}\n jp unzx0\n\
             packed: incbin \"a.bin\",zx0\n assert $-packed < 1500\n include <zx0>\n"
        );
        sandbox.write("a.asm", source);
        sandbox.write("a.zxtest", script("a.asm", address, &data));
        sandbox.ok("test a.zxtest");
    }
}

#[test]
fn a_recipe_compresses_bytes_and_screens() {
    let (sandbox, screen) = (Sandbox::default(), sample(6912));
    sandbox.write("a.scr", &screen);
    sandbox.write("a.asm", "show: ld hl,40000\n ld de,50000\n include <zx0>\n");
    sandbox.write("a.bas", "10 LOAD \"\" CODE: LOAD \"\" CODE: RANDOMIZE USR @show\n");
    sandbox.write("a.zxtest", script("a.toml", 50000, &screen));
    let write_recipe = |entry: &str| {
        let files = format!("{{ basic = 'a.bas' }}, {{ code = 'a.asm' }}, {{ {entry} }}");
        sandbox.write("a.toml", format!("machine = 'zx48'\nfile = [{files}]\n"));
    };
    for kind in ["bytes", "screen"] {
        write_recipe(&format!("{kind} = 'a.scr', compress = 'zx0', address = 40000"));
        sandbox.ok("test a.zxtest");
    }
    for (entry, refusal) in [
        ("screen = 'a.scr', compress = 'zx0'", "need an `address`"),
        ("screen = 'a.scr', address = 40000", "unknown key `address`"),
        ("bytes = 'a.scr', address = 40000, compress = 'zx7'", "should be `\"zx0\"`"),
    ] {
        write_recipe(entry);
        assert!(sandbox.fails("build").contains(refusal), "{entry}");
    }
}

/// A white screen with a line of three colours in each of its first two cells.
fn clashing_png() -> Vec<u8> {
    let mut samples = vec![0xFF; 256 * 192 * 3];
    samples[..48].copy_from_slice(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF].repeat(4));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 256, 192);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    file
}

#[test]
fn a_picture_that_clashes_is_refused_unless_it_may_be_fitted() {
    let sandbox = Sandbox::default();
    sandbox.write("a.png", clashing_png());
    let recipe = "machine = 'zx48'\n[[file]]\nscreen = 'a.png'\n";
    sandbox.write("a.toml", recipe);
    assert!(sandbox.fails("build").contains("`fit = true`"));
    sandbox.write("a.toml", format!("{recipe}fit = true\n"));
    let said = sandbox.run("build -o built.bin").with_status(0).stderr;
    assert!(said.contains("2 of the picture's 768 cells changed"), "{said}");
    let screen = sandbox.read("built.bin");
    assert_eq!((&screen[..3], screen[6144]), (&[0xFF, 0xFF, 0][..], 0o170));
}

#[test]
fn a_large_photograph_is_told_the_size_of_a_screen() {
    let (sandbox, mut file) = (Sandbox::default(), Vec::new());
    let encoder = png::Encoder::new(&mut file, 1600, 1200);
    encoder.write_header().unwrap().write_image_data(&vec![0; 1600 * 1200]).unwrap();
    sandbox.write("a.png", file);
    let said = sandbox.fails("convert a.png --fit -o a.scr");
    assert!(said.contains("a screen is 256 by 192 pixels, and this is 1600 by 1200"), "{said}");
}
