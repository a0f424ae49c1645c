//! The spellings of registers and conditions.

use crate::isa::Register;

/// The register or condition that `word` names in either case. `has_synonyms` allows the names
/// that some dialects leave free for labels.
#[inline]
pub fn register(word: &str, has_synonyms: bool) -> Option<Register> {
    use Register as R;
    let lower = |letter: u8| letter.to_ascii_lowercase();
    let letters = match *word.as_bytes() {
        [a] => [lower(a), b' ', b' '],
        [a, b] => [lower(a), lower(b), b' '],
        [a, b, c] => [lower(a), lower(b), lower(c)],
        _ => return word.eq_ignore_ascii_case("af’").then_some(R::OtherAf),
    };
    #[rustfmt::skip]
    return Some(match &letters {
        b"a  " => R::A, b"b  " => R::B, b"c  " => R::C, b"d  " => R::D, b"e  " => R::E,
        b"h  " => R::H, b"l  " => R::L, b"i  " => R::I, b"r  " => R::R, b"f  " => R::F,
        b"af " => R::Af, b"bc " => R::Bc, b"de " => R::De, b"hl " => R::Hl, b"sp " => R::Sp,
        b"ix " => R::Ix, b"iy " => R::Iy, b"af'" => R::OtherAf,
        b"ixh" => R::Ixh, b"ixl" => R::Ixl, b"iyh" => R::Iyh, b"iyl" => R::Iyl,
        b"z  " => R::Z, b"nz " => R::Nz, b"nc " => R::Nc,
        b"po " => R::Po, b"pe " => R::Pe, b"p  " => R::P, b"m  " => R::M,
        _ if !has_synonyms => return None,
        b"xh " | b"hx " => R::Ixh, b"xl " | b"lx " => R::Ixl,
        b"yh " | b"hy " => R::Iyh, b"yl " | b"ly " => R::Iyl,
        b"ns " => R::P, b"s  " => R::M,
        _ => return None,
    });
}
