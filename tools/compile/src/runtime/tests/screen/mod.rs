//! The screen and the keyboard.

mod random;
mod speed;
mod statement;
mod trial;

use random::Writer;
use statement::Statement;
use std::collections::BTreeSet;
use trial::Trial;
use zxforge_model::Computer;

const COMPUTERS: [Computer; 4] =
    [Computer::Zx81, Computer::Zx48, Computer::Zx128, Computer::Ts2068];

/// Runs random programs, among which there must be each of `reports`.
fn agrees_at_random(computer: Computer, programs: u64, reports: &str) {
    let mut seen = BTreeSet::new();
    for seed in 0..programs {
        let mut writer =
            Writer { computer, rng: fastrand::Rng::with_seed(seed * 8 + computer as u64) };
        let statements = (0..30).flat_map(|_| writer.statement()).collect();
        let answer = if seed % 4 == 0 { b'n' } else { b'y' };
        let [rom, _] = Trial { answer, ..Trial::new(computer, statements) }.check();
        seen.insert(rom.report);
    }
    assert!(reports.chars().all(|it| seen.contains(&it)), "only {seen:?}");
}

#[test]
fn random_statements_agree_on_a_zx81() {
    agrees_at_random(Computer::Zx81, 80, "59B");
}

#[test]
fn random_statements_agree_on_a_48k() {
    agrees_at_random(Computer::Zx48, 80, "59BDKO");
}

#[test]
fn random_statements_agree_on_a_128k() {
    agrees_at_random(Computer::Zx128, 30, "9B");
}

#[test]
fn random_statements_agree_on_a_ts2068() {
    agrees_at_random(Computer::Ts2068, 60, "9BDK");
}

#[test]
#[ignore = "it takes minutes"]
fn many_random_statements_agree() {
    for computer in COMPUTERS {
        agrees_at_random(computer, 2000, "59B");
    }
}

#[test]
fn a_zx81_can_show_its_display_at_any_moment_of_a_scroll() {
    let lines = (0..120).flat_map(|turn| {
        let text = Statement::text(&vec![38; [0, 32, 1, 32, 20, 32, 32][turn % 7]]);
        let clear = (turn % 50 == 49).then(|| Statement::call("CLS", "clear_screen"));
        [Statement::call("SCROLL", "scroll_screen"), Statement::print("PRINT", &[text])]
            .into_iter()
            .chain(clear)
    });
    let [rom, _] = Trial::new(Computer::Zx81, lines.collect()).check();
    assert_eq!(rom.report, '9');
}

#[test]
fn the_lower_screen_can_be_poked_away() {
    let print_at = |row, text: &[u8]| {
        let at = Statement::with_pair("AT", "print_at", [row, 30]).semicolon();
        Statement::print("PRINT", &[at, Statement::text(text)])
    };
    for (computer, df_sz, rows) in [(Computer::Zx81, 16418, 0), (Computer::Zx48, 23659, 1)] {
        let mut statements =
            vec![Statement::call("CLS", "clear_screen"), Statement::poke(df_sz, rows)];
        statements.extend([print_at(21, b"123"), print_at(22, b"1"), print_at(23, b"1")]);
        statements.push(print_at(23, b"123"));
        let [rom, _] = Trial::new(computer, statements).check();
        assert_eq!(rom.report, if rows == 0 { '5' } else { 'B' });
    }
}

#[test]
fn a_colour_item_that_a_control_code_swallows_can_be_nonsense() {
    let tab = Statement::char(23).semicolon();
    let print = |items: &[Statement]| Statement::print("LPRINT", items);
    let inverse = |kind| Statement::with_word("INVERSE", &format!("{kind}_inverse"), 1);
    let item = print(&[tab.clone(), inverse("temporary")]);
    let statements = vec![print(&[tab]), inverse("permanent"), print(&[]), item];
    let [rom, _] = Trial::new(Computer::Zx48, statements).check();
    assert_eq!(rom.report, 'C');
}

#[test]
fn a_changed_channel_gets_all_that_is_printed() {
    // A well-known POKE, which points channel S at a RET.
    let silence = Statement::poke(23739, 111);
    let items = [
        Statement::with_pair("AT", "print_at", [3, 4]).semicolon(),
        Statement::with_word("INK", "temporary_ink", 2).semicolon(),
        Statement::with_word("TAB", "print_tab", 9).semicolon(),
        Statement::char(b'A').then(&Statement::call(",", "print_comma")),
        Statement::text(b"text"),
    ];
    let print = Statement::print("PRINT", &items);
    let paper = Statement::with_word("PAPER", "permanent_paper", 1);
    let clear = Statement::call("CLS", "clear_screen");
    Trial::new(Computer::Zx48, vec![silence, print.clone(), paper, clear, print]).check();
}

#[test]
fn print_follows_stream_2_to_another_channel() {
    const STREAM_2: u16 = 23578;
    let print = Statement::print("PRINT", &[Statement::text(b"text")]);
    for computer in [Computer::Zx48, Computer::Ts2068] {
        // K, P, S and closed.
        let moves = [1, 16, 6, 0].map(|entry| [Statement::poke(STREAM_2, entry), print.clone()]);
        let [rom, _] = Trial::new(computer, moves.concat()).check();
        assert_eq!(rom.report, 'O');
    }
}

#[test]
fn inkey_gives_the_roms_key_and_is_seen_to_ask() {
    for computer in COMPUTERS {
        let keyword = if computer == Computer::Zx81 { "RAND" } else { "RANDOMIZE" };
        let read = Statement::call("INKEY$", "read_key").code_of().seeded(keyword);
        for keys in ["A", "7", "ENTER", "SHIFT", "SHIFT+A", "SHIFT+5", "SYMBOL+P", "A+P", "A+S"] {
            let trial =
                Trial { keys: keys.parse().unwrap(), ..Trial::new(computer, vec![read.clone()]) };
            assert_eq!(trial.check()[1].polls, 1);
        }
        Trial::new(computer, vec![read]).check();
    }
}

#[test]
fn stick_reads_the_joysticks_and_is_seen_to_ask() {
    let read = |pair| Statement::function("STICK", "read_stick", pair).seeded("RANDOMIZE");
    for (keys, wrong, report) in
        [("UP+LEFT", [3, 1], 'A'), ("FIRE", [1, 0], 'A'), ("DOWN", [1, 256], 'B')]
    {
        let statements = [[1, 1], [2, 1], [1, 2], [-2, -2], wrong].map(read).to_vec();
        let trial =
            Trial { keys: keys.parse().unwrap(), ..Trial::new(Computer::Ts2068, statements) };
        let [rom, ours] = trial.check();
        assert!(rom.polls > 0);
        assert_eq!((ours.polls, ours.report), (rom.polls, report));
    }
}

#[test]
fn sound_writes_the_same_registers() {
    let pairs = [[7, 56], [8, 15], [-1, -3], [256, 300], [16, 1], [17, 1]];
    let statements = pairs.map(|pair| Statement::with_pair("SOUND", "sound_register", pair));
    let [rom, ours] = Trial::new(Computer::Ts2068, statements.to_vec()).check();
    assert!(rom.sound.len() >= 4);
    assert_eq!((ours.sound, ours.report), (rom.sound, 'C'));
}
