//! Gives a name another spelling. The result is read again, and refused unless it means the same.

use crate::navigation::Namesakes;
use crate::overlay::{Overlay, Texts};
use crate::position::is_built_in;
use crate::refusal::Reason;
use crate::renumber::check_addresses;
use crate::unit::{Name, Program, Unit};
use crate::values::parts_behind;
use crate::{Edit, NameKind, Position, Range, Refusal, Workspace};
use std::collections::BTreeSet;
use std::path::Path;
use zxforge_basic::syntax::{Expression, ExpressionKind, Keyword, Statement};
use zxforge_source::{Files, Span, decode};

impl Workspace<'_> {
    /// The text that renaming would replace at a position.
    pub fn name_to_rename(&mut self, path: &Path, at: Position) -> Result<Range, Refusal> {
        let (unit, file, offset) = self.find_at(path, at).ok_or(Reason::NoName)?;
        let mention = unit.mention_at(file, offset).ok_or(Reason::NoName)?;
        check_is_free(&unit, &unit.names[mention.name])?;
        Ok(Range::of(&unit.sources, mention.span))
    }

    /// The edits that rename what is at a position, in every language. A line takes a new number.
    pub fn rename(&mut self, path: &Path, at: Position, new: &str) -> Result<Vec<Edit>, Refusal> {
        let (unit, file, offset) = self.find_at(path, at).ok_or(Reason::NoName)?;
        let mention = unit.mention_at(file, offset).ok_or(Reason::NoName)?;
        let name = &unit.names[mention.name];
        let bad_name = || Reason::BadName(new.into(), name.kind.noun());
        if name.kind == NameKind::Line {
            return self.move_line(&unit, name, new.trim().parse().map_err(|_| bad_name())?);
        }
        let own = new.trim().trim_start_matches(['@', '.']);
        let is_text = |name: &str| name.ends_with('$');
        let is_part =
            |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ' ' && name.is_stored();
        let stem = own.strip_suffix('$').unwrap_or(own);
        if stem.is_empty() || !stem.chars().all(is_part) || is_text(own) != is_text(&name.full) {
            return Err(bad_name().into());
        }
        let namesakes = self.namesakes(path, at).ok_or(Reason::NoName)?;
        namesakes.iter().try_for_each(|(unit, name)| check_is_free(unit, name))?;
        let places = namesakes.references().into_iter();
        let edits: Vec<_> =
            places.map(|it| Edit { location: it.location, text: own.into() }).collect();
        self.check_renaming(&namesakes, &edits, own)?;
        Ok(edits)
    }

    /// A unit as it would be after some edits.
    pub(crate) fn after(&self, unit: &Unit, edits: &[Edit]) -> Unit {
        let files = self.overlay();
        let paths: BTreeSet<_> = edits.iter().map(|edit| &edit.location.path).collect();
        let edited = paths.into_iter().filter_map(|path| {
            Some((path.clone(), Edit::apply(edits, path, &decode(files.read(path).ok()?).0)))
        });
        Unit::read(&unit.root, Overlay::new(&files, &edited.collect::<Texts>()), unit.packing)
    }

    fn check_renaming(
        &self,
        namesakes: &Namesakes,
        edits: &[Edit],
        new: &str,
    ) -> Result<(), Refusal> {
        let mut roots = BTreeSet::new();
        for (before, name) in namesakes.iter().filter(|(unit, _)| roots.insert(&unit.root)) {
            let after = self.after(before, edits);
            if after.errors().count() > before.errors().count() {
                let is_old = |message: &str| before.errors().any(|it| it.message == message);
                let error =
                    after.errors().find(|it| !is_old(&it.message)).or(after.errors().next());
                let message = error.map(|it| it.message.clone()).unwrap_or_default();
                return Err(Reason::Breaks(new.into(), message).into());
            }
            let has_same_code = before
                .code
                .iter()
                .map(|it| (&it.bytes, &it.banks))
                .eq(after.code.iter().map(|it| (&it.bytes, &it.banks)));
            let has_same_basic = name.is_stored() || stored(before).eq(stored(&after));
            if !has_same_code || !has_same_basic || grouping(before) != grouping(&after) {
                return Err(Reason::Taken(new.into()).into());
            }
            for (program, twin) in before.programs.iter().zip(&after.programs) {
                check_addresses(before, &program.analysis.tree, &twin.analysis.tree)?;
            }
        }
        Ok(())
    }
}

fn stored(unit: &Unit) -> impl Iterator<Item = &[u8]> {
    unit.programs.iter().map(|program| program.analysis.tree.bytes())
}

/// For each name, which of the unit's mentions are its own. Renaming must not change that.
fn grouping(unit: &Unit) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); unit.names.len()];
    let mentions = unit.sources.iter().flat_map(|(file, _)| unit.mentions_in(file));
    let (mut place, mut previous) = (0, None);
    for mention in mentions {
        place += usize::from(previous.replace(mention.span) != Some(mention.span));
        groups[mention.name].push(place);
    }
    groups.sort_unstable();
    groups
}

/// Refuses a name that has places which cannot be changed.
fn check_is_free(unit: &Unit, name: &Name) -> Result<(), Refusal> {
    let full = name.full.clone();
    if name.spans().any(|span| is_built_in(&unit.sources[span.file].path)) {
        Err(Reason::BuiltIn(full).into())
    } else if name.is_composed {
        Err(Reason::Composed(full).into())
    } else if name.definitions.is_empty() && name.program.is_none() {
        Err(Reason::FromRecipe(full).into())
    } else if let Some(span) = hidden_use(unit, name) {
        Err(Reason::InText(full).at(&unit.sources, span))
    } else {
        Ok(())
    }
}

/// A string that `VAL` is given, or a script's `command`, that seems to have a variable or a function in it.
fn hidden_use(unit: &Unit, name: &Name) -> Option<Span> {
    let is_own = |program: &&Program| {
        name.is_stored() && name.kind != NameKind::Line && name.program == Some(program.file)
    };
    let tree = &unit.programs.iter().find(is_own)?.analysis.tree;
    let evaluated =
        tree.statements().flat_map(Statement::expressions).filter_map(|it| match it.kind() {
            ExpressionKind::Function { keyword: Keyword::Val | Keyword::ValText, arguments } => {
                Some(arguments)
            }
            _ => None,
        });
    let texts = parts_behind(tree, evaluated.flatten())
        .into_iter()
        .filter(|it| matches!(it.kind(), ExpressionKind::Text(_)))
        .filter_map(Expression::span);
    let commands =
        unit.script.iter().filter(|it| unit.sources[it.span].eq_ignore_ascii_case("command")).map(
            |it| {
                let end = unit.sources[it.span.file].line_range(it.span.start).end as u32;
                Span { start: it.span.end, end, ..it.span }
            },
        );
    let is_apart = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '$' | '@' | '_' | ' ');
    let has_it = |&span: &Span| unit.sources[span].split(is_apart).any(|it| spells(it, &name.full));
    texts.chain(commands).find(has_it)
}

/// Whether a word of a phrase is a name, or several together are, as in `high score`.
fn spells(phrase: &str, name: &str) -> bool {
    let words: Vec<_> = phrase.split_whitespace().collect();
    let mut runs = (1..=name.len()).flat_map(|count| words.windows(count));
    runs.any(|run| run.concat().eq_ignore_ascii_case(name))
}
