//! All that is known of each kind of file. A new kind is a variant of [`Kind`] and a row here.

use crate::Purpose::{
    Assemble, Build, Check, Compile, Convert, Describe, Disassemble, Import, List, Load,
    RecipeOutput, Run, Snapshot, Test, Tokenize, Unpack, WriteBuilt, WriteCode, WriteConverted,
    WriteTape,
};
use crate::{Kind, Purpose, content, snapshot};
use zxforge_model::Model;
use zxtape::{Damaged, Format, Tape, csw, pzx};

pub(crate) struct Row {
    /// What a message calls it. Kinds that are much alike share one.
    pub noun: &'static str,
    /// The first is the usual one.
    pub extensions: &'static [&'static str],
    pub purposes: &'static [Purpose],
    /// What to do with it, for one who gave it to the wrong command.
    pub advice: &'static str,
    pub is_text: bool,
    pub carrier: Option<Carrier>,
    pub snapshot_format: Option<snapshot::Format>,
    /// Whether a file starts with a mark that only this kind has.
    pub is_signed: fn(&[u8]) -> bool,
    /// Whether a file is laid out as this kind is, which is weaker evidence than a signature.
    pub has_shape: fn(&[u8]) -> bool,
}

/// How a file holds a tape.
#[derive(Clone, Copy)]
pub(crate) enum Carrier {
    /// As blocks, which can be written back just as they were.
    Image(Format),
    /// As pulses, which this makes blocks of.
    Pulses(fn(&[u8]) -> Result<Tape, Damaged>),
    /// As samples.
    Audio,
}

/// EightyOne's extensions for BASIC, which name a machine too.
pub(crate) const MACHINE_EXTENSIONS: [(&str, Model); 3] =
    [("b80", Model::Zx80), ("b81", Model::Zx81), ("b82", Model::Zx48)];

const BINARY: Row = Row {
    noun: "",
    extensions: &[],
    purposes: &[],
    advice: "",
    is_text: false,
    carrier: None,
    snapshot_format: None,
    is_signed: |_| false,
    has_shape: |_| false,
};
const TEXT: Row = Row { is_text: true, ..BINARY };
const TAPE: Row = Row {
    noun: "a tape",
    purposes: &[
        Run,
        Load,
        Check,
        List,
        Disassemble,
        Describe,
        Unpack,
        Compile,
        Convert,
        WriteConverted,
        WriteTape,
        WriteBuilt,
        WriteCode,
        RecipeOutput,
    ],
    advice: "`zxforge list` shows its BASIC, and `zxforge unpack` makes a recipe and sources of it",
    ..BINARY
};
const AUDIO: Row = Row { noun: "a recording", carrier: Some(Carrier::Audio), ..TAPE };
const COMPRESSED_AUDIO: Row = Row {
    purposes: &[Run, Load, Check, List, Disassemble, Describe, Unpack, Compile, Convert],
    ..AUDIO
};

fn image(format: Format) -> Row {
    Row { extensions: format.extensions(), carrier: Some(Carrier::Image(format)), ..TAPE }
}

fn snapshot(format: snapshot::Format) -> Row {
    Row {
        noun: "a snapshot",
        purposes: &[
            Run,
            Load,
            Check,
            List,
            Disassemble,
            Describe,
            Convert,
            WriteConverted,
            Snapshot,
            WriteBuilt,
            WriteCode,
            RecipeOutput,
        ],
        advice: "`zxforge list` shows its BASIC, `zxforge disasm` its code, and `zxforge convert` \
                 makes another snapshot of it",
        snapshot_format: Some(format),
        ..BINARY
    }
}

// `UnknownBytes` is the last variant, so this stops a new one from being left out.
const _: () = assert!(Kind::ALL.len() == Kind::UnknownBytes as usize + 1);

