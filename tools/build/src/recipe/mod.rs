//! A recipe: the machine, the tape's files in order, and the images to write.

mod cartridge;
mod entry;
mod fields;
mod oddities;
mod start;

pub(crate) use cartridge::{BANKS, CartridgeSettings, Residence};
pub(crate) use entry::{BasicSource, CodeSource, Content, Entry, LineName};
pub(crate) use fields::{At, Either};
pub(crate) use oddities::{Display, Framing, Memory, Signal, part_name};

pub(crate) use start::StartSettings;

use crate::cargo::Vessel;
use crate::cartridge::Fault;
use crate::problem::Problem;
use crate::target::Target;
use crate::turbo;
use fields::Fields;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::de::DeTable;
use zxforge_media::{Kind, Purpose};
use zxforge_model::{AddOn, AddOns, Computer, Model, parse_ram};
use zxforge_source::{Diagnostic, FileId, SourceFile, Sources, Span, beside, plain_char};
use zxtape::wav::{self, Depth};
use zxtape::{Family, Format, Tape};

/// The endings of the bare image of a cartridge.
const EPROM_EXTENSIONS: [&str; 2] = ["rom", "bin"];

pub(crate) struct Recipe {
    pub path: PathBuf,
    pub model: Model,
    pub ram: Option<u8>,
    pub add_ons: AddOns,
    pub entries: Vec<Entry>,
    pub outputs: Vec<PathBuf>,
    pub audio: wav::Settings,
    pub turbo: Option<turbo::Settings>,
    pub cartridge: CartridgeSettings,
    /// Whether bare bytes are the cartridge's, and not those of the tape's only file.
    pub has_cartridge: bool,
    pub snapshot: StartSettings,
    /// The names of the tables that none of its own outputs is made by.
    pub idle_tables: Vec<At<&'static str>>,
    pub tzx_revision: u8,
    pub trailing: Option<At<PathBuf>>,
    /// An image whose signal is written in place of the files, for as long as it holds just them.
    pub original: Option<At<PathBuf>>,
    /// Whether it was written here, for something to compile, and not by the user.
    pub is_drafted: bool,
}

/// What a recipe's tables need to know of the whole.
#[derive(Clone, Copy)]
struct Context<'a> {
    path: &'a Path,
    model: Model,
    computer: Computer,
}

impl Context<'_> {
    fn file(self, fields: &mut Fields, key: &'static str) -> Option<At<PathBuf>> {
        let name = fields.at::<String>(key)?;
        // TOML reads the `\t` of "art\title.png" as a tab.
        if name.value.contains(char::is_control) {
            fields.refuse(Problem::EscapeInPath, name.span);
        }
        Some(name.map(|name| beside(self.path, &name)))
    }
}

impl Recipe {
    pub fn computer(&self) -> Computer {
        Computer::of(self.model, self.ram)
    }

    pub fn read(file: FileId, sources: &mut Sources) -> Result<Self, Vec<Diagnostic>> {
        // A recipe pasted from a web page has curly quotes, but a name in a sound one may too.
        let SourceFile { path, text, .. } = sources[file].clone();
        let plain: String = text.chars().map(plain_char).collect();
        let is_pasted = *text != plain && DeTable::parse(&text).is_err();
        let file = if is_pasted { sources.add(path, plain) } else { file };
        let source = &sources[file];
        let table = DeTable::parse(&source.text).map_err(|error| {
            let place = error.span().unwrap_or_default();
            let line = line_around(&source.text, place.start).to_owned();
            let problem = Problem::NotToml { message: error.message().to_owned(), line };
            vec![problem.at(Span::new(file, place))]
        })?;
        let mut fields = Fields::new(Span::new(file, 0..0), table.get_ref());
        let recipe = Self::from_fields(&mut fields, &source.path);
        let mut errors = fields.finish();
        errors.sort_by_key(|error| error.span);
        recipe.filter(|_| errors.is_empty()).ok_or(errors)
    }

