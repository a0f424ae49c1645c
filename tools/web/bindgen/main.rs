//! Makes the compiler's module ready for the page: with its JavaScript bindings, and small.
//!
//! The `wasm-bindgen` command must be of the very version that the module was built with. Here one
//! lock file sees to that, and there is nothing to install.

mod likeness;
mod reorder;
mod traps;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::{fs, io};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: zxforge-web-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    traps::shorten(output.wasm_mut());
    output.emit(folder)?;

    let path = Path::new(folder).join("engine_bg.wasm");
    let module = reorder::by_likeness(&fs::read(&path)?)?;
    fs::write(&path, &module)?;
    Ok(fs::write(path.with_file_name("engine.bin"), xz(&module)?)?)
}

fn xz(module: &[u8]) -> io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // The longest matches, and no guess that anything is aligned, as nothing in a module is.
    let lzma = &mut options.lzma_options;
    (lzma.nice_len, lzma.depth_limit, lzma.lc, lzma.pb) = (273, 512, 4, 0);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(module)?;
    writer.finish()
}
