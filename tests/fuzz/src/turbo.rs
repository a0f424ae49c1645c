//! Turbo tapes and cartridges, with the code anywhere in memory and of any length.

use crate::attempt;
use std::fmt::Write;
use zxforge_source::MemoryFiles;

/// Packing takes time, and room is found by addresses alone, so most of a block is filler.
const TELLING_BYTES: usize = 300;

/// Three bytes choose the settings and RAMTOP, and each five after them a file. A ZX81 has only one.
pub fn turbo(data: &[u8]) {
    let Some((&[settings, low, high], rest)) = data.split_first_chunk() else { return };
    let is_set = |bit: u8| settings >> bit & 1 == 1;
    let machine = if is_set(0) { "ts2068" } else { "zx48" };
    let speed = if is_set(1) { "digital" } else { "cassette" };
    let ramtop = u16::from_le_bytes([low, high]);
    let table = if is_set(0) && is_set(4) {
        "[cartridge]".into()
    } else {
        format!("[turbo]\nspeed = '{speed}'")
    };
    let mut recipe = format!("machine = '{machine}'\n{table}\n");
    if is_set(2) {
        writeln!(recipe, "ramtop = {ramtop}").unwrap();
    }
    let clear = if is_set(3) { format!("CLEAR {ramtop}: ") } else { String::new() };
    let mut files = MemoryFiles::default();
    if is_set(5)
        && let [kind, low, high, ..] = *rest
    {
        let ram = [1, 2, 16, 32][usize::from(kind >> 6)];
        let recipe = recipe.replace(&format!("'{machine}'"), &format!("'zx81'\nram = {ram}"));
        let length = usize::from(u16::from_le_bytes([low, high])) % (1024 * ram);
        files = files.with("a.toml", recipe + "[[file]]\ncode = 'a.asm'");
        files = files.with("a.asm", " incbin \"a.bin\"").with("a.bin", block(kind, length));
        attempt(&files, |project| project.build(&["a.toml".into()], None));
        return;
    }
    for (number, &[kind, a, b, c, d]) in rest.as_chunks().0.iter().take(6).enumerate() {
        let (address, length) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        writeln!(recipe, "[[file]]\nunchecked = {}", kind & 4 != 0).unwrap();
        if kind.is_multiple_of(4) {
            writeln!(recipe, "basic = '{number}.bas'").unwrap();
            let text = format!(
                "10 {clear}LOAD \"\" CODE\n20 REM {}",
                "x".repeat(length.into()).replace("xxxxxxxx", "xxxxxxxy")
            );
            files = files.with(format!("{number}.bas"), text);
        } else {
            writeln!(recipe, "bytes = '{number}.bin'\naddress = {address}").unwrap();
            files = files.with(format!("{number}.bin"), block(kind, length.into()));
        }
    }
    attempt(&files.with("a.toml", recipe), |project| project.build(&["a.toml".into()], None));
}

/// Bytes that cannot be packed, with filler before them or after.
fn block(kind: u8, length: usize) -> Vec<u8> {
    let noise = std::iter::successors(Some(u32::from(kind)), |state| {
        Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    let telling = if kind & 8 == 0 { TELLING_BYTES } else { length };
    let mut bytes: Vec<_> = noise.map(|state| (state >> 24) as u8).take(telling).collect();
    // One long run would take the packer time that grows with its square.
    bytes.extend((0..length).map(|at| u8::from(at % 16 == 0)));
    bytes.truncate(length);
    if kind & 16 != 0 {
        bytes.reverse();
    }
    bytes
}
