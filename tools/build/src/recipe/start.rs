//! The keys that say how a cartridge or a snapshot starts its program.

use super::fields::{At, Either, Fields};
use crate::cargo::Vessel;
use zxforge_source::Span;

/// A recipe's `[snapshot]`, or a part of its `[cartridge]`.
pub(crate) struct StartSettings {
    pub vessel: Vessel,
    pub span: Span,
    pub program: Option<At<String>>,
    pub ramtop: Option<At<u16>>,
    pub skip_loads: Option<At<bool>>,
    /// An address or a symbol.
    pub entry: Option<At<Either<u16, String>>>,
}

impl StartSettings {
    pub(super) fn usual(vessel: Vessel, span: Span) -> Self {
        Self { vessel, span, program: None, ramtop: None, skip_loads: None, entry: None }
    }

    pub(super) fn read(vessel: Vessel, fields: &mut Fields) -> Self {
        Self {
            vessel,
            span: fields.span,
            program: fields.at("program"),
            ramtop: fields.at("ramtop"),
            skip_loads: fields.at("skip_loads"),
            entry: fields.at("entry"),
        }
    }
}
