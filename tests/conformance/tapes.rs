//! Tapes against other people's tapes, Fuse's utilities, and the ROMs at full length.

#[path = "../cli/recipes/shipped.rs"]
mod shipped;
#[path = "../cli/recipes/speed.rs"]
mod speed;

use std::path::{Path, PathBuf};
use std::process::Command;
use zxforge_machine::Loading;
use zxforge_model::Model;
use zxforge_testkit::{Need, Sandbox, Suite, boot, project, seconds, shared};
use zxtape::{Block, Family, Format, RomData, Tape};

pub fn add_to(suite: &mut Suite) {
    let mut add =
        |name: &str, needs: &[Need], test: fn()| suite.add(&format!("tapes::{name}"), needs, test);
    add("the_corpus_unpacks_and_builds_the_same", &[Need::Shared], corpus_round_trip);
    add("the_corpus_loads_after_an_edit", &[Need::Shared, Need::Zx80Rom], corpus_edited);
    add("the_1984_game_loads_as_a_turbo_tape", &[Need::Shared], turbo_1984);
    add("tzxlist_reads_our_files_as_we_do", &[Need::Program("tzxlist")], tzxlist_agrees);
    add("tapeconv_converts_as_we_do", &[Need::Program("tapeconv")], tapeconv_agrees);
    let fuse = ["tzxlist", "tapeconv"].map(Need::Program);
    add("fuse_hears_our_pzx_and_csw_and_we_hear_its_csw", &fuse, pulse_files_agree);
    add("the_corpus_comes_back_from_pzx_and_csw", &[Need::Shared], corpus_as_pulses);
    add("audio_from_tape2wav_is_recovered", &[Need::Program("tape2wav")], tape2wav_is_recovered);
    add("turbo_tapes_load_with_their_speed_off", &[], turbo_margin);
    add("hyperchess_loads_as_pulses", &[], || {
        for (model, extension) in
            [(Model::Ts2068, "wav"), (Model::Ts2068, "tzx"), (Model::Zx48, "wav")]
        {
            shipped::loads_as_pulses("hyperchess", model, extension);
        }
    });
}

pub fn corpus() -> Vec<PathBuf> {
    let folders = ["spectrum", "ts2068", "zx80", "zx81"].map(|name| shared("corpus").join(name));
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 96);
    paths
}

fn read(path: &Path) -> Tape {
    Tape::read(&std::fs::read(path).unwrap(), Format::from_path(path).unwrap()).unwrap()
}

/// A folder with a tape's sources in it, and their names if they are BASIC.
fn unpack(path: &Path) -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::default();
    let ran = zxforge_testkit::Ran::of(sandbox.command("unpack -o .").arg(path)).with_status(0);
    let programs =
        ran.stdout.lines().filter(|name| Path::new(name).extension() == Some("bas".as_ref()));
    (sandbox, programs.map(str::to_owned).collect())
}

fn rebuild(sandbox: &Sandbox, original: &Path) -> PathBuf {
    sandbox.ok("build");
    sandbox.path("tape").with_extension(original.extension().unwrap())
}

fn corpus_round_trip() {
    for path in corpus() {
        let (sandbox, programs) = unpack(&path);
        assert_eq!(
            programs.len(),
            zxforge_build::programs(&read(&path)).len(),
            "{}",
            path.display()
        );
        assert!(
            sandbox.read(rebuild(&sandbox, &path)) == sandbox.read(&path),
            "{}",
            path.display()
        );
    }
}

