//! The project's own WAV and TZX files, played as pulses into the real ROMs.

use zxforge_machine::Loading;
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, project, seconds};
use zxtape::{Format, Tape};

/// The recipes of Hyperchess that are compiled, and so are each for one machine.
pub const TURBO_TAPES: [(&str, Model); 4] = [
    ("hyperchess-turbo", Model::Ts2068),
    ("hyperchess-digital", Model::Ts2068),
    ("hyperchess-turbo-48k", Model::Zx48),
    ("hyperchess-digital-48k", Model::Zx48),
];

/// A file of a recipe in `tapes`, built afresh. Audio gives its bare levels, and is not decoded.
pub fn built(recipe: &str, extension: &str) -> Tape {
    let sandbox = Sandbox::default();
    let name = format!("tape.{extension}");
    let recipe = project(&format!("tapes/{recipe}.toml"));
    sandbox.command(&format!("build -o {name}")).arg(recipe).assert().success();
    match Format::from_extension(extension) {
        Some(format) => Tape::read(&sandbox.read(name), format).unwrap(),
        None => zxtape::wav::square(&sandbox.read(name)[..]).unwrap(),
    }
}

pub fn loads_as_pulses(recipe: &str, model: Model, extension: &str) {
    let tape = built(recipe, extension);
    if recipe.starts_with("hyperchess") {
        assert!(reaches_the_board(model, tape), "{recipe}.{extension} on the {model}");
    } else {
        let program = zxforge_build::programs(&built(recipe, "tzx")).remove(0).unwrap().bytes;
        let mut driver = boot(model);
        driver.load(tape, Loading::Real).unwrap();
        let area = driver.machine.program_area();
        assert!(
            driver.machine.peek_bytes(area.start, area.len()) == program,
            "{recipe}.{extension}"
        );
    }
}

/// Whether a tape of Hyperchess gets to its first move. L turns the pages of any instructions.
pub fn reaches_the_board(model: Model, tape: Tape) -> bool {
    let mut driver = boot(model);
    let patience = tape.duration().as_secs() + 30;
    driver.load(tape, Loading::Real).is_ok()
        && (0..patience / 2).any(|_| {
            driver.run_for(seconds(2.0));
            driver.machine.report().is_none()
                && driver.type_text("l").is_ok()
                && driver.machine.screen().to_string().contains("TO MOVE")
        })
}
