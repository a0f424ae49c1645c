//! The BASIC commands, and the tokenizer beside the real editors.

mod commands;
mod editor;
mod roms;

use zxforge_model::Model;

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
