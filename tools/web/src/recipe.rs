//! Writes recipes, and changes them without disturbing the rest of their text.

use std::ops::Range;
use std::path::Path;
use toml::de::{DeTable, DeValue};
use zxforge_model::Computer;
use zxforge_source::decode;

/// For one program, in a file beside it.
pub fn for_basic(source: &Path, computer: Computer) -> String {
    // A JSON string is a TOML one too.
    let name = serde_json::Value::from(source.file_name().unwrap_or_default().to_string_lossy());
    format!("machine = \"{}\"\n\n[[file]]\nbasic = {name}\n", computer.id())
}

/// A `[[file]]` of BASIC.
struct Program {
    /// Where the value of its `basic` ends.
    end: usize,
    /// Its `compile`: where all of that is, and what it says.
    compile: Option<(Range<usize>, bool)>,
    is_inline: bool,
}

fn programs(text: &str) -> Option<Vec<Program>> {
    let recipe = DeTable::parse(text).ok()?;
    let program = |file: &toml::Spanned<DeValue>| {
        let table = file.get_ref().as_table()?;
        let compile = table.get_key_value("compile").map(|(key, value)| {
            (key.span().start..value.span().end, value.get_ref().as_bool() == Some(true))
        });
        let is_inline = text[file.span()].starts_with('{');
        Some(Program { end: table.get("basic")?.span().end, compile, is_inline })
    };
    let files = recipe.get_ref().get("file")?.get_ref().as_array()?;
    Some(files.iter().filter_map(program).collect::<Vec<_>>()).filter(|all| !all.is_empty())
}

/// Whether any of its BASIC is compiled, if it has any.
pub fn is_compiling(contents: &[u8]) -> Option<bool> {
    Some(
        programs(&decode(contents.into()).0)?
            .iter()
            .any(|it| matches!(it.compile, Some((_, true)))),
    )
}

/// The recipe with `compile = true` for each program, or for none. A program that says `false` keeps
/// to that, unless they all do.
pub fn with_compiling(contents: &[u8], on: bool) -> Option<String> {
    let (mut text, _) = decode(contents.into());
    let programs = programs(&text)?;
    let all_refuse = programs.iter().all(|it| matches!(it.compile, Some((_, false))));
    let line_end = |text: &str, at: usize| text[at..].find('\n').map_or(text.len(), |to| at + to);
    for Program { end, compile, is_inline } in programs.into_iter().rev() {
        match (on, compile) {
            (true, None) if is_inline => text.insert_str(end, ", compile = true"),
            (true, None) => text.insert_str(line_end(&text, end), "\ncompile = true"),
            (true, Some((span, false))) if all_refuse => text.replace_range(span, "compile = true"),
            (false, Some((span, true))) if is_inline => text.replace_range(span, "compile = false"),
            (false, Some((span, true))) => {
                text.replace_range(text[..span.start].rfind('\n')?..line_end(&text, span.end), "");
            }
            _ => {}
        }
    }
    Some(text)
}
