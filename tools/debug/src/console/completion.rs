//! What may come next in a command.

use super::looking::TOPICS;
use super::{Console, commands};
use crate::Debugger;

const SETTINGS: [&str; 4] = ["check-returns", "step-rom", "step-interrupts", "limit"];

/// All the words that a command may hold, as they were at one stop.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    names: Vec<String>,
    files: Vec<String>,
}

impl Console {
    /// The words to complete from, until the program next runs.
    pub fn vocabulary(debugger: &Debugger) -> Vocabulary {
        let files = debugger.symbols().info().files();
        let name = |file: &&std::path::Path| Some(format!("{}:", file.file_name()?.to_str()?));
        Vocabulary { names: debugger.names(), files: files.iter().filter_map(name).collect() }
    }

    /// Whether a line starts with the whole of a command's name, or a usual abbreviation.
    pub fn is_command(line: &str) -> bool {
        let (word, ..) = super::split(line.trim());
        commands::all().any(|command| command.names.contains(&word))
    }
}

impl Vocabulary {
    /// Where the last word of a line starts, and the words that it may be the start of.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let first = line.len() - line.trim_start().len();
        let command_names = || commands::all().map(|command| command.names[0]).collect();
        let (start, words): (_, Vec<&str>) = match line[first..].split_once(' ') {
            None => (first, command_names()),
            Some((word, rest)) => {
                let command = commands::find(word.split('/').next().unwrap_or(word)).ok();
                let is_of_name = |c: char| c.is_alphanumeric() || "_.$'".contains(c);
                let name_start = line.trim_end_matches(is_of_name).len();
                let rest_start = line.len() - rest.trim_start().len();
                let names = || self.names.iter().map(String::as_str);
                match command.map(|command| (command.names[0], command.usage)) {
                    Some(("help", _)) => (rest_start, command_names()),
                    Some(("info", _)) => (rest_start, TOPICS.into()),
                    Some(("set", _))
                        if SETTINGS
                            .iter()
                            .any(|it| rest.contains('-') && it.starts_with(rest.trim_start())) =>
                    {
                        (rest_start, SETTINGS.into())
                    }
                    Some(("set", _)) if name_start == rest_start => {
                        (rest_start, names().chain(SETTINGS).collect())
                    }
                    Some((_, usage)) if usage.contains("LOCATION") && name_start == rest_start => {
                        (name_start, names().chain(self.files.iter().map(String::as_str)).collect())
                    }
                    _ => (name_start, names().collect()),
                }
            }
        };
        let mut matching: Vec<_> = words
            .into_iter()
            .filter(|it| it.starts_with(&line[start..]))
            .map(str::to_owned)
            .collect();
        matching.sort();
        matching.dedup();
        (start, matching)
    }
}
