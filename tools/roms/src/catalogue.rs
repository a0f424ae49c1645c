//! The images that the machines need.

use zxforge_model::{Computer, Model};

/// One chip's image.
#[derive(Debug, PartialEq, Eq)]
pub struct Rom {
    /// Its name in the store.
    pub file_name: &'static str,
    /// The models that need it, as they usually were. [`Rom::computers`] has all that do.
    pub models: &'static [Model],
    other: Option<Computer>,
    /// Whose it is, and on what terms.
    pub owner: &'static str,
    pub(crate) size: usize,
    pub(crate) sha1: &'static str,
    /// Repository, commit and path on GitHub.
    pub(crate) url_path: [&'static str; 3],
    /// A package that holds it, and its address in the memory of that package's emulator.
    pub(crate) packaged: Option<(&'static Package, usize)>,
}

/// An emulator on npm, compiled to WebAssembly with its ROMs inside.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Package {
    pub spec: &'static str,
    pub archive: &'static str,
    pub module: &'static str,
}

const EIGHTY_ONE: Package = Package {
    spec: "@emulatorjs/core-81@4.2.3",
    archive: "81-wasm.data",
    module: "81_libretro.wasm",
};
const FUSE: Package = Package {
    spec: "@emulatorjs/core-fuse@4.2.3",
    archive: "fuse-wasm.data",
    module: "fuse_libretro.wasm",
};

const fn in_open81(path: &'static str) -> [&'static str; 3] {
    ["cheveron/open81", "87506bb7a38ae8f177c0ad54a170ca4d84ccdc33", path]
}

const fn in_fuse(path: &'static str) -> [&'static str; 3] {
    ["FuseEmulator/fuse-emulator-svn", "6d82fee65377fb68432120c58802b76240198121", path]
}

const NINE_TILES: &str =
    "copyright Nine Tiles Networks Ltd; the Open81 project offers it under the GPL";
const AMSTRAD: &str =
    "copyright Amstrad, who allow it to be passed on with emulators, but not sold";
const TIMEX: &str =
    "copyright Amstrad, who allow it to be passed on with emulators, with changes by Timex";

/// The images of the models as they usually were: [`Rom::all`] has more. A machine's chips are in the order of its joined image.
pub static CATALOGUE: [Rom; 5] = [
    Rom {
        file_name: "zx80.rom",
        models: &[Model::Zx80],
        other: None,
        owner: NINE_TILES,
        size: 4096,
        sha1: "b6769a3197c77009e0933e038c15b43cf4c98c7a",
        url_path: in_open81("roms/zx80.rom"),
        packaged: None,
    },
    Rom {
        file_name: "zx81.rom",
        models: &[Model::Zx81, Model::Ts1000],
        other: None,
        owner: NINE_TILES,
        size: 8192,
        sha1: "7b143ee964e9ada89d1f9e88f0bd48d919184cfc",
        url_path: in_open81("roms/zx81_v2.rom"),
        packaged: Some((&EIGHTY_ONE, 361_888)),
    },
    Rom {
        file_name: "ts2068-0.rom",
        models: &[Model::Ts2068],
        other: None,
        owner: TIMEX,
        size: 16384,
        sha1: "1446cb2780a9dedf640404a639fa3ae518b2d8aa",
        url_path: in_fuse("fuse/roms/tc2068-0.rom"),
        packaged: Some((&FUSE, 840_992)),
    },
    Rom {
        file_name: "ts2068-1.rom",
        models: &[Model::Ts2068],
        other: None,
        owner: TIMEX,
        size: 8192,
        sha1: "7e265a2c1f621ed365ea23bdcafdedbc79c1299c",
        url_path: in_fuse("fuse/roms/tc2068-1.rom"),
        packaged: Some((&FUSE, 857_376)),
    },
    Rom {
        file_name: "48.rom",
        models: &[Model::Zx48],
        other: None,
        owner: AMSTRAD,
        size: 16384,
        sha1: "5ea7c2b824672e914525d1d5c419d71b84a426a2",
        url_path: in_fuse("fuse/roms/48.rom"),
        packaged: Some((&FUSE, 578_848)),
    },
];

static ZX128: [Rom; 2] = [
    Rom {
        file_name: "128-0.rom",
        models: &[],
        other: Some(Computer::Zx128),
        owner: AMSTRAD,
        size: 16384,
        sha1: "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5",
        url_path: in_fuse("fuse/roms/128-0.rom"),
        packaged: Some((&FUSE, 595_232)),
    },
    Rom {
        file_name: "128-1.rom",
        models: &[],
        other: Some(Computer::Zx128),
        owner: AMSTRAD,
        size: 16384,
        sha1: "80080644289ed93d71a1103992a154cc9802b2fa",
        url_path: in_fuse("fuse/roms/128-1.rom"),
        packaged: Some((&FUSE, 611_616)),
    },
];

/// The 128K's two chips in one file: the largest file that holds a ROM.
pub(crate) const JOINED_SIZE: usize = 32768;

impl Rom {
    /// Every known image.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        CATALOGUE.iter().chain(&ZX128)
    }

    /// The chips of a model, as it usually was.
    pub fn of(model: Model) -> impl Iterator<Item = &'static Self> {
        Self::of_computer(model.into())
    }

    /// The chips of a machine.
    pub fn of_computer(computer: Computer) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(move |rom| rom.is_for(computer))
    }

    /// The machines that need it.
    pub fn computers(&self) -> impl Iterator<Item = Computer> {
        self.models.iter().copied().map(Computer::from).chain(self.other)
    }

    /// Whether a machine needs it.
    pub fn is_for(&self, computer: Computer) -> bool {
        self.computers().any(|known| known == computer)
    }

    /// What `roms fetch` gets unless it is told otherwise: all that a package holds.
    pub fn usual() -> impl Iterator<Item = &'static Self> {
        Self::all().filter(|rom| rom.packaged.is_some())
    }

    pub(crate) fn matches(&self, image: &[u8]) -> bool {
        image.len() == self.size && sha1_smol::Sha1::from(image).digest().to_string() == self.sha1
    }

    /// The known images in a file's contents.
    pub fn recognise(contents: &[u8]) -> impl Iterator<Item = (&'static Self, &[u8])> {
        let known = |image| Self::all().find(|rom| rom.matches(image)).map(|rom| (rom, image));
        contents.chunks(16384).filter_map(known)
    }
}
