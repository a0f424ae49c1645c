//! Reads commands on a thread of its own, so that the window stays alive meanwhile.

use crate::failure::{Failure, Outcome};
use reedline::{
    ColumnarMenu, Completer, CompletionResult, DefaultPrompt, DefaultPromptSegment, Emacs, KeyCode,
    KeyModifiers, MenuBuilder, Reedline, ReedlineEvent, ReedlineMenu, Signal, Span, Suggestion,
    default_emacs_keybindings,
};
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use zxforge_debug::Vocabulary;
use zxforge_source::MAX_FILE_BYTES;

const REFRESH: Duration = Duration::from_millis(20);
const MENU: &str = "completions";

/// A line, or none at the end.
type Line = io::Result<Option<String>>;

pub struct Prompt {
    requests: Sender<Vocabulary>,
    lines: Receiver<Line>,
}

impl Prompt {
    /// With a terminal there is editing, history and completion.
    pub fn start(is_terminal: bool) -> Self {
        let ((requests, asked), (answers, lines)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut editor = is_terminal.then(editor);
            for vocabulary in asked {
                editor = editor.map(|it| it.with_completer(Box::new(Words(vocabulary))));
                if answers.send(editor.as_mut().map_or_else(read_piped, read_edited)).is_err() {
                    break;
                }
            }
        });
        Self { requests, lines }
    }

    /// Waits for a line, and calls `meanwhile` now and then.
    pub fn ask(
        &self,
        vocabulary: Option<Vocabulary>,
        mut meanwhile: impl FnMut(),
    ) -> Outcome<Option<String>> {
        // If the thread has gone, so have its lines.
        let _gone = self.requests.send(vocabulary.unwrap_or_default());
        loop {
            match self.lines.recv_timeout(REFRESH) {
                Ok(line) => return line.map_err(Failure::Stdin),
                Err(RecvTimeoutError::Timeout) => meanwhile(),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}

fn read_piped() -> Line {
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_FILE_BYTES as u64).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

fn read_edited(editor: &mut Reedline) -> Line {
    let prompt = DefaultPrompt::new(
        DefaultPromptSegment::Basic("zxforge".into()),
        DefaultPromptSegment::Empty,
    );
    loop {
        match editor.read_line(&prompt)? {
            Signal::Success(line) => return Ok(Some(line)),
            Signal::CtrlD => return Ok(None),
            _ => {}
        }
    }
}

fn editor() -> Reedline {
    let mut keys = default_emacs_keybindings();
    let complete = vec![ReedlineEvent::Menu(MENU.into()), ReedlineEvent::MenuNext];
    keys.add_binding(KeyModifiers::NONE, KeyCode::Tab, ReedlineEvent::UntilFound(complete));
    Reedline::create()
        .with_menu(ReedlineMenu::EngineCompleter(Box::new(ColumnarMenu::default().with_name(MENU))))
        .with_edit_mode(Box::new(Emacs::new(keys)))
        .with_quick_completions(true)
        .with_partial_completions(true)
        .with_ansi_colors(false)
}

struct Words(Vocabulary);

impl Completer for Words {
    fn complete(&mut self, line: &str, cursor: usize) -> CompletionResult {
        let (start, words) = self.0.complete(&line[..cursor]);
        let suggestion = |value: String| Suggestion {
            append_whitespace: !value.ends_with([':', '(']),
            value,
            span: Span::new(start, cursor),
            ..Suggestion::default()
        };
        CompletionResult::fresh(words.into_iter().map(suggestion).collect::<Vec<_>>())
    }
}
