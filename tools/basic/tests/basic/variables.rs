//! Saved variables and stored numbers.

use crate::unhex;
use zxforge_basic::{Contents, StoredNumber, decode_number, encode_number, read_variables};
use zxforge_model::Model::{self, Zx48, Zx80, Zx81};

#[test]
fn each_value_has_its_offset() {
    let variables = read_variables(Zx48, &unhex("A1 E2 00 FF FE FF 00  42 02 00 68 69  80 FF"));
    assert_eq!(variables.damage, None);
    let found: Vec<_> =
        variables.found.into_iter().map(|it| (it.name, it.offset, it.contents)).collect();
    assert_eq!(
        found,
        [
            ("ab".into(), 0, Contents::Number(StoredNumber { value: -2.0, offset: 2 })),
            (
                "b$".into(),
                7,
                Contents::Text { dimensions: vec![], offset: 10, codes: b"hi".into() }
            ),
        ]
    );
}

#[test]
fn what_comes_before_damage_is_read() {
    let variables = read_variables(Zx48, &unhex("61 00 00 01 00 00  81 FF FF 02 FF FF FF FF"));
    assert_eq!((variables.found.len(), variables.damage), (1, Some(6)));
}

#[test]
fn numbers_convert_both_ways() {
    for (model, value, hex) in [
        (Zx48, 1000.0, "00 00 E8 03 00"),
        (Zx48, -1.0, "00 FF FF FF 00"),
        (Zx48, -65536.0, "91 80 00 00 00"),
        (Zx81, 0.0, "00 00 00 00 00"),
        (Zx81, -1.5, "81 C0 00 00 00"),
        (Zx80, -2.0, "FE FF"),
    ] {
        assert_eq!(encode_number(model, value), Some(unhex(hex)));
        assert_eq!(decode_number(model, &unhex(hex)), Some(value));
    }
    assert_eq!(encode_number(Zx81, 0.1), Some(unhex("7D 4C CC CC CD")));
    assert_eq!(encode_number(Zx80, 0.5), None);
    for model in Model::ALL {
        assert_eq!([encode_number(model, 2e38), encode_number(model, f64::NAN)], [None, None]);
        assert_eq!(decode_number(model, &[0]), None);
    }
}
