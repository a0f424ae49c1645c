//! The BASIC commands, and the tokenizer beside the real editors.

mod commands;
mod edges;
mod editor;
mod roms;

use zxforge_model::{Computer, Model};

#[test]
fn the_48k_editor_agrees() {
    editor::agrees_with_the_rom(Model::Zx48, 300);
}

#[test]
fn the_ts2068_editor_agrees() {
    editor::agrees_with_the_rom(Model::Ts2068, 300);
}

#[test]
fn the_zx81_editor_agrees() {
    editor::agrees_with_the_rom(Model::Zx81, 200);
}

#[test]
fn keywords_are_the_roms() {
    [Model::Zx48, Model::Ts2068, Model::Zx81].into_iter().for_each(roms::keywords_match);
}

#[test]
fn variables_are_read() {
    [Model::Zx48, Model::Zx81].into_iter().for_each(roms::variables_are_read);
}

#[test]
fn constants_are_the_roms() {
    [Model::Zx48, Model::Zx81].into_iter().for_each(roms::constants_match);
}

#[test]
fn statements_are_numbered_as_in_reports() {
    [Model::Zx48, Model::Ts2068].into_iter().for_each(roms::statement_numbers_match);
}

#[test]
fn a_spectrums_room_is_exact() {
    for computer in [Computer::Zx48, Computer::Ts2068] {
        edges::programs_and_arrays(computer);
        edges::clear(computer);
    }
}

#[test]
fn the_128ks_room_is_exact() {
    edges::programs_and_arrays(Computer::Zx128);
    edges::clear(Computer::Zx128);
}

#[test]
fn a_zx81s_room_is_exact() {
    [Model::Zx81, Model::Ts1000].into_iter().for_each(edges::programs_and_arrays);
}

#[test]
fn code_beside_the_stack_is_unharmed() {
    edges::stack();
}
