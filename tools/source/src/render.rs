//! Diagnostics as text for a terminal.

use crate::{Diagnostic, Severity, Sources, Span};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

impl Diagnostic {
    /// The message with its source lines, without a final line end.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let place = self.span.map(|span| snippet(sources, span));
        let mut groups =
            vec![Group::with_title(level.primary_title(&self.message)).elements(place)];
        groups.extend(self.related.iter().map(|(span, why)| {
            Level::NOTE.secondary_title(printable(why)).element(snippet(sources, *span))
        }));
        let hint = self.hint.as_deref().map(|hint| Level::HELP.secondary_title(printable(hint)));
        groups.extend(hint.map(Group::with_title));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&groups)
    }
}

fn snippet(sources: &Sources, span: Span) -> Snippet<'_, Annotation<'_>> {
    let file = &sources[span.file];
    let line = file.line_range(span.start);
    let text = &file.text[line.clone()];
    let within =
        |offset: u32| text.floor_char_boundary((offset as usize).max(line.start) - line.start);
    Snippet::source(text)
        .path(printable(&file.path.to_string_lossy()))
        .line_start(file.line_number(span.start))
        .annotation(AnnotationKind::Primary.span(within(span.start)..within(span.end)))
}

/// Replaces control codes other than line ends, so that text from a file cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { '\u{FFFD}' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use crate::{Diagnostic, Sources, Span};

    #[test]
    fn shows_file_line_column_and_hint() {
        let mut sources = Sources::default();
        let file = sources.add("a.asm", " nop\n rett\n");
        let error = Diagnostic::error("unknown instruction `rett`")
            .at(Span::new(file, 6..10))
            .with_hint("did you mean `ret`?");
        let expected = "\
error: unknown instruction `rett`
 --> a.asm:2:2
  |
2 |  rett
  |  ^^^^
  |
help: did you mean `ret`?";
        assert_eq!(error.render(&sources, false), expected);
    }

    #[test]
    fn any_span_can_be_shown() {
        let mut sources = Sources::default();
        let text = "£\t▀\u{1B}[2J\n\nx";
        let file = sources.add("a", text);
        for start in 0..=text.len() + 1 {
            for end in start..=text.len() + 1 {
                let shown =
                    Diagnostic::error("e").at(Span::new(file, start..end)).render(&sources, false);
                assert!(shown.contains("--> a:") && !shown.contains('\u{1B}'), "{shown}");
            }
        }
    }
}