    /// Puts one output in the place of those that the recipe names.
    pub fn write_only(&mut self, output: &Path) -> Result<(), Problem> {
        (self.outputs, self.idle_tables) = (vec![output.to_owned()], Vec::new());
        let has_slot = self.model == zxforge_media::cartridge::MODEL;
        if self.cartridge_outputs() > 0 && !has_slot {
            return Err(Fault::NoSlot(self.model).into());
        }
        check_snapshot(Purpose::Snapshot.kind_of_name(output), self.computer())
    }

    /// How many of the outputs are the cartridge.
    pub fn cartridge_outputs(&self) -> usize {
        self.outputs.iter().filter(|path| is_cartridge(path, self.has_cartridge)).count()
    }

    /// How many are the snapshot.
    pub fn snapshot_outputs(&self) -> usize {
        self.outputs.iter().filter_map(|path| Purpose::Snapshot.kind_of_name(path)).count()
    }

    fn from_fields(fields: &mut Fields, path: &Path) -> Option<Self> {
        let Some(computer) = fields.named::<Computer>("machine") else {
            if !fields.has("machine") {
                fields.refuse(Problem::NoMachine, fields.span);
            }
            fields.give_up();
            return None;
        };
        let model = computer.model();
        let ram =
            ram(fields, computer).or(computer.fixed_ram().filter(|_| computer != model.into()));
        let computer = Computer::of(model, ram);
        let context = Context { path, model, computer };
        if !fields.has("file") {
            fields.refuse(Problem::NoFiles, fields.span);
        }
        let entries = fields.tables("file", |fields| Entry::read(fields, context));
        let (turbo, turbo_span) =
            fields.table("turbo", |fields| (turbo(fields, model), fields.span)).unzip();
        let entries: Vec<_> = entries.into_iter().flatten().collect();
        let cartridge = fields.table("cartridge", |fields| {
            if model != zxforge_media::cartridge::MODEL {
                fields.refuse(Fault::NoSlot(model), fields.span);
            }
            CartridgeSettings::read(fields)
        });
        let is_for_cartridge =
            cartridge.is_some() || entries.iter().any(|it| it.residence.is_some());
        let snapshot = fields.table("snapshot", |fields| {
            if let Err(problem) = check_snapshot(Some(Kind::Szx), computer) {
                fields.refuse(problem, fields.span);
            }
            StartSettings::read(Vessel::Snapshot, fields)
        });
        let usual = match turbo {
            _ if is_for_cartridge => Kind::Cartridge.extensions()[0],
            _ if snapshot.is_some() => Kind::Szx.extensions()[0],
            Some(_) => Format::Tzx.extension(),
            None => Target::of(model).format.extension(),
        };
        let outputs = outputs(fields, context, usual);
        let tables = [
            turbo_span,
            cartridge.as_ref().map(|it| it.start.span),
            snapshot.as_ref().map(|it| it.span),
        ];
        let recipe = Self {
            path: path.to_owned(),
            model,
            ram,
            add_ons: add_ons(fields, computer),
            entries,
            has_cartridge: is_for_cartridge || outputs.iter().any(|path| is_cartridge(path, true)),
            cartridge: cartridge.unwrap_or(CartridgeSettings::usual(fields.span)),
            snapshot: snapshot.unwrap_or(StartSettings::usual(Vessel::Snapshot, fields.span)),
            outputs,
            audio: fields.table("wav", audio).unwrap_or_default(),
            turbo,
            tzx_revision: fields.get("tzx_revision").unwrap_or(Tape::default().tzx_revision),
            trailing: context.file(fields, "trailing"),
            original: context.file(fields, "original"),
            idle_tables: Vec::new(),
            is_drafted: false,
        };
        Some(Self { idle_tables: recipe.idle_among(tables), ..recipe })
    }

    /// Of the tables that are there, those that no output is made by.
    fn idle_among(&self, [turbo, cartridge, snapshot]: [Option<Span>; 3]) -> Vec<At<&'static str>> {
        let (cartridges, snapshots) = (self.cartridge_outputs(), self.snapshot_outputs());
        let tapes = self.outputs.len() - cartridges - snapshots;
        let tables = [
            ("turbo", turbo, tapes),
            ("cartridge", cartridge, cartridges),
            ("snapshot", snapshot, snapshots),
        ];
        let idle = tables.into_iter().filter(|&(.., outputs)| outputs == 0);
        idle.filter_map(|(value, span, _)| Some(At { value, span: span? })).collect()
    }
}

