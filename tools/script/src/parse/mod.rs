//! Reads a script: one step to a line.

mod actions;
mod checks;
mod error;
mod notes;
mod words;

pub use notes::{Sequel, Word, WordKind};

use crate::Script;
use crate::expression::Expression;
use crate::script::{Action, Step, Target, Test};
use error::{Located, SyntaxError, Wanted};
use notes::Notes;
use std::path::Path;
use words::{Parsed, Words};
use zxforge_machine::Setup;
use zxforge_model::{AddOn, AddOns, Computer, parse_ram};
use zxforge_source::{Diagnostic, FileId, Files, Sources, Span, beside};

const DEEPEST_INCLUDE: usize = 64;
const DEEPEST_REPEAT: usize = 64;
const MOST_INCLUDES: usize = 1000;

/// What a line can start with: these five, and then the actions.
const FIRST_WORDS: [&str; 18] = [
    "machine",
    "include",
    "test",
    "repeat",
    "end",
    "load",
    "type",
    "command",
    "press",
    "hold",
    "release",
    "print",
    "screenshot",
    "limit",
    "wait",
    "set",
    "call",
    "expect",
];

struct Reader<'a> {
    sources: &'a mut Sources,
    files: &'a dyn Files,
    script: Script,
    includes: usize,
    /// Each `repeat` that has not ended, with its steps so far. The innermost is last.
    repeats: Vec<(Span, Expression, Vec<Step>)>,
    errors: Vec<Located>,
    notes: Option<&'a Notes>,
}

impl Script {
    /// Reads a script and those that it includes, or gives all their errors.
    pub fn read(
        file: FileId,
        sources: &mut Sources,
        files: &dyn Files,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut reader = Reader::new(file, sources, files, None);
        reader.read(file, 0);
        reader.abandon_repeats();
        let Reader { mut script, mut errors, .. } = reader;
        if script.tests.is_empty() {
            let name = script.path.file_stem().unwrap_or_default().to_string_lossy().into();
            script.tests.push(Test {
                name,
                span: Span::new(file, 0..0),
                steps: std::mem::take(&mut script.shared),
            });
        }
        if errors.is_empty() {
            let unchecked = script
                .tests
                .iter()
                .filter(|test| !test.steps.iter().any(|step| step.action.is_check()));
            let error = |test: &Test| Located(test.span, SyntaxError::NoCheck(test.name.clone()));
            errors.extend(unchecked.map(error));
        }
        if errors.is_empty() {
            Ok(script)
        } else {
            Err(errors.into_iter().map(Diagnostic::from).collect())
        }
    }
}

impl<'a> Reader<'a> {
    fn new(
        file: FileId,
        sources: &'a mut Sources,
        files: &'a dyn Files,
        notes: Option<&'a Notes>,
    ) -> Self {
        let path = sources[file].path.clone();
        let script = Script { path, machines: Vec::new(), shared: Vec::new(), tests: Vec::new() };
        Self { sources, files, script, includes: 0, repeats: Vec::new(), errors: Vec::new(), notes }
    }

    fn read(&mut self, file: FileId, depth: usize) {
        let (text, path) = (self.sources[file].text.clone(), self.sources[file].path.clone());
        let mut start = 0;
        for line in lines(&text) {
            let words = Words::new(line, Span::new(file, start..start + line.len()), self.notes);
            let span = Span { end: (start + line.trim_end().len()) as u32, ..words.here() };
            if !words.is_at_end()
                && let Err(error) = self.line(words, span, &path, depth)
            {
                self.errors.push(error);
            }
            start += line.len() + 1;
        }
    }

    fn line(&mut self, mut words: Words, span: Span, path: &Path, depth: usize) -> Parsed<()> {
        let start = words;
        match words.keyword(&FIRST_WORDS)? {
            "machine" if self.script.tests.is_empty() && self.script.machines.is_empty() => {
                self.script.machines = words.list(target)?;
            }
            "machine" => return Err(start.error(SyntaxError::MisplacedMachine)),
            "include" => self.include(&mut words, path, depth)?,
            "test" => {
                self.abandon_repeats();
                self.script.tests.push(Test { name: words.string()?, span, steps: Vec::new() });
            }
            "repeat" if self.repeats.len() >= DEEPEST_REPEAT => {
                return Err(start.error(SyntaxError::TooManyRepeats));
            }
            "repeat" => {
                // Its `end` is still its own if the number is bad.
                let times = words.expression();
                self.repeats.push((
                    span,
                    times.clone().unwrap_or(Expression(Vec::new())),
                    Vec::new(),
                ));
                times?;
                words.eat("times");
            }
            "end" => {
                let (span, times, steps) =
                    self.repeats.pop().ok_or_else(|| start.error(SyntaxError::StrayEnd))?;
                self.add(Step { span, action: Action::Repeat(times, steps) });
            }
            first => self.add(Step { span, action: actions::action(first, &mut words, path)? }),
        }
        words.finish()
    }

