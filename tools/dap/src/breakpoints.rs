//! The editor's breakpoints. It sends a whole group at a time, and may do so before the launch.

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use crate::memory::{address, reference};
use crate::stack::{LISTING, Source, frame_index};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use zxforge_debug::{Debugger, Hit, Location, Rules, Use};

#[derive(Default)]
pub(crate) struct Breakpoints {
    all: Vec<Breakpoint>,
    last_id: u32,
    /// For a run without debugging.
    pub are_ignored: bool,
}

struct Breakpoint {
    /// The editor's number for it, and the debugger's once it is set.
    id: u32,
    set_as: Option<u32>,
    group: Group,
    wish: Wish,
}

#[derive(Clone, PartialEq)]
enum Group {
    Source(PathBuf),
    /// Of the BASIC that is in memory.
    Listing,
    Functions,
    Instructions,
    Data,
}

/// The fields of every kind of breakpoint.
#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase", default)]
struct Wish {
    line: usize,
    name: String,
    instruction_reference: String,
    offset: i64,
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Wishes {
    #[serde(default)]
    breakpoints: Vec<Wish>,
}

#[derive(Deserialize)]
pub(crate) struct SourceWishes {
    source: Source,
    breakpoints: Option<Vec<Wish>>,
    /// The protocol's older way.
    #[serde(default)]
    lines: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DataQuestion {
    variables_reference: Option<usize>,
    name: String,
    frame_id: Option<usize>,
    bytes: Option<usize>,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The reason for a stop, and the editor's numbers for what was hit.
    pub fn describe(&self, hits: &[Hit]) -> (&'static str, Vec<u32>) {
        let is_hit = |it: &&Breakpoint| hits.iter().any(|hit| it.set_as == Some(hit.id));
        let reason = match self.all.iter().find(is_hit).map(|it| &it.group) {
            Some(Group::Functions) => "function breakpoint",
            Some(Group::Instructions) => "instruction breakpoint",
            _ if hits.iter().all(|hit| hit.is_watch) => "data breakpoint",
            _ => "breakpoint",
        };
        (reason, self.all.iter().filter(is_hit).map(|it| it.id).collect())
    }
}

impl Wish {
    fn rules(&self) -> Result<Rules> {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let mut rules = Rules::default();
        rules.condition = given(&self.condition);
        rules.count = given(&self.hit_condition).map(|count| count.parse()).transpose()?;
        rules.log = given(&self.log_message);
        Ok(rules)
    }
}

impl Adapter<'_> {
    pub fn set_source_breakpoints(&mut self, wishes: SourceWishes) -> Value {
        let of_lines =
            || wishes.lines.iter().map(|&line| Wish { line, ..Wish::default() }).collect();
        let breakpoints = wishes.breakpoints.unwrap_or_else(of_lines);
        let group = match wishes.source.source_reference {
            Some(LISTING) => Group::Listing,
            _ => Group::Source(wishes.source.path.unwrap_or_default()),
        };
        self.replace(&group, breakpoints)
    }

    pub fn set_function_breakpoints(&mut self, wishes: Wishes) -> Value {
        self.replace(&Group::Functions, wishes.breakpoints)
    }

    pub fn set_instruction_breakpoints(&mut self, wishes: Wishes) -> Value {
        self.replace(&Group::Instructions, wishes.breakpoints)
    }

    pub fn set_data_breakpoints(&mut self, wishes: Wishes) -> Value {
        self.replace(&Group::Data, wishes.breakpoints)
    }

    /// One that is wished for again stays as it is, with its count of hits.
    fn replace(&mut self, group: &Group, wishes: Vec<Wish>) -> Value {
        let mut old: Vec<_> =
            self.breakpoints.all.extract_if(.., |it| it.group == *group).collect();
        let mut answers = Vec::new();
        for wish in wishes {
            let kept = old.iter().position(|it| it.wish == wish).map(|index| old.remove(index));
            let mut breakpoint = kept.unwrap_or_else(|| {
                self.breakpoints.last_id += 1;
                Breakpoint {
                    id: self.breakpoints.last_id,
                    set_as: None,
                    group: group.clone(),
                    wish,
                }
            });
            answers.push(self.set(&mut breakpoint));
            self.breakpoints.all.push(breakpoint);
        }
        for id in old.into_iter().filter_map(|breakpoint| breakpoint.set_as) {
            let _deleted_at_the_console = self.debugger_mut().map(|debugger| debugger.delete(id));
        }
        json!({ "breakpoints": answers })
    }

