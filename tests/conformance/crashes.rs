//! Other people's programs are not accused of crashing.

use crate::tapes::corpus;
use zxforge_debug::Sentry;
use zxforge_machine::{Driver, Keys, Loading};
use zxforge_model::Model;
use zxforge_testkit::{Need, Suite, boot, seconds};
use zxtape::{Format, Tape};

/// These do crash, since their USR calls code that is not there: a disk system's, a graphics ROM's,
/// and what the draughts keeps in an array, for GO TO 500 to put in place and not RUN.
const LACK_THEIR_CODE: [&str; 6] = [
    "charlierobso-dk_tronics_graphic_rom_manual_example_2.p",
    "charlierobso-dk_tronics_graphic_rom_manual_example_3.p",
    "markgbeckett-draughts.o",
    "timex-sincla-cale27_b1.tap",
    "timex-sincla-cale35_b1.tap",
    "timex-sincla-time_b1.tap",
];

pub fn add_to(suite: &mut Suite) {
    suite.add(
        "crashes::no_working_tape_is_accused",
        &[Need::Shared, Need::Zx80Rom],
        none_is_accused,
    );
}

fn none_is_accused() {
    let (mut random, mut accused) = (fastrand::Rng::with_seed(13), Vec::new());
    let keys: Vec<_> = ('0'..='9').chain('A'..='Z').filter_map(Keys::labelled).collect();
    let mut paths = corpus();
    paths.sort();
    for path in paths {
        let model = match path.parent().and_then(|folder| folder.file_name()?.to_str()) {
            Some("spectrum") => Model::Zx48,
            other => other.unwrap().parse().unwrap(),
        };
        let tape = Tape::read(&std::fs::read(&path).unwrap(), Format::from_path(&path).unwrap());
        let mut driver = boot(model);
        let sentry = Sentry::new(std::sync::Arc::default(), &mut driver.machine);
        let mut driver = driver.watched(sentry);
        let _may_want_another_machine = driver.start(tape.unwrap(), Loading::Instant);
        driver.run_for(seconds(5.0));
        // Keys for the editor would be commands of our own.
        for _ in 0..60 {
            if driver.machine.report().is_none() {
                let key = if random.u8(..3) == 0 {
                    Keys::ENTER
                } else {
                    keys[random.usize(..keys.len())]
                };
                driver.hold_now(key, Driver::TAP);
                driver.run_for(seconds(0.4));
            }
        }
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        accused.extend(driver.observer.crash().map(|crash| (name, crash.to_string())));
    }
    accused.sort();
    let names: Vec<_> = accused.iter().map(|(name, _)| name).collect();
    assert_eq!(names, LACK_THEIR_CODE, "{accused:#?}");
}
