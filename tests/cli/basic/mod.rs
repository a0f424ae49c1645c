//! The BASIC commands, and the tokenizer beside the real editors.

mod editor;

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
