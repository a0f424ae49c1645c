//! What is said about an assembly: messages, symbols, the map, the listing and the SLD.

use crate::{Run, assembler};
use zxforge_asm::{Assembler, Content, Dialect, Options, Piece, SavedAs, SymbolKind, TapeFile};
use zxforge_source::MemoryFiles;

const PROGRAM: &str = "\
; Waits.
        include <zx48>
TURNS   equ 2
wait    macro n
        ld b,n
        djnz $          ; ASSERTION b != 0
        endm
        org $8000
main:   wait TURNS
.end:   xor a : ret
        include \"text.inc\"
; The end.
";

fn described() -> Run {
    let files = MemoryFiles::default().with("text.inc", "text:   db \"Hello\"      ; WPMEM\n");
    Run::with(PROGRAM, &files, &assembler(|it| it.listing = true))
}

#[test]
fn the_listing_has_addresses_bytes_and_t_states() {
    let Run { assembly, sources } = described();
    let expected = "\
; a.asm
    1                           ; Waits.
    2                                   include <zx48>
    3                           TURNS   equ 2
    4                           wait    macro n
    5                                   ld b,n
    6                                   djnz $          ; ASSERTION b != 0
    7                                   endm
    8                                   org $8000
    9  8000                     main:   wait TURNS
    5+ 8000  06 02           7          ld b,TURNS
    6+ 8002  10 FE        13/8          djnz $
   10  8004  AF              4  .end:   xor a : ret
       8005  C9             10
   11                                   include \"text.inc\"
; text.inc
    1  8006  48 65 6C 6C        text:   db \"Hello\"      ; WPMEM
       800A  6F
; a.asm
   12                           ; The end.
";
    assert_eq!(assembly.listing(&sources), expected);
}

#[test]
fn the_sld_has_the_memory_the_symbols_the_instructions_and_the_comments() {
    let Run { assembly, sources } = described();
    let expected = "\
|SLD.data.version|1
||K|KEYWORDS|WPMEM,LOGPOINT,ASSERTION
a.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:4,slots.count:4,slots.adr:0,16384,32768,49152
a.asm|3||0|-1|2|L|,TURNS,,+equ
a.asm|9||0|2|32768|L|,main,
a.asm|9||5|2|32768|T|
a.asm|9||6|2|32770|T|
a.asm|9||6|2|32770|K|; ASSERTION b != 0
a.asm|10||0|2|32772|L|,main,end,+local
a.asm|10||0|2|32772|T|
a.asm|10||0|2|32773|T|
text.inc|1||0|2|32774|L|,text,
text.inc|1||0|2|32774|K|; WPMEM
";
    assert_eq!(assembly.sld(&sources), expected);
}

#[test]
fn the_symbol_file_can_be_included_again() {
    let text = described().assembly.symbol_file();
    assert_eq!(text.lines().next(), Some("TURNS:                  equ $0002"));
    assert_eq!(text.lines().count(), 4);
    assert_eq!(Run::of(text + " dw main.end,text").bytes(), [0x04, 0x80, 0x06, 0x80]);
}

#[test]
fn symbols_and_the_map_say_what_each_thing_is() {
    let Run { assembly, sources } = described();
    let kind = |name| assembly.symbols.iter().find(|symbol| symbol.name == name).unwrap().kind;
    assert_eq!(
        ["main.end", "TURNS", "UDG"].map(kind),
        [SymbolKind::Label, SymbolKind::Constant, SymbolKind::Builtin]
    );
    let map = assembly.map.iter().map(|at| {
        (at.address, at.length, &sources[at.span], at.call.is_some(), at.is_instruction())
    });
    let expected = [
        (0x8000, 2, "ld b,n", true, true),
        (0x8002, 2, "djnz $", true, true),
        (0x8004, 1, ".end:   xor a", false, true),
        (0x8005, 1, "ret", false, true),
        (0x8006, 5, "text:   db \"Hello\"", false, false),
    ];
    assert_eq!(map.collect::<Vec<_>>(), expected);
}

#[test]
fn an_error_shows_its_column_and_the_way_there() {
    let files = MemoryFiles::default().with("b.inc", "colour  equ 2\n        put color\n");
    let run = Run::with(
        "put     macro v\n        ld a,v+1\n        endm\n        include b.inc\n",
        &files,
        &Assembler::default(),
    );
    let expected = "\
error: `color` is not defined
 --> b.inc:2:13
  |
2 |         put color
  |             ^^^^^
  |
note: it is used here
 --> a.asm:2:9
  |
2 |         ld a,v+1
  |         ^^^^^^^^
note: in this call of `put`
 --> b.inc:2:9
  |
2 |         put color
  |         ^^^
note: in the file included here
 --> a.asm:4:17
  |
4 |         include b.inc
  |                 ^^^^^
help: did you mean `colour`?
";
    assert_eq!(run.said(), expected);
}

#[test]
fn options_give_the_origin_the_folders_and_names() {
    let defines =
        [("LIVES", "$10"), ("PAIR", "de")].map(|(name, text)| (name.into(), text.into())).into();
    let files = MemoryFiles::default().with("lib/b.inc", " ifdef LIVES\n ld PAIR,LIVES\n endif");
    let usual = Options {
        origin: 16514,
        include_folders: vec!["lib".into()],
        defines,
        ..Options::default()
    };
    for dialect in Dialect::ALL {
        let run = Run::with(
            " include b.inc\ngo: end go",
            &files,
            &Options { dialect: Some(dialect), ..usual.clone() }.into(),
        );
        assert_eq!((run.assembly.origin, run.assembly.entry), (16514, Some(16517)));
        assert_eq!(run.bytes(), [0x11, 0x10, 0x00], "{dialect}");
    }
}

#[test]
fn the_files_that_a_source_names_are_handed_back() {
    let source = " org 100\n output a.bin\n db 1,2\n outend\n db 3\n savebin \"b.bin\",101,2\n \
                  savetap \"c.tap\",code,\"name\",100,1\n savetap \"c.tap\",headless,102,1,7";
    let Run { assembly, .. } = Run::of(source);
    let saved_as = SavedAs::Code { address: 100, spare: None };
    let tape = [
        Piece::File { name: b"name".into(), saved_as, data: vec![1] },
        Piece::Headerless { flag: 7, data: vec![3] },
    ];
    let [first, _, third] = &assembly.requested_files[..] else { panic!("three are named") };
    assert_eq!((first.appends, first.bytes()), (false, Some(vec![1, 2])));
    assert_eq!((third.appends, third.bytes(), &third.pieces[..]), (true, None, &tape[..]));

    let exports = assembly.exports;
    let file = TapeFile { kind: 3, name: b"name".into(), parameters: [100, 0x8000], data: vec![1] };
    let expected = [
        ("a.bin", vec![Content::Bytes(vec![1, 2])]),
        ("b.bin", vec![Content::Bytes(vec![2, 3])]),
        ("c.tap", vec![Content::File(file), Content::Block { flag: 7, data: vec![3] }]),
    ];
    assert_eq!(
        exports.iter().map(|it| (it.path.as_str(), it.contents.clone())).collect::<Vec<_>>(),
        expected
    );
}
