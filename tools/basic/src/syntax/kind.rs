//! What a statement can be.

use super::{Expression, Keyword, Name};
use std::ops::Range;

/// What a [`Statement`](super::Statement) is, with its operands.
///
/// A `target` is an [`ExpressionKind::Variable`](super::ExpressionKind::Variable) or a slice of
/// one. The ZX80's editor takes one of its functions there too.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant shows its fields in place")]
pub enum StatementKind<'t> {
    /// Nothing, as between two colons. The ROM counts it.
    Empty,
    /// What the editor would refuse. It may be meant for an add-on.
    Invalid,
    /// `BEEP duration,pitch`.
    Beep { duration: Expression<'t>, pitch: Expression<'t> },
    /// `BORDER colour`.
    Border(Expression<'t>),
    /// `CIRCLE colours;x,y,radius`.
    Circle {
        colours: Vec<Colour<'t>>,
        x: Expression<'t>,
        y: Expression<'t>,
        radius: Expression<'t>,
    },
    /// `CLEAR ramtop`.
    Clear(Option<Expression<'t>>),
    /// `CLOSE #stream`.
    Close(Expression<'t>),
    /// `CLS`.
    Cls,
    /// `INK 2` and its like, as a statement.
    Colour(Colour<'t>),
    /// `CONTINUE`.
    Continue,
    /// `COPY`.
    Copy,
    /// `DATA items`.
    Data(Vec<Expression<'t>>),
    /// `DEF FN name(parameters)=body`.
    DefFn { name: Name<'t>, parameters: Vec<Name<'t>>, body: Expression<'t> },
    /// `DELETE first,last`.
    Delete { first: Option<Expression<'t>>, last: Option<Expression<'t>> },
    /// `CAT`, `ERASE`, `FORMAT`, `MOVE`, `CLS #`, `CLEAR #`, or a tape command with a `*`: all need a device.
    Device { command: Keyword, operands: Vec<Expression<'t>> },
    /// `DIM array(sizes)`.
    Dim { array: Name<'t>, sizes: Vec<Expression<'t>> },
    /// `DRAW colours;x,y,angle`.
    Draw {
        colours: Vec<Colour<'t>>,
        x: Expression<'t>,
        y: Expression<'t>,
        angle: Option<Expression<'t>>,
    },
    /// `FAST`.
    Fast,
    /// `FOR counter=first TO limit STEP step`.
    For {
        counter: Name<'t>,
        first: Expression<'t>,
        limit: Expression<'t>,
        step: Option<Expression<'t>>,
    },
    /// `GO SUB line`.
    GoSub(Expression<'t>),
    /// `GO TO line`.
    GoTo(Expression<'t>),
    /// `IF condition THEN`. It governs the statements that follow it in its line.
    If(Expression<'t>),
    /// `INPUT items`.
    Input(Vec<Item<'t>>),
    /// `LET target=value`.
    Let { target: Expression<'t>, value: Expression<'t> },
    /// `LIST #stream,line`, or `LLIST` for the `printer`.
    List { printer: bool, stream: Option<Expression<'t>>, line: Option<Expression<'t>> },
    /// `NEW`.
    New,
    /// `NEXT counter`.
    Next(Name<'t>),
    /// `ON ERR handler`.
    OnErr(ErrorHandler<'t>),
    /// `OPEN #stream,channel`.
    Open { stream: Expression<'t>, channel: Expression<'t> },
    /// `OUT port,value`.
    Out { port: Expression<'t>, value: Expression<'t> },
    /// `PAUSE frames`.
    Pause(Expression<'t>),
    /// `PLAY tune,…`.
    Play(Vec<Expression<'t>>),
    /// `PLOT colours;x,y`.
    Plot { colours: Vec<Colour<'t>>, x: Expression<'t>, y: Expression<'t> },
    /// `POKE address,value`.
    Poke { address: Expression<'t>, value: Expression<'t> },
    /// `PRINT items`, or `LPRINT` for the `printer`.
    Print { printer: bool, items: Vec<Item<'t>> },
    /// `RANDOMIZE seed`.
    Randomize(Option<Expression<'t>>),
    /// `READ targets`.
    Read(Vec<Expression<'t>>),
    /// A tape command with a `!`, which uses the 128K's RAM disk.
    RamDisk { command: Keyword, name: Expression<'t>, contents: TapeContents<'t> },
    /// `REM`, and the place of its text in [`Tree::bytes`](super::Tree::bytes).
    Rem(Range<usize>),
    /// `RESET #stream`, or `RESET *` for `all`.
    Reset { stream: Option<Expression<'t>>, all: bool },
    /// `RESTORE line`.
    Restore(Option<Expression<'t>>),
    /// `RETURN`.
    Return,
    /// `RUN line`.
    Run(Option<Expression<'t>>),
    /// `SCROLL`.
    Scroll,
    /// `SLOW`.
    Slow,
    /// `SOUND register,value;…`.
    Sound(Vec<(Expression<'t>, Expression<'t>)>),
    /// `SPECTRUM`.
    Spectrum,
    /// `STOP`.
    Stop,
    /// `LOAD name contents`, or `MERGE`, `SAVE` or `VERIFY`. The ZX80's have no name.
    Tape { command: Keyword, name: Option<Expression<'t>>, contents: TapeContents<'t> },
    /// `UNPLOT x,y`.
    Unplot { x: Expression<'t>, y: Expression<'t> },
}

/// `INK`, `PAPER`, `FLASH`, `BRIGHT`, `INVERSE` or `OVER`, with its operand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Colour<'t> {
    /// Which it is.
    pub keyword: Keyword,
    /// Its operand.
    pub value: Expression<'t>,
}

/// A part of a `PRINT` or an `INPUT`.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant shows its fields in place")]
pub enum Item<'t> {
    /// What is printed.
    Value(Expression<'t>),
    /// `;`, `,` or `'`.
    Separator(char),
    /// `AT row,column`.
    At { row: Expression<'t>, column: Expression<'t> },
    /// `TAB column`.
    Tab(Expression<'t>),
    /// `INK 2` and its like.
    Colour(Colour<'t>),
    /// `#stream`.
    Stream(Expression<'t>),
    /// What an `INPUT` sets.
    Target(Expression<'t>),
    /// `LINE target`.
    Line(Expression<'t>),
    /// What an `INPUT` prints, in brackets.
    Group(Vec<Self>),
}

/// What a tape command is about.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant shows its fields in place")]
pub enum TapeContents<'t> {
    /// The program, which `SAVE` can give a `LINE autostart`.
    Program { autostart: Option<Expression<'t>> },
    /// `CODE address,length`.
    Code { address: Option<Expression<'t>>, length: Option<Expression<'t>> },
    /// `SCREEN$`.
    Screen,
    /// `DATA array()`.
    Data(Name<'t>),
}

/// What follows `ON ERR`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ErrorHandler<'t> {
    /// `GO TO line`.
    GoTo(Expression<'t>),
    /// `CONTINUE`.
    Continue,
    /// `RESET`.
    Reset,
}