/// The ROM must load the longer program and the same variables, and start at the same line.
fn corpus_edited() {
    for path in corpus() {
        let (sandbox, programs) = unpack(&path);
        let Some(first) = programs.first() else { continue };
        let text = sandbox.text(first);
        let (head, lines) = text.split_at(text.find(|c: char| c == '\n').unwrap());
        sandbox.write(
            first,
            format!(
                "{head}\n#lines unchecked\n0 REM EDITED{}",
                lines.replace("\n#lines unchecked", "")
            ),
        );
        let tape = read(&rebuild(&sandbox, &path));
        let [before, after] =
            [&read(&path), &tape].map(|tape| zxforge_build::programs(tape).remove(0).unwrap());
        assert!(after.bytes.len() > before.bytes.len() && after.bytes.ends_with(&before.bytes));
        assert_eq!((after.autostart, &after.variables), (before.autostart, &before.variables));

        let is_spectrum = after.family == Family::Spectrum;
        let mut driver = boot(zxforge_build::model_for(after.family));
        let started = driver.load(tape, Loading::Instant).unwrap();
        let area = driver.machine.program_area();
        assert!(
            driver.machine.peek_bytes(area.start, area.len()) == after.bytes,
            "{}",
            path.display()
        );
        assert!(is_spectrum || started == after.autostart.is_some(), "{}", path.display());
    }
}

fn turbo_1984() {
    let sandbox = Sandbox::default();
    sandbox.copy(&shared("listings/hyperchess-1984.bas"), "game.bas");
    sandbox.copy(&project("z80src"), "z80src");
    for (speed, limit) in [("cassette", 45.0), ("digital", 20.0)] {
        let files = "[{basic = 'game.bas', autostart = 1}, {code = 'z80src/hyperchess.asm', name = 'hyperchssC'}]";
        let turbo = format!("{{speed = '{speed}', ramtop = 59999, skip_loads = true}}");
        sandbox.write("a.toml", format!("machine = 'ts2068'\nfile = {files}\nturbo = {turbo}"));
        sandbox.ok("build -o a.wav");
        let tape = zxtape::wav::square(&sandbox.read("a.wav")[..]).unwrap();
        println!("the 1984 game, {speed}: {:.1?}", tape.duration());
        assert!(tape.duration() <= seconds(limit));
        let mut driver = boot(Model::Ts2068);
        driver.load(tape, Loading::Real).unwrap();
        driver.wait_for_text("TO MOVE", seconds(limit + 20.0)).unwrap();
    }
}

