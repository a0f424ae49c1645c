//! What an editor shows beside a source: how full each region is, and what each picture looks like.

use zxforge_source::Span;

/// How much of a `region` is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionUse {
    /// The word `region`.
    pub opener: Span,
    /// The statement `endregion`, whose bytes are the filling.
    pub closer: Span,
    /// Its size in bytes.
    pub size: i64,
    /// The bytes in it, which are too many if it has failed.
    pub used: i64,
}

/// Tiles that stand side by side in a `picture`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// From the `picture` statement, or else the first row, to the last row.
    pub span: Span,
    /// The place of its bytes in [`Assembly::map`](crate::Assembly::map).
    pub mapping: usize,
    /// The rows of each tile, after `mirror` and `inverse`. Ink is `true`.
    pub tiles: Vec<Vec<Vec<bool>>>,
}