impl Kind {
    /// Every kind. Where two share an extension or a shape, the earlier has it.
    pub const ALL: &[Self] = &[
        Self::Recipe,
        Self::Basic,
        Self::Assembly,
        Self::Include,
        Self::TestScript,
        Self::Tap,
        Self::Tzx,
        Self::P,
        Self::P81,
        Self::O,
        Self::Pzx,
        Self::Csw,
        Self::Recording,
        Self::Flac,
        Self::Mp3,
        Self::Ogg,
        Self::Cartridge,
        Self::SavedState,
        Self::Bytes,
        Self::Screen,
        Self::Sna,
        Self::Z80,
        Self::Szx,
        Self::OtherAudio,
        Self::Archive,
        Self::OtherArchive,
        Self::Png,
        Self::Gif,
        Self::Page,
        Self::UnknownText,
        Self::UnknownBytes,
    ];

    #[expect(clippy::too_many_lines, reason = "it is one table")]
    pub(crate) fn row(self) -> Row {
        match self {
            Self::Recipe => Row {
                noun: "a recipe",
                extensions: &["toml"],
                purposes: &[Run, Load, Check, Build, Compile],
                advice: "`zxforge build` makes a tape of a recipe",
                has_shape: content::is_recipe,
                ..TEXT
            },
            Self::Basic => Row {
                noun: "BASIC",
                extensions: &["bas", "b80", "b81", "b82"],
                purposes: &[Run, Load, Check, Tokenize, Compile, Import],
                advice: "`zxforge tokenize` makes a tape of BASIC",
                ..TEXT
            },
            Self::Assembly => Row {
                noun: "Z80 source",
                extensions: &["asm", "z80", "a80", "s"],
                purposes: &[Run, Load, Check, Assemble],
                advice: "`zxforge asm` makes a tape of Z80 source",
                ..TEXT
            },
            Self::Include => Row {
                noun: "an included file",
                extensions: &["inc"],
                purposes: &[Run, Load, Check, Tokenize, Assemble, Test],
                advice: "name the source that includes it",
                ..TEXT
            },
            Self::TestScript => Row {
                noun: "a test script",
                extensions: &["zxtest"],
                purposes: &[Check, Test],
                advice: "`zxforge test` runs a test script",
                ..TEXT
            },
            Self::Tap => Row { has_shape: content::is_tap, ..image(Format::Tap) },
            Self::Tzx => {
                Row { is_signed: |file| file.starts_with(b"ZXTape!\x1A"), ..image(Format::Tzx) }
            }
            Self::P => {
                Row { has_shape: |file| content::holds_memory(file, Format::P), ..image(Format::P) }
            }
            Self::P81 => Row {
                has_shape: |file| content::holds_memory(file, Format::P81),
                ..image(Format::P81)
            },
            Self::O => {
                Row { has_shape: |file| content::holds_memory(file, Format::O), ..image(Format::O) }
            }
            Self::Pzx => Row {
                extensions: &["pzx"],
                carrier: Some(Carrier::Pulses(pzx::read)),
                is_signed: content::is_pzx,
                ..TAPE
            },
            Self::Csw => Row {
                extensions: &["csw"],
                carrier: Some(Carrier::Pulses(csw::read)),
                is_signed: |file| file.starts_with(csw::SIGNATURE),
                ..TAPE
            },
            Self::Recording => Row { extensions: &["wav"], is_signed: content::is_wav, ..AUDIO },
            Self::Flac => {
                Row { extensions: &["flac"], is_signed: content::is_flac, ..COMPRESSED_AUDIO }
            }
            Self::Mp3 => Row {
                extensions: &["mp3"],
                is_signed: content::has_id3_tag,
                has_shape: content::is_mp3,
                ..COMPRESSED_AUDIO
            },
            Self::Ogg => {
                Row { extensions: &["ogg", "oga"], is_signed: content::is_ogg, ..COMPRESSED_AUDIO }
            }
            Self::Cartridge => Row {
                noun: "a cartridge",
                extensions: &["dck"],
                purposes: &[
                    Run,
                    Load,
                    Check,
                    List,
                    Disassemble,
                    Describe,
                    Unpack,
                    WriteConverted,
                    WriteBuilt,
                    WriteCode,
                    RecipeOutput,
                ],
                advice: "`zxforge run` starts a cartridge, and `zxforge unpack` makes a recipe of it",
                has_shape: content::is_cartridge,
                ..BINARY
            },
            Self::SavedState => Row {
                noun: "a saved state",
                extensions: &["zxstate"],
                purposes: &[Run, Load, Check],
                advice: "`zxforge run` and `zxforge play` go on from a saved state",
                is_signed: content::is_saved_state,
                ..BINARY
            },
            Self::Bytes => Row {
                noun: "bare bytes",
                extensions: &["bin", "rom", "raw", "obj", "out", "com"],
                purposes: &[
                    Check,
                    List,
                    Disassemble,
                    WriteConverted,
                    WriteTape,
                    WriteBuilt,
                    WriteCode,
                ],
                advice: "a recipe puts them on a tape, with `bytes` and `address`",
                ..BINARY
            },
            Self::Screen => Row {
                noun: "a screen",
                extensions: &["scr"],
                purposes: &[Disassemble, Convert, WriteConverted, WriteCode],
                advice: "`zxforge convert` makes a PNG or a tape of a screen",
                ..BINARY
            },
            Self::Sna => Row {
                extensions: &["sna"],
                has_shape: content::is_sna,
                ..snapshot(snapshot::Format::Sna)
            },
            Self::Z80 => Row {
                extensions: &["z80"],
                has_shape: content::is_z80,
                ..snapshot(snapshot::Format::Z80)
            },
            Self::Szx => Row {
                extensions: &["szx"],
                is_signed: |file| file.starts_with(b"ZXST\x01"),
                ..snapshot(snapshot::Format::Szx)
            },
            Self::OtherAudio => Row {
                noun: "Opus or AAC audio",
                extensions: &["opus", "m4a"],
                advice: "save the recording as a WAV or FLAC file first",
                is_signed: content::is_other_audio,
                ..BINARY
            },
            Self::Archive => Row {
                noun: "an archive",
                extensions: &["zip", "gz"],
                advice: "name a file in it as if it were a folder, as in `games.zip/maze.tap`",
                is_signed: content::is_archive,
                ..BINARY
            },
            Self::OtherArchive => Row {
                noun: "a 7z or RAR archive",
                extensions: &["7z", "rar"],
                advice: "take the file out of the archive first",
                is_signed: content::is_other_archive,
                ..BINARY
            },
            Self::Png => Row {
                noun: "a picture",
                extensions: &["png"],
                purposes: &[Convert, WriteConverted],
                advice: "`zxforge convert` makes a screen or a tape of a PNG",
                is_signed: |file| file.starts_with(b"\x89PNG\r\n\x1A\n"),
                ..BINARY
            },
            Self::Gif => Row {
                noun: "a picture",
                extensions: &["gif"],
                advice: "save it as a PNG, which a recipe puts on a tape with `screen`",
                is_signed: content::is_gif,
                ..BINARY
            },
            Self::Page => Row {
                noun: "a web page",
                extensions: &["html", "htm"],
                purposes: &[Import],
                advice: "`zxforge import` takes the listing out of a page",
                has_shape: content::is_page,
                ..TEXT
            },
            Self::UnknownText => Row {
                noun: "text",
                purposes: &[
                    Run,
                    Load,
                    Check,
                    Build,
                    Tokenize,
                    Compile,
                    Assemble,
                    Import,
                    Test,
                    Disassemble,
                ],
                advice: "`zxforge tokenize` makes a tape of BASIC, and `zxforge asm` of Z80 source",
                ..TEXT
            },
            Self::UnknownBytes => Row {
                noun: "a file of no known kind",
                purposes: &[Disassemble],
                advice: "if it is a tape that has been damaged, give it a tape's name",
                ..BINARY
            },
        }
    }
}
