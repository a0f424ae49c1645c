//! Where the time goes: by routine, and by line of BASIC.

use crate::{DebugInfo, Place, one_line};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use zxforge_machine::{Event, Machine, Step, Watcher};

/// Rows in each table.
const MOST_ROWS: usize = 20;

/// Adds up T-states. It displays as two tables.
pub struct Profile {
    info: Arc<DebugInfo>,
    routines: BTreeMap<String, Cost>,
    /// By the length of their program too, which tells the programs of a tape apart.
    lines: BTreeMap<(usize, u16), (Cost, Option<Place>)>,
    /// The line that is running, and when it was last charged.
    running: Option<((usize, u16), u64)>,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    t_states: u64,
    entries: u64,
}

impl Profile {
    /// An empty profile.
    pub fn new(info: Arc<DebugInfo>) -> Self {
        Self { info, routines: BTreeMap::new(), lines: BTreeMap::new(), running: None }
    }

    fn charge_line(&mut self, now: u64) {
        if let Some((key, since)) = &mut self.running {
            self.lines.entry(*key).or_default().0.t_states += now - std::mem::replace(since, now);
        }
    }
}

impl Watcher for Profile {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        let pc = step.before.pc;
        let of_library = || machine.compiled()?.routine(pc);
        let (start, name) = match self.info.routine(pc, machine).or_else(of_library) {
            _ if step.is_idle() => (None, "(halted)"),
            Some((start, name)) => (Some(start), name),
            None if machine.is_rom(pc) => (None, "(ROM)"),
            None if machine.is_compiled_code(pc) => (None, "(compiled BASIC)"),
            None if machine.is_display(pc) => (None, "(picture)"),
            None => (None, "(code without a source)"),
        };
        if !self.routines.contains_key(name) {
            self.routines.insert(name.to_owned(), Cost::default());
        }
        if let Some(cost) = self.routines.get_mut(name) {
            cost.t_states += u64::from(step.t_states);
            cost.entries += u64::from(start == Some(pc));
        }
    }

    fn event(&mut self, machine: &Machine, event: Event) {
        if matches!(event, Event::Line(_) | Event::Stopped(_) | Event::Frame) {
            self.charge_line(machine.now());
        }
        match event {
            Event::Line(number) => {
                let key = (machine.program_area().len(), number);
                let first_time = || (Cost::default(), self.info.line(number, machine).cloned());
                self.lines.entry(key).or_insert_with(first_time).0.entries += 1;
                self.running = Some((key, machine.now()));
            }
            Event::Stopped(_) => self.running = None,
            _ => {}
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        table(
            f,
            "routine",
            self.routines.iter().map(|(name, &cost)| (name.clone(), cost)).collect(),
        )?;
        if self.lines.is_empty() {
            return Ok(());
        }
        let line = |((_, number), (cost, place)): (&(usize, u16), &(Cost, Option<Place>))| {
            let source = place.as_ref().map(|place| format!("  {place}  {:.48}", place.text));
            (format!("{number:>4}{}", source.unwrap_or_default()), *cost)
        };
        writeln!(f)?;
        table(f, "line", self.lines.iter().map(line).collect())
    }
}

fn table(f: &mut fmt::Formatter, heading: &str, mut rows: Vec<(String, Cost)>) -> fmt::Result {
    rows.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.t_states));
    let total: u64 = rows.iter().map(|(_, cost)| cost.t_states).sum();
    writeln!(f, "{:>12} {:>6} {:>8}  {heading}", "T-states", "share", "entries")?;
    for (name, Cost { t_states, entries }) in rows.into_iter().take(MOST_ROWS) {
        let share = 100.0 * t_states as f64 / total.max(1) as f64;
        let entries = if entries == 0 { String::new() } else { entries.to_string() };
        writeln!(f, "{t_states:>12} {share:>5.1}% {entries:>8}  {}", one_line(&name))?;
    }
    Ok(())
}
