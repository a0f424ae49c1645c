use crate::{Fixture, RECIPE};

#[track_caller]
fn assert_says(files: &[(&str, &str)], parts: &[&str]) {
    let mut it = Fixture::new(files);
    let said = it.workspace.hover(&it.path, it.at).expect("there is a hover").markdown;
    assert!(parts.iter().all(|part| said.contains(part)), "{said}");
}

const ARROW: &str = "┌────────┐\n│█▄      │\n│███▄    │\n│███▀    │\n│█▀      │\n└────────┘";

#[test]
fn an_instruction_has_bytes_time_and_flags() {
    assert_says(
        &[("a.asm", " org $8000\n ¦add a,(ix+later)\nlater equ 5")],
        &["$8000  DD 86 05", "19 T-states", "S, Z, H, P/V (overflow), N=0, C"],
    );
    assert_says(
        &[("a.asm", "x: nop\n dj¦nz x")],
        &["10 FD", "13 T-states if taken, 8 if not", "no flags"],
    );
    assert_says(&[("a.asm", " org 100\n phase 0\n ¦jp $\n dephase")], &["$0000  C3 00 00"]);
}

#[test]
fn a_symbol_has_its_value_and_comment_in_any_language() {
    let code = ("a.asm", " org 40000\n; Other.\n\n; Draws.\n; In: A.\ndraw: nop ; quickly\n ret");
    let parts = [
        "label draw = 40000 ($9C40)",
        "```text\nDraws.\nIn: A.\nquickly\n",
        "2 bytes, 14 T-states",
    ];
    assert_says(&[("a.bas", "PRINT USR @dr¦aw"), code, RECIPE], &parts);
    assert_says(
        &[("a.bas", "# How many.\n@rows = 2*6\nPRINT @r¦ows")],
        &["constant rows = 12", "How many."],
    );
    assert_says(&[("a.bas", "CLS\n@go: GO TO @¦go")], &["line 12"]);
}

#[test]
fn what_follows_packed_data_has_its_real_address() {
    let data = "to be or not to be".repeat(9);
    let packed = zxforge_asm::zx0::pack(data.as_bytes()).unwrap().bytes.len();
    let code = ("a.asm", " org 40000\n incbin \"a.bin\",zx0\ndraw: ret");
    let files = [("a.bas", "PRINT USR @dr¦aw"), code, ("a.bin", &data), RECIPE];
    assert_says(&files, &[&format!("label draw = {} ", 40000 + packed)]);
}

#[test]
fn the_rom_is_explained_by_name_and_by_address() {
    assert_says(&[("a.asm", " include <zx48>\n call ROM_¦CLS")], &["$0D6B", "Clear the screen"]);
    assert_says(&[("a.asm", " include <zx48>\n rst 1¦6")], &["ROM_PRINT_A"]);
    assert_says(
        &[("a.asm", " include <zx48>\n dw NS¦PPC")],
        &["`NEWPPC` is the line to jump to; this is the statement."],
    );
    assert_says(&[("a.bas", "#machine zx48\nPRINT PEEK 236¦72")], &["FRAMES", "count up"]);
    assert_says(&[("a.bas", "#machine zx48\nPRINT PEEK 236¦73")], &["FRAMES+1 = 23673"]);
    assert_says(
        &[("a.asm", " call $0D¦6B")],
        &["3435", "`ROM_CLS` (", "Spectrum", "Clear the screen"],
    );
    assert_says(&[("a.asm", " ld hl,(163¦96)")], &["`D_FILE` (", "ZX81"]);
    assert_says(&[("a.b81", "PRINT PEEK 163¦96")], &["D_FILE"]);
}

#[test]
fn a_keyword_has_this_machines_syntax() {
    assert_says(&[("a.b81", "10 PL¦OT 1,1")], &["PLOT x,y", "0 to 63"]);
    assert_says(
        &[("a.bas", "#machine ts2068\n10 pl¦ot 1,1")],
        &["PLOT [colours;] x,y", "0 to 255"],
    );
    assert_says(&[("a.b80", "10 PRINT R¦ND(6)")], &["RND(n)"]);
    assert_says(&[("a.toml", "machine='zx48'\n[wav]\nra¦te=1")], &["Samples a second"]);
    assert_says(&[("a.zxtest", "ho¦ld A")], &["hold KEY"]);
}

#[test]
fn pictures_and_udgs_are_drawn() {
    let rows =
        " #.......\n ##......\n ###.....\n ####....\n ####....\n ###.....\n ##......\n #.......\n";
    assert_says(&[("a.asm", &format!(" pic¦ture\n{rows} endpicture"))], &[ARROW]);
    assert_says(
        &[(
            "a.asm",
            &format!("m macro\n picture mirror\n{rows} endpicture\n endm\nleft: m\n dw le¦ft"),
        )],
        &["│      ▄█│"],
    );
    let bytes = "128,192,224,240,240,224,192,128";
    assert_says(&[("a.asm", &format!("ar¦row: db {bytes}"))], &[ARROW]);
    let basic = format!(
        "#machine zx48\n10 GO SUB 100: PRINT \"x\\b\"\n20 GO TO 10\n90 DATA 9\n\
         100 RESTORE 110: READ u$: FOR i=0 TO 7: READ n: POKE USR u$+i,n: NEXT i: RETURN\n110 DATA \"b\",{bytes}"
    );
    assert_says(&[("a.bas", &basic.replace("x\\b", "x\\¦b"))], &[ARROW]);
    assert_says(&[("a.bas", &basic.replace("110 DATA", "110 DA¦TA"))], &[ARROW]);
    let mut undefined = Fixture::new(&[("a.bas", &basic.replace("x\\b", "x\\¦a"))]);
    assert_eq!(undefined.workspace.hover(&undefined.path, undefined.at), None);
}
