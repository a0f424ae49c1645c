//! The statements that print and draw.

use super::{Lowered, Lowering, Obstacle};
use crate::ir::{Action, Operand};
use zxforge_basic::syntax::{Colour, Expression, Item, Keyword, StatementKind};

/// Where a colour stands.
#[derive(Clone, Copy)]
enum Colouring {
    Statement,
    Print,
    Graphic,
}

impl Lowering<'_> {
    pub(super) fn output(&mut self, kind: StatementKind, actions: &mut Vec<Action>) -> Lowered<()> {
        let last = match kind {
            StatementKind::Print { printer, items } => return self.print(printer, &items, actions),
            StatementKind::Cls => self.routine("clear_screen", [])?,
            StatementKind::Scroll => self.routine("scroll_screen", [])?,
            StatementKind::Border(colour) => self.routine("set_border", [colour])?,
            StatementKind::Colour(colour) => self.colour(colour, Colouring::Statement)?,
            StatementKind::Unplot { x, y } => self.routine("unplot", [x, y])?,
            StatementKind::Plot { colours, x, y } => {
                self.begin_graphics(&colours, actions)?;
                self.routine("plot", [x, y])?
            }
            StatementKind::Draw { colours, x, y, angle } => {
                self.begin_graphics(&colours, actions)?;
                match angle {
                    Some(angle) => self.curve("draw_arc", [x, y, angle])?,
                    None => self.routine("draw", [x, y])?,
                }
            }
            StatementKind::Circle { colours, x, y, radius } => {
                self.begin_graphics(&colours, actions)?;
                self.curve("draw_circle", [x, y, radius])?
            }
            _ => return Err(Obstacle::Unusual),
        };
        actions.push(last);
        Ok(())
    }

    fn print(&mut self, printer: bool, items: &[Item], actions: &mut Vec<Action>) -> Lowered<()> {
        actions.push(self.routine(if printer { "lprint_begin" } else { "print_begin" }, [])?);
        for item in items {
            actions.push(match *item {
                Item::Value(value) => Action::Print(self.operand(value)?),
                Item::Separator(',') => self.routine("print_comma", [])?,
                Item::Separator('\'') => self.routine("print_newline", [])?,
                Item::Separator(_) => continue,
                Item::At { row, column } => self.routine("print_at", [row, column])?,
                Item::Tab(column) if self.target.is_zx81() => {
                    self.routine("print_tab", [column])?
                }
                Item::Tab(column) => Action::Call {
                    routine: "print_tab",
                    operands: vec![Operand::Unsigned(self.operand(column)?)],
                },
                Item::Colour(colour) => self.colour(colour, Colouring::Print)?,
                Item::Stream(stream) => self.routine("print_stream", [stream])?,
                _ => return Err(Obstacle::Unusual),
            });
        }
        if !matches!(items.last(), Some(Item::Separator(_))) {
            actions.push(self.routine("print_newline", [])?);
        }
        Ok(())
    }

    fn begin_graphics(&mut self, colours: &[Colour], actions: &mut Vec<Action>) -> Lowered<()> {
        if !self.target.is_zx81() {
            actions.push(self.routine("graphics_begin", [])?);
        }
        for &colour in colours {
            actions.push(self.colour(colour, Colouring::Graphic)?);
        }
        Ok(())
    }

    fn colour(&mut self, colour: Colour, colouring: Colouring) -> Lowered<Action> {
        let (statement, print, graphic) = match colour.keyword {
            Keyword::Ink => ("permanent_ink", "temporary_ink", "graphic_ink"),
            Keyword::Paper => ("permanent_paper", "temporary_paper", "graphic_paper"),
            Keyword::Flash => ("permanent_flash", "temporary_flash", "graphic_flash"),
            Keyword::Bright => ("permanent_bright", "temporary_bright", "graphic_bright"),
            Keyword::Inverse => ("permanent_inverse", "temporary_inverse", "graphic_inverse"),
            _ => ("permanent_over", "temporary_over", "graphic_over"),
        };
        let routine = match colouring {
            Colouring::Statement => statement,
            Colouring::Print => print,
            Colouring::Graphic => graphic,
        };
        self.routine(routine, [colour.value])
    }

    fn curve(&mut self, routine: &'static str, operands: [Expression; 3]) -> Lowered<Action> {
        Ok(Action::Calculate { routine, operands: self.operands(operands)?.into() })
    }

    fn routine<const N: usize>(
        &mut self,
        routine: &'static str,
        operands: [Expression; N],
    ) -> Lowered<Action> {
        Ok(Action::Call {
            routine,
            operands: self.operands(operands)?.map(Operand::Checked).into(),
        })
    }
}
