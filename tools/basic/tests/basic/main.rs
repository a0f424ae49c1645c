//! The library, through its public functions.

mod checks;
mod errors;
mod interface1;
mod lines;
mod listings;
mod mutations;
mod near_misses;
mod notations;
mod pages;
mod programs;
mod symbols;
mod tree;
mod variables;

use zxforge_basic::{ListOptions, Options, Program, list, tokenize};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, MemoryFiles, Sources};

fn build_with(text: &str, options: &Options, files: &MemoryFiles) -> (Program, Sources) {
    let mut sources = Sources::default();
    let file = sources.add("main.bas", text);
    (tokenize(file, &mut sources, files, options), sources)
}

fn build(model: Model, text: &str) -> (Program, Sources) {
    build_with(text, &Options::new(model), &MemoryFiles::default())
}

/// The bytes of a program that must have no errors.
#[track_caller]
fn bytes(model: Model, text: &str) -> Vec<u8> {
    let (program, sources) = build(model, text);
    assert!(!program.has_errors(), "{text}\n{:#?}", brief(&program.diagnostics, &sources));
    program.bytes
}

/// A one-line program's bytes in hex, without its number, length and ENTER.
#[track_caller]
fn body(model: Model, text: &str) -> String {
    let bytes = bytes(model, text);
    let digits = bytes[if model == Model::Zx80 { 2 } else { 4 }..bytes.len() - 1].iter();
    digits.map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

fn unhex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

/// A listing without its `#machine` line. It must rebuild the bytes.
#[track_caller]
fn listed(model: Model, program: &[u8]) -> String {
    let text = list(program, ListOptions::new(model)).text;
    assert_eq!(bytes(model, &text), program, "{model}:\n{text}");
    text.split_once('\n').unwrap().1.into()
}

/// Each message as `line:column message`.
fn brief(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<String> {
    let brief = |diagnostic: &Diagnostic| match diagnostic.span {
        Some(span) => {
            let place = sources[span.file].locate(span.start);
            format!("{}:{} {}", place.line, place.column, diagnostic.message)
        }
        None => diagnostic.message.clone(),
    };
    diagnostics.iter().map(brief).collect()
}

fn messages(model: Model, text: &str) -> Vec<String> {
    let (program, sources) = build(model, text);
    brief(&program.diagnostics, &sources)
}
