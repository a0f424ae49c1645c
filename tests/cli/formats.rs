//! PZX, CSW, compressed audio and screens, through the commands.

use zxforge_testkit::{Sandbox, project};

#[test]
fn a_recipe_writes_pzx_and_csw_that_load_as_pulses_and_convert_back() {
    for (machine, image) in [("zx48", "tap"), ("zx81", "p")] {
        let sandbox = Sandbox::default();
        sandbox.write("a.bas", "10 PRINT \"HELLO\"\n");
        let files = "file = [{ text = 'A note' }, { basic = 'a.bas' }]";
        let outputs = format!("outputs = ['pzx', 'csw', '{image}']");
        sandbox.write("a.toml", format!("machine = '{machine}'\n{outputs}\n{files}\n"));
        sandbox.ok("build");
        for pulses in ["pzx", "csw"] {
            assert!(sandbox.ok(&format!("run a.{pulses} --real-tape")).contains("HELLO"));
            sandbox.ok(&format!("convert a.{pulses} -o b.{image}"));
            assert_eq!(sandbox.read(format!("b.{image}")), sandbox.read(format!("a.{image}")));
            sandbox.ok(&format!("unpack a.{pulses} -o {pulses}"));
            sandbox.ok(&format!("build {pulses} -o c.{image}"));
            assert_eq!(sandbox.read(format!("c.{image}")), sandbox.read(format!("a.{image}")));

            let whole = sandbox.read(format!("a.{pulses}"));
            sandbox.write("cut", &whole[..whole.len() - 3]);
            assert!(sandbox.fails("info cut").contains("`cut` is damaged: at offset"));
        }
    }
}

#[test]
fn a_clear_csw_file_becomes_plain_blocks_unless_it_is_to_be_raw() {
    let sandbox = Sandbox::default();
    sandbox.write("one.b82", "10 PRINT \"FIRST\"\n");
    sandbox.write("two.b82", "10 PRINT \"SECOND\"\n");
    sandbox.ok("tokenize one.b82 -o one.tap");
    sandbox.ok("tokenize two.b82 -o two.tap");
    sandbox.ok("convert one.tap two.tap --rate 48000 -o a.csw");
    sandbox.ok("convert a.csw -o plain.tzx");
    assert!(!sandbox.ok("info plain.tzx").contains("CSW"));
    sandbox.ok("convert a.csw --raw -o raw.tzx");
    assert!(sandbox.ok("info raw.tzx").contains("pulses at 48000 Hz"));
    assert!(sandbox.ok("run raw.tzx --from two").contains("SECOND"));
}

#[test]
fn compressed_audio_is_heard_and_its_damage_has_an_offset() {
    let sandbox = Sandbox::default();
    for name in ["heard.flac", "heard.mp3", "heard.ogg"] {
        sandbox.copy(&project("tests/recordings").join(name), name);
        let ran = sandbox.run(&format!("run {name}")).with_status(0);
        assert_eq!((ran.stdout.contains("HEARD"), &ran.stderr[..]), (true, ""));

        let whole = sandbox.read(name);
        let (start, rest) = whole.split_at(whole.len() / 2);
        for damaged in [start.to_vec(), [start, &rest[2000..]].concat(), whole[..50].to_vec()] {
            sandbox.write(name, damaged);
            let said = sandbox.fails(&format!("convert {name} -o a.p"));
            assert_eq!(said.matches(" offset ").count(), 1, "{name}: {said}");
        }
    }
}

/// Every cell has a different pattern, in ink that is darker than its paper.
fn screen() -> Vec<u8> {
    let pixels = (0..6144).map(|at: usize| (at * 7 / 3) as u8 & 0x7E | 1);
    let colours = (0..768).map(|at: usize| [0o070, 0o161, 0o052, 0o143][at % 4]);
    pixels.chain(colours).collect()
}

#[test]
fn a_screen_goes_to_a_png_and_to_a_tape_and_back() {
    let sandbox = Sandbox::default();
    sandbox.write("a.scr", screen());
    for (from, to) in
        [("a.scr", "a.png"), ("a.png", "a.tap"), ("a.tap", "b.png"), ("b.png", "b.scr")]
    {
        assert_eq!(sandbox.run(&format!("convert {from} -o {to}")).with_status(0).stderr, "");
    }
    assert_eq!(sandbox.read("b.scr"), screen());

    // The machine is the judge of what it looks like.
    sandbox.write("show.b82", "10 LOAD \"\" SCREEN$: PAUSE 0\n");
    sandbox.ok("run show.b82 a.tap -s 1 --screenshot shown.png");
    let (shown, picture) = (pixels(&sandbox, "shown.png"), pixels(&sandbox, "a.png"));
    let inside_border =
        shown.chunks(320 * 3).skip(24).take(192).map(|row| &row[32 * 3..][..256 * 3]);
    assert!(inside_border.eq(picture.chunks(256 * 3)));
}

fn pixels(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(sandbox.read(name)));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    samples
}

#[test]
fn what_a_screen_loses_or_lacks_is_said() {
    let sandbox = Sandbox::default();
    let said = |arguments: &str, status| {
        sandbox.run(&format!("convert {arguments}")).with_status(status).stderr
    };
    sandbox.write("a.scr", [0x80; 6912]);
    assert!(said("a.scr -o a.png", 0).contains("the cells that flash are still"));
    assert!(said("a.scr --fit -o a.tap", 0).contains("`--fit` does nothing"));
    assert!(said("a.tap a.scr -o b.scr", 0).contains("the first of 2 screens"));
    assert!(said("a.scr --program 1 -o b.png", 1).contains("no BASIC"));
    sandbox.write("cut.scr", [0x80; 6000]);
    assert!(said("cut.scr -o b.png", 1).contains("it ends at offset 6000"));
    sandbox.write("a.b82", "10 STOP\n");
    sandbox.ok("tokenize a.b82 -o basic.tap");
    assert!(said("basic.tap -o b.png", 1).contains("holds no screen"));

    // With colours for each line, the TS2068 can show what no Spectrum can.
    sandbox.write("lines.scr", (0..12288).map(|at| (at / 256 % 8 * 8) as u8).collect::<Vec<_>>());
    said("lines.scr -o lines.png", 0);
    assert!(said("lines.scr -o lines.tap", 1).contains("has 12288 bytes"));
    assert!(said("lines.png -o b.scr", 1).contains("`--fit` changes such cells"));
    assert!(said("lines.png --fit -o b.scr", 0).contains("768 of the picture's 768 cells changed"));
}
