//! Expressions, and the commands of `zxforge debug` at the editor's console.

use crate::adapter::{Adapter, THREAD};
use crate::error::{Error, Result};
use crate::memory::reference;
use crate::stack::frame_index;
use serde::Deserialize;
use serde_json::{Value, json};
use zxforge_debug::{Console, Reply};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    expression: String,
    frame_id: Option<usize>,
    context: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Assignment {
    expression: String,
    value: String,
    frame_id: Option<usize>,
}

#[derive(Deserialize)]
pub(crate) struct Typing {
    text: String,
    column: usize,
}

impl Adapter<'_> {
    /// An expression comes before a command, so `c` is the register.
    pub fn evaluate(&mut self, question: &Question) -> Result<Value> {
        let (debugger, text, frame) =
            (self.debugger()?, &question.expression, frame_index(question.frame_id));
        match debugger.evaluate(text, frame) {
            Ok(value) => Ok(json!({
                "result": debugger.describe(text, frame)?,
                "variablesReference": 0,
                "memoryReference": value.integer(2).ok().map(reference),
            })),
            Err(_) if question.context.as_deref() == Some("repl") && Console::is_command(text) => {
                if question.frame_id.is_some() {
                    self.console.look_at(frame);
                }
                Ok(json!({ "result": self.obey(text)?.trim_end(), "variablesReference": 0 }))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn obey(&mut self, command: &str) -> Result<String> {
        self.stopped_debugger()?;
        let debugging = self.debugging.as_mut().ok_or(Error::NotLaunched)?;
        match self.console.obey(command, &mut debugging.debugger)? {
            Reply::Text(text) => {
                self.events.push(("invalidated", json!({ "areas": ["variables"] })));
                return Ok(text);
            }
            Reply::Moved(text) => {
                self.tell_of_stop("goto", None, &[]);
                return Ok(text);
            }
            Reply::Run => {
                (self.is_running, self.pending) = (true, None);
                self.events.push((
                    "continued",
                    json!({ "threadId": THREAD, "allThreadsContinued": true }),
                ));
            }
            Reply::Quit => self.terminate(),
            file => self.host.write(&file, debugging).map_err(Error::Other)?,
        }
        Ok(String::new())
    }

    pub fn set_expression(&mut self, it: &Assignment) -> Result<Value> {
        self.assign(&it.expression, &it.value, it.frame_id)
    }

    pub fn assign(&mut self, target: &str, value: &str, frame: Option<usize>) -> Result<Value> {
        // An editor offers the old value to be edited, as `42 ($2A)`.
        let in_decimal =
            value.split_once(" ($").filter(|(number, _)| number.parse::<f64>().is_ok());
        let assignment = format!("{target} = {}", in_decimal.map_or(value, |(number, _)| number));
        let value = self.stopped_debugger()?.assign(&assignment, frame_index(frame))?;
        self.events.push(("invalidated", json!({ "areas": ["stacks", "variables"] })));
        Ok(json!({ "value": value.to_string() }))
    }

    pub fn completions(&self, typing: &Typing) -> Result<Value> {
        let typed = typing.column.saturating_sub(self.client.column(1));
        let line: String = typing.text.chars().take(typed).collect();
        let vocabulary = Console::vocabulary(self.debugger()?);
        let (start, mut words) = vocabulary.complete(&line);
        if start == 0 {
            words.extend(vocabulary.complete(&format!("print {line}")).1);
        }
        let length = line[start..].chars().count();
        let target = |label| json!({ "label": label, "length": length });
        Ok(json!({ "targets": words.into_iter().map(target).collect::<Vec<_>>() }))
    }
}
