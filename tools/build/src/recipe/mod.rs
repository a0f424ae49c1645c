//! A recipe: the machine, the tape's files in order, and the images to write.

mod entry;
mod fields;
mod oddities;

pub(crate) use entry::{BasicSource, CodeSource, Content, Entry, LineName};
pub(crate) use fields::{At, Either};
pub(crate) use oddities::{Display, Framing, Memory, PART_NAMES, Signal};

use crate::problem::Problem;
use crate::target::Target;
use crate::turbo;
use fields::Fields;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::de::DeTable;
use zxforge_model::Model;
use zxforge_source::{Diagnostic, FileId, SourceFile, Sources, Span, beside, plain_char};
use zxtape::wav::{self, Depth};
use zxtape::{Format, Tape};

pub(crate) struct Recipe {
    pub path: PathBuf,
    pub model: Model,
    pub ram: Option<u8>,
    pub entries: Vec<Entry>,
    pub outputs: Vec<PathBuf>,
    pub audio: wav::Settings,
    pub turbo: Option<turbo::Settings>,
    pub tzx_revision: u8,
    pub trailing: Option<At<PathBuf>>,
}

/// What a recipe's tables need to know of the whole.
#[derive(Clone, Copy)]
struct Context<'a> {
    path: &'a Path,
    model: Model,
}

impl Context<'_> {
    fn file(self, fields: &mut Fields, key: &'static str) -> Option<At<PathBuf>> {
        Some(fields.at::<String>(key)?.map(|name| beside(self.path, &name)))
    }
}

impl Recipe {
    pub fn read(file: FileId, sources: &mut Sources) -> Result<Self, Vec<Diagnostic>> {
        // A recipe pasted from a web page has curly quotes, but a name in a sound one may too.
        let SourceFile { path, text, .. } = sources[file].clone();
        let plain: String = text.chars().map(plain_char).collect();
        let is_pasted = *text != plain && DeTable::parse(&text).is_err();
        let file = if is_pasted { sources.add(path, plain) } else { file };
        let source = &sources[file];
        let table = DeTable::parse(&source.text).map_err(|error| {
            let span = Span::new(file, error.span().unwrap_or_default());
            vec![Problem::Worded(error.message().to_owned()).at(span)]
        })?;
        let mut fields = Fields::new(Span::new(file, 0..0), table.get_ref());
        let recipe = Self::from_fields(&mut fields, &source.path);
        let mut errors = fields.finish();
        errors.sort_by_key(|error| error.span);
        recipe.filter(|_| errors.is_empty()).ok_or(errors)
    }

    fn from_fields(fields: &mut Fields, path: &Path) -> Option<Self> {
        let Some(model) = fields.named::<Model>("machine") else {
            if !fields.has("machine") {
                fields.refuse(Problem::NoMachine, fields.span);
            }
            fields.give_up();
            return None;
        };
        let context = Context { path, model };
        if !fields.has("file") {
            fields.refuse(Problem::NoFiles, fields.span);
        }
        let sizes = model.ram_sizes();
        let is_size = |ram| sizes.contains(&ram).then_some(ram);
        let entries = fields.tables("file", |fields| Entry::read(fields, context));
        let can_be_fast = Target::of(model).zx8x.is_none();
        let turbo = can_be_fast.then(|| fields.table("turbo", turbo)).flatten();
        Some(Self {
            path: path.to_owned(),
            model,
            ram: fields.checked("ram", format_args!("one of {sizes:?}, in KiB"), is_size),
            entries: entries.into_iter().flatten().collect(),
            outputs: outputs(fields, context, turbo.is_some()),
            audio: fields.table("wav", audio).unwrap_or_default(),
            turbo,
            tzx_revision: fields.get("tzx_revision").unwrap_or(Tape::default().tzx_revision),
            trailing: context.file(fields, "trailing"),
        })
    }
}

/// Each output is an extension for the recipe's own name, or a whole name.
fn outputs(fields: &mut Fields, context: Context, is_turbo: bool) -> Vec<PathBuf> {
    let Context { path, model } = context;
    let target = Target::of(model);
    let Some(names) = fields.at::<Vec<String>>("outputs") else {
        let format = if is_turbo { Format::Tzx } else { target.format };
        return vec![path.with_extension(format.extension())];
    };
    let mut outputs = Vec::new();
    for name in names.value {
        let extension = name.rsplit('.').next().unwrap_or_default();
        let suits = |format: Format| format.family().is_none_or(|family| family == target.family);
        if !Format::from_extension(extension).is_some_and(suits)
            && !extension.eq_ignore_ascii_case("wav")
        {
            fields.refuse(Problem::WrongOutput(name, model), names.span);
        } else if name.trim_start_matches('.') == extension {
            outputs.push(path.with_extension(extension));
        } else {
            outputs.push(beside(path, &name));
        }
    }
    outputs
}

fn turbo(fields: &mut Fields) -> turbo::Settings {
    turbo::Settings {
        speed: fields.named("speed").unwrap_or_default(),
        ramtop: fields.get("ramtop"),
        skip_loads: fields.get("skip_loads"),
    }
}

fn audio(fields: &mut Fields) -> wav::Settings {
    let usual = wav::Settings::default();
    let rates = wav::Settings::RATES;
    let expected = format!("from {} to {}", rates.start(), rates.end());
    let rate = fields.checked("rate", expected, |rate| rates.contains(&rate).then_some(rate));
    let depths = [Depth::Bits8, Depth::Bits16];
    let depth = |bits: u8| depths.into_iter().find(|&depth| depth as u8 == bits);
    let lead_in = fields.get::<u16>("lead_in").map(|ms| Duration::from_millis(ms.into()));
    wav::Settings {
        rate: rate.unwrap_or(usual.rate),
        depth: fields.checked("bits", "8 or 16", depth).unwrap_or(usual.depth),
        invert: fields.get("invert").unwrap_or(usual.invert),
        lead_in: lead_in.unwrap_or(usual.lead_in),
    }
}
