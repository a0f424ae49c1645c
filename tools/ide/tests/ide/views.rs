use crate::Fixture;
use zxforge_ide::{Heading, Position, Range};

const CODE: &str = "\
; One.
; Two.
SIZE equ 8
 module gfx
fill: ld b,SIZE
.row: djnz .row
 ret

; The table.
table: db 1,2
 endmodule
 region $100,16
pinned: ret
 endregion
";

fn outline(path: &str, text: &str) -> String {
    fn show(headings: &[Heading]) -> String {
        let one = |it: &Heading| {
            let inside = if it.children.is_empty() {
                String::new()
            } else {
                format!(" ({})", show(&it.children))
            };
            format!("{} {}-{}{inside}", it.title, it.range.start.line, it.range.end.line)
        };
        headings.iter().map(one).collect::<Vec<_>>().join(", ")
    }
    let mut it = Fixture::new(&[(path, text)]);
    show(&it.workspace.outline(&it.path))
}

#[test]
fn outlines_nest() {
    assert_eq!(
        outline("a.asm", CODE),
        "SIZE 2-2, gfx 3-10 (fill 4-6 (.row 5-6), table 9-9), pinned 12-12"
    );
    assert_eq!(outline("a.bas", "@n = 1\n@a: CLS\nCLS\n# b\n@b: STOP"), "@n 0-0, @a 1-2, @b 4-4");
    assert_eq!(
        outline("a.bas", "10 REM Start\n20 GO SUB 30\n30 CLS\n40 RETURN"),
        "10 REM Start 0-1, 30 2-3"
    );
    assert_eq!(outline("a.zxtest", "test \"a\"\n wait input\n\ntest \"b\""), "a 0-1, b 3-3");
    assert_eq!(
        outline("a.toml", "machine='zx48'\n[[file]]\nbasic='a.bas'\n[wav]"),
        "a.bas 1-2, [wav] 3-3"
    );
}

#[test]
fn comments_sections_blocks_and_loops_fold() {
    let folds = |path, text| {
        let mut it = Fixture::new(&[(path, text)]);
        it.workspace.folds(&it.path).iter().map(|it| (it.first, it.last)).collect::<Vec<_>>()
    };
    assert_eq!(folds("a.asm", CODE), [(0, 1), (3, 10), (4, 6), (5, 6), (11, 13)]);
    assert_eq!(folds("a.bas", "10 FOR i=1 TO 2\n20 CLS\n30 NEXT i"), [(0, 2)]);
    assert_eq!(folds("a.zxtest", "repeat 2\n wait input\nend"), [(0, 2)]);
}

#[test]
fn hints_give_numbers_sizes_times_and_room() {
    let hints = |path, text: &str| {
        let mut it = Fixture::new(&[(path, text)]);
        let hints = it.workspace.hints(&it.path).into_iter();
        hints
            .map(|it| format!("{}:{} {}", it.position.line, it.position.column, it.text))
            .collect::<Vec<_>>()
    };
    let expected = [
        "4:15 5 bytes, 30/25 T-states",
        "9:13 2 bytes",
        "11:15 15 of 16 bytes free",
        "12:11 1 byte, 10 T-states",
    ];
    assert_eq!(hints("a.asm", CODE), expected);
    assert_eq!(hints("a.asm", " region 0,1\n dw 1\n endregion"), ["0:11 1 byte too long"]);
    assert_eq!(hints("a.bas", "@a: CLS\n100 CLS\n  CLS"), ["0:0 10", "2:2 102"]);
}

#[test]
fn colours_follow_the_grammar() {
    let colours = |path, text| {
        let mut it = Fixture::new(&[(path, text)]);
        let parts = it.workspace.colours(&it.path).into_iter().map(|part| {
            let end = Position::new(part.start.line, part.start.column + part.length);
            format!("{}={:?}", it.slice(&it.path, Range::new(part.start, end)), part.colour)
        });
        parts.collect::<Vec<_>>().join(" ").replace("Name(", "").replace(')', "")
    };
    assert_eq!(
        colours("a.bas", "#machine zx48\r\n@a: LET ink=1: INK ink: PRINT \"£▀\";@a // 😀"),
        "#machine zx48=Directive @a=Label LET=Keyword ink=Variable 1=Number INK=Keyword ink=Variable \
         PRINT=Keyword \"£▀\"=Text @a=Label // 😀=Comment"
    );
    assert_eq!(
        colours("a.asm", "go: ld a,\";\" ; x\n picture 2,1\n #. ; y\n endpicture"),
        "go=Label ld=Keyword a=Register \";\"=Text ; x=Comment picture=Directive 2=Number 1=Number \
         #.=Text ; y=Comment endpicture=Directive"
    );
}
