//! What the grammar writes.

use crate::syntax::{Annotation, AnnotationKind, Node, NodeKind};
use std::ops::Range;
use zxforge_source::{FileId, Span};

#[derive(Debug, Default)]
pub(crate) struct Output {
    pub bytes: Vec<u8>,
    /// For each byte, the text that it came from.
    pub origins: Vec<Range<u32>>,
    /// Each after its descendants.
    pub nodes: Vec<Node>,
    /// The comments and `@names` that have been passed.
    pub annotations: Vec<(AnnotationKind, Range<u32>)>,
}

/// How much had been written at some time.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub bytes: u32,
    pub nodes: u32,
}

impl Output {
    /// With room for so many bytes.
    pub fn with_capacity(bytes: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(bytes),
            origins: Vec::with_capacity(bytes),
            nodes: Vec::with_capacity(bytes / 2),
            annotations: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, code: u8, origin: Range<u32>) {
        self.bytes.push(code);
        self.origins.push(origin);
    }

    #[inline]
    pub fn extend(&mut self, codes: &[u8], origin: Range<u32>) {
        self.bytes.extend_from_slice(codes);
        self.origins.extend(codes.iter().map(|_| origin.clone()));
    }

    pub fn mark(&self) -> Mark {
        Mark { bytes: self.bytes.len() as u32, nodes: self.nodes.len() as u32 }
    }

    /// Takes back what was written after `mark`.
    pub fn truncate(&mut self, mark: Mark) {
        self.bytes.truncate(mark.bytes as usize);
        self.origins.truncate(mark.bytes as usize);
        self.nodes.truncate(mark.nodes as usize);
    }

    /// The annotations so far, which were all in `file`.
    pub fn take_annotations(&mut self, file: FileId) -> impl Iterator<Item = Annotation> {
        let annotations = self.annotations.drain(..);
        annotations.map(move |(kind, Range { start, end })| Annotation {
            kind,
            span: Span { file, start, end },
        })
    }

    /// The text of each part since `mark` that the editor stores, and the machine never runs.
    pub fn ignored(&self, mark: Mark) -> impl Iterator<Item = Range<u32>> {
        let nodes = self.nodes[mark.nodes as usize..].iter();
        nodes.filter(|node| node.kind == NodeKind::Ignored).map(|node| {
            let origins = &self.origins[node.range()];
            origins[0].start..origins[origins.len() - 1].end
        })
    }
}

impl Mark {
    pub const START: Self = Self { bytes: 0, nodes: 0 };
}