fn is_cartridge(output: &Path, is_bare_too: bool) -> bool {
    Kind::Cartridge.is_name_of(output) || is_bare_too && Kind::Bytes.is_name_of(output)
}

/// Refuses a kind of snapshot that cannot hold the machine.
fn check_snapshot(kind: Option<Kind>, computer: Computer) -> Result<(), Problem> {
    let format = kind.and_then(Kind::snapshot_format);
    Ok(format.map_or(Ok(()), |format| format.check_for(computer))?)
}

fn line_around(text: &str, offset: usize) -> &str {
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    text[start..].lines().next().unwrap_or_default()
}

/// A number of KiB, or text such as `"16K"`, which is how `--ram` and test scripts have it.
fn ram(fields: &mut Fields, computer: Computer) -> Option<u8> {
    let mut sizes = computer.ram_sizes().to_vec();
    sizes.sort_unstable();
    let expected: Vec<_> = sizes.iter().map(u8::to_string).collect();
    fields.checked("ram", expected.join(" or ") + ", in KiB", |ram: Either<u8, String>| {
        let ram = match ram {
            Either::First(number) => number,
            Either::Second(text) => parse_ram(&text).ok()?,
        };
        computer.ram_given(Some(computer.model().check_ram(ram).ok()?)).ok()?
    })
}

fn add_ons(fields: &mut Fields, computer: Computer) -> AddOns {
    let Some(names) = fields.at::<Vec<String>>("with") else { return AddOns::NONE };
    let parsed: Result<AddOns, _> = names.value.iter().map(|name| name.parse::<AddOn>()).collect();
    parsed.and_then(|add_ons| add_ons.check(computer)).unwrap_or_else(|error| {
        fields.refuse(error, names.span);
        AddOns::NONE
    })
}

/// Each output is an extension for the recipe's own name, or a whole name.
fn outputs(fields: &mut Fields, context: Context, usual: &str) -> Vec<PathBuf> {
    let Context { path, model, computer } = context;
    let target = Target::of(model);
    let Some(names) = fields.at::<Vec<String>>("outputs") else {
        return vec![path.with_extension(usual)];
    };
    if names.value.is_empty() {
        fields.refuse(Problem::NoOutputs, names.span);
    }
    let mut outputs = Vec::new();
    for name in names.value {
        let extension = name.rsplit('.').next().unwrap_or_default();
        let suits = |kind| Purpose::RecipeOutput.takes_for(kind, target.family);
        let kind = Purpose::RecipeOutput.kind_of_extension(extension);
        let has_slot = model == zxforge_media::cartridge::MODEL;
        let is_eprom =
            has_slot && EPROM_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension));
        if kind == Some(Kind::Cartridge) && !has_slot {
            fields.refuse(Fault::NoSlot(model), names.span);
        } else if let Err(problem) = check_snapshot(kind, computer) {
            fields.refuse(problem, names.span);
        } else if !is_eprom && !kind.is_some_and(suits) {
            fields.refuse(Problem::WrongOutput(name, model), names.span);
        } else if name.trim_start_matches('.') == extension {
            outputs.push(path.with_extension(extension));
        } else {
            outputs.push(beside(path, &name));
        }
    }
    outputs
}

fn turbo(fields: &mut Fields, model: Model) -> turbo::Settings {
    let family = Target::of(model).family;
    if family == Family::Zx80 {
        fields.refuse(Problem::NoTurbo(model), fields.span);
    }
    turbo::Settings {
        speed: fields.named("speed").unwrap_or_default(),
        ramtop: fields.get("ramtop"),
        // A ZX81 loads one file, which holds everything.
        skip_loads: (family == Family::Spectrum).then(|| fields.get("skip_loads")).flatten(),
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