    fn add(&mut self, step: Step) {
        match (self.repeats.last_mut(), self.script.tests.last_mut()) {
            (Some((_, _, steps)), _) | (None, Some(Test { steps, .. })) => steps.push(step),
            (None, None) => self.script.shared.push(step),
        }
    }

    fn abandon_repeats(&mut self) {
        let unended = self.repeats.drain(..).map(|(span, ..)| Located(span, SyntaxError::NoEnd));
        self.errors.extend(unended);
    }

    fn include(&mut self, words: &mut Words, from: &Path, depth: usize) -> Parsed<()> {
        let start = *words;
        let path = beside(from, &words.bare(Wanted::File)?);
        self.includes += 1;
        if depth >= DEEPEST_INCLUDE || self.includes > MOST_INCLUDES {
            self.includes = MOST_INCLUDES;
            return Err(start.error(SyntaxError::TooManyIncludes));
        }
        let unreadable = |error| start.error(SyntaxError::Unreadable(path.clone(), error));
        let file = self.sources.load(self.files, &path).map_err(unreadable)?;
        self.read(file, depth + 1);
        Ok(())
    }
}

/// Lines without their ends. A final backslash joins the next one on, except in a comment.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (text, mut start) = (rest?, 0);
        let end = text.match_indices('\n').map(|(at, _)| at).find(|&end| {
            let line = &text[std::mem::replace(&mut start, end)..end];
            !line.trim_end().ends_with('\\')
                || line.split('"').step_by(2).any(|code| code.contains('#'))
        });
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// `zx81`, `zx81 1K 60Hz` or `zx48 kempston ay`.
fn target(words: &mut Words) -> Parsed<Target> {
    let start = *words;
    words.offer(Computer::ALL.iter().map(|it| it.id()));
    let computer = words.bare(Wanted::Machine)?.parse::<Computer>();
    let mut target = Target::of(computer.map_err(|error| start.error(error))?);
    loop {
        let at = *words;
        let fits = |&it: &AddOn| AddOns::NONE.with(it).check(target.computer).is_ok();
        words.offer(AddOns::all().iter().filter(fits).map(AddOn::id));
        if let Ok(number) = words.whole_number() {
            if words.keyword(&["K", "Hz"])? == "K" {
                let ram = parse_ram(&format!("{number}K")).map_err(|error| at.error(error))?;
                target.ram =
                    target.computer.ram_given(Some(ram)).map_err(|error| at.error(error))?;
            } else {
                target.hz = Some(number.try_into().unwrap_or(u8::MAX));
            }
        } else if let Some(name) = at.peek().filter(|it| it.starts_with(char::is_alphabetic)) {
            let add_on = name.parse::<AddOn>().map_err(|error| at.error(error))?;
            target.add_ons = target.add_ons.with(add_on);
            words.eat(name);
        } else {
            break;
        }
    }
    let setup = target.setup(None).check().map_err(|error| start.error(error))?;
    target.add_ons.check(setup.computer()).map(|_| target).map_err(|error| start.error(error))
}

impl Target {
    pub(crate) fn of(computer: Computer) -> Self {
        Self { computer, ram: None, hz: None, add_ons: AddOns::NONE }
    }

    /// The machine, with a recipe's RAM unless the script says otherwise.
    pub(crate) fn setup(self, recipe_ram: Option<u8>) -> Setup {
        let usual = Setup::from(self.computer);
        Setup {
            ram: self.ram.or(self.computer.fixed_ram()).or(recipe_ram).unwrap_or(usual.ram),
            hz: self.hz.unwrap_or(usual.hz),
            ..usual
        }
    }
}
