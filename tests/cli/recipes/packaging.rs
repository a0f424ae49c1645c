//! Code that is wrapped to start by itself, on the real ROMs.

use zxforge_machine::Loading;
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, seconds};
use zxtape::{Format, Tape};

/// Stores 76h, which ends a ZX80's line, and is entered part of the way in.
const SOURCE: &str = "
        ret
        ds 100,$76
start:  ld a,(byte)
        ld (32000),a
        ret
byte:   db $76
        end start";

pub fn wrapped_code_returns(model: Model) {
    let origins: &[u16] = match model {
        Model::Zx80 => &[16427, 16434, 16500, 30000],
        Model::Zx81 | Model::Ts1000 => &[16514, 16600, 30000],
        Model::Ts2068 => &[23296, 26715, 27000, 65400],
        Model::Zx48 => &[23296, 23760, 24000, 65400],
    };
    let sandbox = Sandbox::default();
    for origin in origins {
        sandbox.write("a.asm", format!(" org {origin}{SOURCE}"));
        sandbox.ok(&format!("asm a.asm -m {} -o a.tzx", model.id()));
        let tape = Tape::read(&sandbox.read("a.tzx"), Format::Tzx).unwrap();
        let program = zxforge_build::programs(&tape).remove(0).unwrap().bytes;
        let listing = zxforge_basic::list(&program, zxforge_basic::ListOptions::new(model));
        assert_eq!(listing.damage, None, "every line has its own length");

        let mut driver = boot(model);
        driver.start(tape, Loading::Instant).unwrap();
        let report = driver.wait_for_report(seconds(5.0)).unwrap();
        assert_eq!((report.code, driver.machine.peek(32000)), ('0', 0x76), "{model} at {origin}");
        let area = driver.machine.program_area();
        assert!(driver.machine.peek_bytes(area.start, area.len()) == program, "it can run again");
    }
}
