//! Looking at a stopped program, changing it, and saying things that make no sense.

use super::sessions::debug;
use super::{converse, game};

#[test]
fn expressions_reach_registers_symbols_memory_and_variables() {
    converse(
        &game("zx48"),
        "game.toml",
        &[
            ("break\tcode.asm:11\tcount 2", ""),
            ("continue", ""),
            ("print a", "a = 4 ($04)"),
            ("p $a + c * 2", "12 ($0C)"),
            ("p $0a + $A + %11 + 0x10 + 10h + 'A'", "120 ($78)"),
            ("p count", "60022 ($EA76), which holds 4 ($04)"),
            ("p *count == 4 && !zf || word ship = $4281", "= 1 ($01)"),
            ("p [ship+1] >> 1 | 1", "33 ($21)"),
            ("p 1 << 64 > 1 << 63 and -5 >> 1 = -3", "= 1 ($01)"),
            ("p b(2)", "2, 0, 0"),
            ("p n$(2 TO 3) = \"NN\" and score / 4", "= 1 ($01)"),
            ("p score / 4 - 1e-1", "= 0.15\n"),
            ("p -score", "-1 ($FFFF)"),
            ("p @turn + FRAMES", "23702"),
            ("p (sp) = word (sp) and (ix+1) = byte (ix+1) and word (sp) = word sp", "= 1 ($01)"),
            ("p (pc)", "6 ($06)"),
            ("tbreak +1", "code.asm:12"),
            ("delete 2", ""),
            ("p/t byte ship", "%10000001"),
            ("p i", "63 ($3F)"),
            ("up", "#1  line 100"),
            ("p i", "2 ($02)"),
            ("p $i", "63 ($3F)"),
            ("list", "=>    9  100 LET"),
            ("x/3 count", "$EA76 <count>: 04 81 42"),
            ("x/1wd ship", "17025"),
            ("x/s name", "\"HELLO\""),
            ("x/p ship", " █······█\n ·█····█·\n"),
            ("x/2i bump", "bump:; ld a,(count); call add_two; !ld (count)"),
            ("info registers", "BC  $0004; PC  $EA6C"),
            ("info variables", "score = 1\n; b(2,3) = 0, 0, 0"),
            ("display score", "1: score = 1"),
            ("finish 2", "1: score = 1"),
            ("next", "1: score = 3"),
            ("help rs", "reverse-step"),
        ],
    );
}

#[test]
fn what_is_set_is_part_of_the_history() {
    let sandbox = game("ts2068");
    converse(
        &sandbox,
        "game.toml",
        &[
            ("until 30", ""),
            ("set n$ = \"LONGER\"", "n$ = \"LONGER\""),
            ("set var score = 100", ""),
            ("set byte count = 10", ""),
            ("set b(1) = 1, 2, 3", ""),
            ("break code.asm:10", ""),
            ("continue", ""),
            ("set a = a * 2", "a = 24"),
            ("delete", ""),
            ("continue", "report 9"),
            ("info variables", "score = 106; \"LONGER!!!\"; 1, 2, 3; 24, 14, 16"),
            ("reverse-continue", ""),
            ("continue", "report 9"),
            ("print b(2,1) + score", "130"),
            ("run", "report 9"),
            ("print b(2,1) + score", "= 8 "),
            ("command PRINT score*7", ""),
            ("continue", "report 0"),
            ("screen", "42"),
            ("screen shot.png", "shot.png"),
        ],
    );
    assert!(sandbox.read("shot.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_bad_command_gets_an_error_and_the_debugger_goes_on() {
    let deep = format!("print {}1", "(".repeat(5000));
    let long = format!("print 1{}", "+1".repeat(5000));
    let faults = [
        ("stpe", "there is no command `stpe`; did you mean `step`?"),
        ("re", "`re` may be reverse-continue or"),
        ("step twice", "expected a number of times, not `twice`"),
        ("step 0", "expected a number of times"),
        ("finish", "the program is not in a subroutine"),
        ("backtrace full", "expected nothing more"),
        ("break bmup", "did you mean `bump`?"),
        ("break 35", "the program has no line 35; the next is 40"),
        ("break 30:3", "line 30 has no statement 3"),
        ("break coed.asm:6", "did you mean `code.asm`?"),
        ("break code.asm:99", "no instruction or statement from line 99 on"),
        ("break bump if scroe > 1", "did you mean `score`?"),
        ("break bump if", "expected a number or a name"),
        ("break 70000", "70000 does not fit in a word"),
        ("log bump, \"{a\"", "expected `}`"),
        ("watch hl", "`hl` is a register"),
        ("watch 65535, 2", "2 bytes from $FFFF are not all in memory"),
        ("watch zf", "`zf` is true or false"),
        ("watch byte count > 5", "a condition goes after"),
        ("break a = 3", "a condition goes after"),
        ("print 1e30 & 1", "too big"),
        ("delete 7", "there is no breakpoint 7"),
        ("print", "expected a number or a name"),
        ("print 1/0", "this divides by zero"),
        ("print 1 2", "expected an operator or the end, not `2`"),
        ("print \"a", "expected a closing quote"),
        ("print \"a\" + 1", "is given text"),
        ("print 1.5 & 1", "1.5 is not a whole number"),
        ("print 1e308 * 10", "too big"),
        ("print score", "the program has no variable `score`"),
        (&deep, "nested too deeply"),
        (&long, "nested too deeply"),
        ("x/3q 0", "expected a count"),
        ("set $a = 256", "256 does not fit in a byte"),
        ("set count = 1", "write `byte count`"),
        ("set byte 16383 = 1, 2", "$3FFF is not RAM"),
        ("set limit -1", "expected a number of seconds"),
        ("frame 9", "there is no frame 9"),
        ("cause", "there has been no crash"),
        ("press SHFT", "SHFT"),
        ("screen game.bas", "must end in .png"),
        ("info", "expected breakpoints"),
    ];
    let commands: Vec<_> = faults.iter().map(|(command, _)| *command).collect();
    let commands = commands.join("\r\n") + "\nprint byte 16384\nstep\n";
    let ran = debug(&game("zx48"), "game.toml", &commands).with_status(1);
    let errors: Vec<_> = ran.stderr.split("error: ").skip(1).collect();
    assert_eq!(errors.len(), faults.len(), "{}", ran.stderr);
    for ((command, wanted), error) in faults.iter().zip(errors) {
        assert!(error.contains(wanted), "`{command:.40}` gave: {error}");
    }
    assert!(ran.stdout.contains("byte 16384 = 0") && ran.stdout.contains("line 5:2"), "{ran:?}");
}
