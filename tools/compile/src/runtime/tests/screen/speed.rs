//! What the routines cost, in the machine's own T-states. `--nocapture` shows the table.

use super::super::assemble;
use super::statement::Statement;
use super::trial::Trial;
use zxforge_model::Computer;

/// Prints what a statement takes after some others, which must be `gain` times less than in the ROM.
fn measure(computer: Computer, name: &str, statements: &[&Statement], gain: u64) {
    // The least of a few has no interrupt in it, unless it is too long for that.
    let turns = statements.iter().map(|&it| it.clone()).cycle().take(4 * statements.len());
    let mut first = vec![Statement::call("CLS", "clear_screen")];
    if computer == Computer::Zx81 {
        first.push(Statement::call("FAST", "ROM_FAST"));
    }
    let skipped = first.len() + statements.len() - 1;
    let [rom, ours] =
        Trial::new(computer, first.into_iter().chain(turns).collect()).check().map(|run| {
            let times = run.times.windows(2).map(|it| it[1] - it[0]);
            times.skip(skipped).step_by(statements.len()).take(4).min().unwrap()
        });
    println!("{computer:?} {name:24} {ours:7} T, and the ROM {rom:7}");
    assert!(ours * gain <= rom, "{name}");
}

fn measure_printing(computer: Computer, letter: u8) {
    let at = Statement::with_pair("AT", "print_at", [5, 1]).semicolon();
    let move_there = Statement::print("PRINT", &[at]);
    let print = |item: Statement| Statement::print("PRINT", &[item.semicolon()]);
    for (name, statement, gain) in [
        ("PRINT ;", print(Statement::default()), 3),
        ("PRINT", Statement::print("PRINT", &[]), 3),
        ("PRINT AT", move_there.clone(), 8),
        ("PRINT CHR$", print(Statement::char(letter)), 5),
        ("PRINT 1 letter", print(Statement::text(&[letter])), 3),
        ("PRINT 21 letters", print(Statement::text(&[letter; 21])), 4),
        ("PRINT ,", Statement::print("PRINT", &[Statement::call(",", "print_comma")]), 3),
        ("CLS", Statement::call("CLS", "clear_screen"), 1),
    ] {
        measure(computer, name, &[&move_there, &statement], gain);
    }
}

#[test]
fn a_spectrum_is_quicker_than_its_rom() {
    let computer = Computer::Zx48;
    measure_printing(computer, b'A');
    let item = |name: &str, value| {
        Statement::with_word(&name.to_uppercase(), &format!("temporary_{name}"), value).semicolon()
    };
    let text = |code| Statement::text(&[code; 21]).semicolon();
    let graphics = |keyword: &str, pair| {
        let operands = Statement::with_pair("", &keyword.to_lowercase(), pair);
        Statement::call(&format!("{keyword} "), "graphics_begin").then(&operands)
    };
    let start = graphics("PLOT", [10, 10]);
    let read = |name, routine| Statement::function(name, routine, [0, 10]);
    for (name, statement, gain) in [
        ("PRINT INK", Statement::print("PRINT", &[item("ink", 2)]), 5),
        ("PRINT 21 inverse", Statement::print("PRINT", &[item("inverse", 1), text(b'A')]), 1),
        ("PRINT 21 spaces", Statement::print("PRINT", &[text(b' ')]), 3),
        ("PRINT 21 graphics", Statement::print("PRINT", &[text(0x90)]), 3),
        ("PRINT 21 blocks", Statement::print("PRINT", &[text(0x86)]), 3),
        ("PLOT", start.clone(), 8),
        ("DRAW 1,0", graphics("DRAW", [1, 0]), 3),
        ("DRAW 201,0", graphics("DRAW", [201, 0]), 15),
        ("DRAW 0,151", graphics("DRAW", [0, 151]), 6),
        ("DRAW 70,151", graphics("DRAW", [70, 151]), 5),
        ("POINT", read("POINT", "point_at").seeded("RANDOMIZE"), 10),
        ("SCREEN$", read("SCREEN$", "character_at").code_of().seeded("RANDOMIZE"), 5),
    ] {
        measure(computer, name, &[&start, &statement], gain);
    }
}

#[test]
fn a_zx81_is_quicker_than_its_rom() {
    let computer = Computer::Zx81;
    measure_printing(computer, 38);
    let scroll = Statement::call("SCROLL", "scroll_screen");
    let text = Statement::print("PRINT", &[Statement::text(&[38; 21])]);
    measure(computer, "PLOT", &[&Statement::with_pair("PLOT", "plot", [20, 20])], 10);
    measure(computer, "SCROLL", &[&scroll], 1);
    measure(computer, "PRINT 21 after SCROLL", &[&scroll, &text], 5);
    measure(computer, "CLS after SCROLL", &[&scroll, &Statement::call("CLS", "clear_screen")], 10);
}

#[test]
fn the_least_print_is_small() {
    for computer in [Computer::Zx81, Computer::Zx48, Computer::Ts2068] {
        let calls = " dw print_begin,print_inline,print_newline";
        let size = assemble(computer, 0x7000, calls).bytes.len() - 6;
        println!("{computer:?} links {size} bytes");
        assert!(size <= 550);
    }
}
