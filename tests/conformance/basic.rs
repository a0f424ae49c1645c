//! BASIC against the published listings, the ROMs' numbers, public tapes and zmakebas.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use zxforge_testkit::{Need, Sandbox, Suite, shared};

/// The tapes in the corpus that `check` warns of. Each warning has been read, and is true.
const FAULTY: [&str; 6] = [
    // Uses a label of the assembler that it was written for.
    "charlierobso-currah_source_manual_assembler_example_2_zap.tap",
    // These five leave a subroutine by GO TO.
    "charlierobso-zx_printer_manual_example_5.p",
    "timex-sincla-d_f_m_nvm.tap",
    "timex-sincla-dfm_abc.tap",
    "timex-sincla-saucers.tap",
    "zxbasicproga-boaty.tap",
];

pub fn add_to(suite: &mut Suite) {
    suite.add("basic::listings_give_the_editors_bytes", &[Need::Shared], listings);
    suite.add("basic::pages_give_the_editors_bytes", &[Need::Shared], pages);
    suite.add("basic::numbers_are_each_roms", &[Need::Shared], numbers);
    suite.add("basic::every_program_lists_and_rebuilds", &[Need::Shared], corpus_rebuilds);
    suite.add("basic::check_raises_no_false_alarm", &[Need::Shared], corpus_warnings);
    suite.add("basic::check_finds_the_faults_of_1984", &[Need::Shared], faults_of_1984);
    suite.add("basic::zmakebas_agrees", &[Need::Program("zmakebas")], zmakebas);
}

fn published() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.copy(&shared("listings"), "");
    sandbox
}

fn listings() {
    let sandbox = published();
    for (name, machine) in [("hyperchess-1984", "ts2068"), ("isolation-sync", "zx80")] {
        sandbox.ok(&format!("tokenize {name}.bas -m {machine} -o a.bin"));
        assert!(sandbox.read("a.bin") == sandbox.read(format!("{name}.program")), "{name}");
    }
    assert!(sandbox.fails("tokenize isolation-sync.bas -o a.p").contains("this is ZX80 BASIC"));
}

fn pages() {
    let sandbox = published();
    for (page, flag, name) in [
        ("hyperchess", "--print-udgs", "hyperchess-1984"),
        ("isolation", "--hash-spaces", "isolation-sync"),
    ] {
        assert!(
            sandbox
                .fails(&format!("tokenize {page}-page.txt -m zx48 -o a.bin"))
                .contains("zxforge import")
        );
        assert!(sandbox.run(&format!("import {page}-page.txt")).stderr.contains(flag));
        sandbox.ok(&format!("import {page}-page.txt {flag} -o a.bas"));
        sandbox.ok("tokenize a.bas -o a.bin");
        assert!(sandbox.read("a.bin") == sandbox.read(format!("{name}.program")), "{name}");
    }
}

fn numbers() {
    let table = fs::read_to_string(shared("cases/numbers.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split('\t').collect()).collect();
    let (machines, rows) = rows.split_first().unwrap();
    assert_eq!(rows.len(), 200);
    let sandbox = Sandbox::default();
    sandbox
        .write("a.bas", rows.iter().flat_map(|row| ["PRINT ", row[0], "\n"]).collect::<String>());
    for (column, machine) in machines.iter().enumerate().skip(1) {
        sandbox.ok(&format!("tokenize a.bas -m {machine} -o a.bin"));
        let mut bytes = sandbox.read("a.bin").into_iter();
        for row in rows {
            let hidden = bytes.by_ref().skip(6 + row[0].len()).take(6).collect::<Vec<_>>();
            let hidden = hidden[..5].iter().fold(0, |value, &byte| value << 8 | u64::from(byte));
            assert_eq!(format!("{hidden:010x}"), row[column], "{machine}: {}", row[0]);
        }
    }
}

fn tapes() -> Vec<PathBuf> {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let tapes: Vec<_> =
        entries(shared("corpus")).filter(|path| path.is_dir()).flat_map(entries).collect();
    assert_eq!(tapes.len(), 96);
    tapes
}

fn corpus_rebuilds() {
    let sandbox = Sandbox::default();
    for path in tapes() {
        let image = zxforge_build::Image::read(&path, &fs::read(&path).unwrap()).unwrap();
        for (program, place) in zxforge_build::programs(&image.tape).into_iter().zip(1..) {
            sandbox
                .ok(&format!("list '{}' --program {place} --variables -o a.bas", path.display()));
            // A TS2068's program may show no sign of it, and must then build for it all the same.
            let timex = path.parent().unwrap().ends_with("ts2068");
            for machine in [""].into_iter().chain(timex.then_some("-m ts2068")) {
                sandbox.ok(&format!("tokenize a.bas {machine} -o a.bin"));
                assert!(
                    sandbox.read("a.bin") == program.as_ref().unwrap().bytes,
                    "{}",
                    path.display()
                );
            }
        }
    }
}

fn corpus_warnings() {
    let sandbox = Sandbox::default();
    let warned =
        |path: &PathBuf| sandbox.run(&format!("check '{}' --strict", path.display())).status != 0;
    let names = tapes().into_iter().filter(warned).map(|path| path.file_name().unwrap().to_owned());
    let mut names: Vec<_> = names.collect();
    names.sort();
    assert_eq!(names, FAULTY);
}

fn faults_of_1984() {
    let sandbox = published();
    let check = |arguments| sandbox.run(arguments).with_status(0).stderr;
    let (ts2068, zx48) =
        (check("check hyperchess-1984.bas -m ts2068"), check("check hyperchess-1984.bas -m zx48"));
    assert!(
        ts2068.contains("leaves the subroutine at line 2500")
            && ts2068.matches("warning").count() == 1
    );
    assert!(zx48.contains("CLEAR 59999") && zx48.matches("warning").count() == 2);
    assert_eq!(check("check isolation-sync.bas -m zx80 --ram 1"), "");
}

/// Whole numbers only, since zmakebas does not round as a ROM does.
fn zmakebas() {
    let source = "# a comment\n@top: rem Two  spaces \n  for i = 1 to 10 step 2: print at i,0; ink 2;\\\n\
        \"\\a\\U\\*`\\\\\\@\\{16}\\{0x02}\\  \\ '\\'.\\::\";: next i\n@again:\n\
        if a$ <> \"\" and i >= bin 101 then gosub @top\nrandomise usr 65535: open #4,\"p\": go to @again\n";
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", source);
    let mut peer = Command::new("zmakebas");
    assert!(
        peer.args(["-l", "-r", "-o", "peer.bin", "a.bas"])
            .current_dir(sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
    sandbox.ok("tokenize a.bas -m zx48 -o a.bin");
    assert_eq!(sandbox.read("a.bin"), sandbox.read("peer.bin"));
}