    pub fn set_early_breakpoints(&mut self) {
        let mut all = std::mem::take(&mut self.breakpoints.all);
        for breakpoint in &mut all {
            let answer = self.set(breakpoint);
            self.events.push(("breakpoint", json!({ "reason": "changed", "breakpoint": answer })));
        }
        self.breakpoints.all = all;
    }

    /// Sets it unless it is set, and describes it.
    fn set(&mut self, breakpoint: &mut Breakpoint) -> Value {
        let is_set = |id| self.debugger().is_ok_and(|debugger| debugger.breakpoint(id).is_ok());
        let set = breakpoint
            .set_as
            .filter(|&id| is_set(id))
            .map_or_else(|| self.set_anew(breakpoint), Ok);
        breakpoint.set_as = set.as_ref().ok().copied();
        let location = |debugger: &'_ Debugger| {
            debugger.breakpoint(breakpoint.set_as?).ok()?.location().cloned()
        };
        let location = self.debugger().ok().and_then(location);
        let place = location
            .as_ref()
            .and_then(Location::place)
            .filter(|_| breakpoint.group != Group::Listing);
        let asked_line = matches!(breakpoint.group, Group::Source(_) | Group::Listing)
            .then_some(breakpoint.wish.line);
        json!({
            "id": breakpoint.id,
            "verified": set.is_ok(),
            "message": set.as_ref().err().map(ToString::to_string),
            "reason": set.as_ref().err().map(|it| if matches!(it, Error::NotLaunched) { "pending" } else { "failed" }),
            "source": place.map(|place| self.source_of(place)),
            "line": place.map(|place| self.client.line(place.line)).or(asked_line),
            "instructionReference": location.as_ref().and_then(Location::address).map(reference),
        })
    }

    fn set_anew(&mut self, Breakpoint { group, wish, .. }: &Breakpoint) -> Result<u32> {
        let (debugger, line) = (self.debugger()?, self.client.our_line(wish.line));
        let location = match group {
            Group::Source(path) => {
                let files = debugger.symbols().info().files();
                let file = files.into_iter().find(|file| self.host.is_same_file(file, path));
                debugger.locate_line(file.ok_or(Error::NotASource)?, line)?
            }
            Group::Listing => {
                let listing = debugger.listing();
                let (number, _) = listing.get(line.wrapping_sub(1)).ok_or(Error::NoSource)?;
                debugger.locate(&format!("line {number}"), 0)?
            }
            Group::Functions => debugger.locate(&wish.name, 0)?,
            Group::Instructions => {
                let at = address(&wish.instruction_reference)?.saturating_add(wish.offset);
                debugger
                    .locate_address(at.try_into().map_err(|_| Error::NotAnAddress(at.to_string()))?)
            }
            Group::Data => {
                let usage = match wish.access_type.as_deref() {
                    Some("read") => Use::Read,
                    Some("readWrite") => Use::Any,
                    _ => Use::Write,
                };
                let target = debugger.target(&wish.data_id, 0)?;
                let id = self.debugger_mut()?.watch(target, usage, wish.rules()?)?.id();
                return self.enable(id);
            }
        };
        let id = self.debugger_mut()?.break_at(location, wish.rules()?)?.id();
        self.enable(id)
    }

    fn enable(&mut self, id: u32) -> Result<u32> {
        let is_wanted = !self.breakpoints.are_ignored;
        Ok(self.debugger_mut()?.enable(id, is_wanted).map(|()| id)?)
    }

    pub fn data_breakpoint_info(&self, question: &DataQuestion) -> Result<Value> {
        let debugger = self.debugger()?;
        let mut text = match question.variables_reference.filter(|&reference| reference > 0) {
            Some(reference) => self.expression_for(reference, &question.name)?,
            None => question.name.clone(),
        };
        if let Some(bytes) = question.bytes {
            text = format!("{text}, {bytes}");
        }
        Ok(match debugger.target(&text, frame_index(question.frame_id)) {
            Ok(target) => json!({
                // It must mean the same in any frame.
                "dataId": if target.is_variable() { format!("basic.{target}") } else { text },
                "description": target.to_string(),
                "accessTypes": ["read", "write", "readWrite"],
                "canPersist": true,
            }),
            Err(error) => json!({ "dataId": null, "description": error.to_string() }),
        })
    }
}