/// Runs another program in the folder, and gives its output.
fn peer(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> String {
    let output =
        Command::new(program).args(arguments).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn shipped_tzx(recipe: &str) -> (Sandbox, Tape) {
    let (sandbox, tape) = (Sandbox::default(), shipped::built(recipe, "tzx"));
    sandbox.write("a.tzx", tape.write(Format::Tzx).unwrap().bytes);
    (sandbox, tape)
}

fn tzxlist_agrees() {
    for recipe in
        ["hyperchess", "hyperchess-turbo", "hyperchess-digital", "isolation", "isolation-zx80"]
    {
        let (sandbox, tape) = shipped_tzx(recipe);
        let listing = peer(&sandbox, "tzxlist", &["a.tzx"]);
        let after = |label| {
            listing
                .lines()
                .filter_map(move |line| line.trim().strip_prefix(label)?.split_whitespace().next())
        };
        let ids: Vec<_> =
            tape.blocks.iter().map(|block| format!("{:#x}", block.tzx_id())).collect();
        assert_eq!(after("Block type").collect::<Vec<_>>(), ids, "{listing}");
        assert_eq!(
            listing.matches("(PASS)").count(),
            ids.iter().filter(|id| *id == "0x10").count()
        );
        let theirs = after("Block duration:").map(|seconds| seconds.parse::<f64>().unwrap());
        let ours = tape.blocks.iter().map(|block| block.duration().as_secs_f64());
        let agreed = theirs.zip(ours).filter(|(theirs, ours)| (theirs - ours).abs() < 0.011);
        assert_eq!(agreed.count(), tape.blocks.len(), "{listing}");
    }
}

fn tapeconv_agrees() {
    let (sandbox, tape) = shipped_tzx("hyperchess");
    peer(&sandbox, "tapeconv", &["a.tzx", "theirs.tap"]);
    assert!(sandbox.read("theirs.tap") == tape.write(Format::Tap).unwrap().bytes);
    for recipe in ["hyperchess", "hyperchess-digital", "isolation"] {
        let (sandbox, tape) = shipped_tzx(recipe);
        peer(&sandbox, "tapeconv", &["a.tzx", "theirs.tzx"]);
        assert!(read(&sandbox.path("theirs.tzx")).blocks == tape.blocks, "{recipe}");
    }
}

/// The bytes of a tape's files, however they are carried.
fn heard(tape: &Tape) -> Vec<Block> {
    let with_bytes = |block: &Block| match block.rom_data() {
        Some(RomData::Zx81 { image, .. }) => Some(Block::zx81(&[], image.to_vec())),
        Some(RomData::Zx80 { image }) => Some(Block::zx80(image.to_vec())),
        _ => Some(Block::Standard { data: block.packet()?.0.to_vec(), pause_ms: 0 }),
    };
    tape.contents().tape().blocks.iter().filter_map(with_bytes).collect()
}

/// Fuse cannot write PZX.
fn pulse_files_agree() {
    // The ZX80's tape is left out: tapeconv 1.4.3 corrupts its heap in making a TZX of that CSW.
    for recipe in ["hyperchess", "hyperchess-turbo", "isolation"] {
        let (sandbox, tape) = shipped_tzx(recipe);
        for ours in ["a.pzx", "a.csw"] {
            sandbox.ok(&format!("convert a.tzx -o {ours}"));
            peer(&sandbox, "tapeconv", &[ours, "theirs.tzx"]);
            assert!(heard(&read(&sandbox.path("theirs.tzx"))) == heard(&tape), "{recipe}, {ours}");
        }
        let passes = |name| peer(&sandbox, "tzxlist", &[name]).matches("(PASS)").count();
        assert!(passes("a.pzx") >= passes("a.tzx"), "{recipe}");
        peer(&sandbox, "tapeconv", &["a.tzx", "theirs.csw"]);
        let theirs = zxtape::csw::read(&sandbox.read("theirs.csw")).unwrap();
        assert!(heard(&theirs) == heard(&tape), "{recipe}");
    }
}

fn corpus_as_pulses() {
    for path in corpus() {
        let tape = read(&path);
        let pzx = zxtape::pzx::read(&zxtape::pzx::write(&tape).unwrap().bytes).unwrap();
        assert!(heard(&pzx) == heard(&tape), "{}", path.display());
        let csw = zxtape::csw::write(&tape, zxtape::wav::Settings::default()).unwrap();
        let programs =
            |tape: &Tape| zxforge_build::programs(tape).into_iter().map(|it| it.map(|it| it.bytes));
        assert!(
            programs(&zxtape::csw::read(&csw).unwrap()).eq(programs(&tape)),
            "{}",
            path.display()
        );
    }
}

fn tape2wav_is_recovered() {
    for (recipe, rate) in [
        ("hyperchess", "44100"),
        ("hyperchess", "22050"),
        ("isolation", "44100"),
        ("isolation-zx80", "48000"),
    ] {
        let (sandbox, tape) = shipped_tzx(recipe);
        peer(&sandbox, "tape2wav", &["-r", rate, "a.tzx", "a.wav"]);
        sandbox.ok("convert a.wav -o ours.tzx");
        assert!(read(&sandbox.path("ours.tzx")) == tape, "{recipe} at {rate} Hz");
    }
}

fn turbo_margin() {
    for (recipe, model) in shipped::TURBO_TAPES {
        for tape in ["tzx", "wav"].map(|extension| shipped::built(recipe, extension)) {
            for speed in [0.95, 1.05] {
                assert!(
                    shipped::reaches_the_board(model, speed::at_speed(&tape, speed)),
                    "{recipe}, {model}, {speed}"
                );
            }
        }
    }
}
