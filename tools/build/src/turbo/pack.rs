//! Packing is slow, so it is cached. Whatever is cached is unpacked again before it is trusted.

use crate::recipe::Recipe;
use crate::{Cache, Compiling};
use std::path::Path;
use zxforge_asm::zx0::{self, WrongLength};

pub(crate) use zxforge_asm::zx0::Packed;

#[derive(Clone, Copy)]
pub(crate) struct Packer<'a> {
    pub cache: &'a dyn Cache,
    pub recipe: &'a Path,
    /// Whether any packing will do, since the tape is not wanted.
    pub is_rough: bool,
}

impl<'a> Packer<'a> {
    /// A Spectrum's loader sends a block as it is if there is no room to unpack it, so no message
    /// depends on how well that is packed, but for the one that compares the tape with its `original`.
    pub fn for_turbo(cache: &'a dyn Cache, recipe: &'a Recipe, compiling: &Compiling) -> Self {
        let is_rough = compiling.is_only_check && recipe.original.is_none();
        Self { cache, recipe: &recipe.path, is_rough }
    }

    pub fn try_pack(self, data: &[u8]) -> Result<Packed, WrongLength> {
        if self.is_rough {
            return zx0::pack_roughly(data);
        }
        let key = format!("{:016x}.zx0", fingerprint(data));
        let cached = self.cache.get(self.recipe, &key).and_then(|bytes| zx0::verify(bytes, data));
        let pack = || zx0::pack(data).inspect(|it| self.cache.put(self.recipe, &key, &it.bytes));
        cached.map_or_else(pack, Ok)
    }

    /// For data that can as well stay as it is.
    pub fn pack(self, data: &[u8]) -> Option<Packed> {
        self.try_pack(data).ok()
    }
}

/// FNV-1a.
fn fingerprint(data: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    data.iter().fold(0xCBF2_9CE4_8422_2325, mix)
}
