//! What is written on each key, as the ROM's own tables have it.

use serde::Serialize;
use std::collections::BTreeMap;
use zxforge_machine::{Keys, Machine};
use zxforge_model::Charset;

/// What a key types, beside its own label.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Legends {
    /// At the start of a statement.
    command: Option<String>,
    /// With SYMBOL SHIFT, or a ZX80's or ZX81's SHIFT.
    shifted: Option<String>,
    /// After EXTEND or FUNCTION.
    extended: Option<String>,
    /// After EXTEND, with SYMBOL SHIFT.
    extended_shifted: Option<String>,
}

/// For each letter and digit, and for a ZX80's or ZX81's full stop and space.
pub fn of(machine: &Machine) -> BTreeMap<char, Legends> {
    let (model, charset) = (machine.model(), machine.model().charset());
    let (shift, extend) = match charset {
        Charset::Spectrum => (Keys::SYMBOL, Keys::SHIFT | Keys::SYMBOL),
        Charset::Zx80 | Charset::Zx81 => (Keys::SHIFT, Keys::SHIFT | Keys::ENTER),
    };
    let labelled = ('0'..='9').chain('A'..='Z').filter_map(|it| Some((it, Keys::labelled(it)?)));
    let others = [('.', Keys::SYMBOL), (' ', Keys::SPACE)].into_iter();
    let keys: Vec<_> = labelled.chain(others.filter(|_| charset != Charset::Spectrum)).collect();
    let mut all = BTreeMap::<_, Legends>::new();
    for code in 0..=u8::MAX {
        let Ok(strokes) = machine.strokes_for_code(code) else { continue };
        let keyword = zxforge_basic::keyword(model, code).map(|it| it.trim().to_owned());
        let name = keyword.clone().or(charset.to_char(code).map(String::from));
        for &(label, key) in &keys {
            let legends = all.entry(label).or_default();
            match strokes[..] {
                [only] if only == key && keyword.is_some() => legends.command.clone_from(&name),
                [only] if only == shift | key => legends.shifted.clone_from(&name),
                _ if strokes == [extend, key] => legends.extended.clone_from(&name),
                _ if strokes == [extend, shift | key] => legends.extended_shifted.clone_from(&name),
                _ => {}
            }
        }
    }
    all
}
