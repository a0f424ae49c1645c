//! What could be typed in BASIC.

use super::{Caret, Completion, Offer, words};
use crate::unit::Program;
use crate::{Colour, NameKind, reference};
use zxforge_basic::Value;
use zxforge_basic::syntax::{Keyword, StatementKind, StoredLine};
use zxforge_media::Kind;

const COLOURS: [Keyword; 6] = [
    Keyword::Ink,
    Keyword::Paper,
    Keyword::Flash,
    Keyword::Bright,
    Keyword::Inverse,
    Keyword::Over,
];
const LONGEST_DETAIL: usize = 60;

/// The statement that is being typed, as far as the word at the caret. It is half typed, so no tree has it.
struct Begun<'p> {
    program: &'p Program,
    /// In capitals, with a bare `"` for each string.
    text: String,
    is_in_string: bool,
}

impl<'u> Caret<'u> {
    pub(super) fn directive(&self, program: &Program) -> Offer<'u> {
        let Some((name, _)) = self.before.trim_start()[1..].split_once(' ') else {
            let directive = |name| Completion::keyword(name, reference::basic_directive(name));
            return (self.word(""), zxforge_basic::directives().map(directive).collect());
        };
        match name {
            "include" => self.files(&[Kind::Basic]),
            "autostart" => (self.word("@_"), self.lines(program, |_| true)),
            _ => self.choices(&reference::choices(name)),
        }
    }

    pub(super) fn basic(&self, program: &Program) -> Offer<'u> {
        let named = self.word("@_.$").rfind('@').map(|at| &self.word("@_.$")[at..]);
        let word = named.unwrap_or_else(|| self.word("$"));
        let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let begun = Begun::new(program, &self.lead_with_lines_above(letters));
        if let Some((_, inside)) = self.before.rsplit_once("\\{").filter(|it| !it.1.contains('}')) {
            return self.escape(&begun, inside);
        }
        let last =
            self.offset.checked_sub(1).and_then(|at| self.unit.paint(self.file)[at as usize]);
        if begun.command() == Some(Keyword::Rem) || last == Some(Colour::Comment) {
            return (letters, Vec::new());
        }
        let lines = Begun::new(program, &self.lead_with_lines_above(word));
        if let Some(offer) = self.line_operand(&lines, word) {
            return offer;
        }
        let items = match () {
            () if named.is_some() => self.values("@", Some(program.file)),
            () if begun.is_in_string => Vec::new(),
            () if begun.text.is_empty() => begun.keywords(Keyword::is_command).collect(),
            () if begun.command().is_none() => return self.second_word(&begun, letters),
            () => self.operands(&begun),
        };
        (letters, items)
    }

    /// Its line as far as a word, after any lines that go on into it.
    fn lead_with_lines_above(&self, word: &str) -> String {
        let text = &self.unit.sources[self.file].text[..self.offset as usize - self.before.len()];
        let above = text.lines().rev().map_while(|line| line.trim_end().strip_suffix('\\'));
        above.fold(self.lead(word).into(), |later, line| format!("{line}{later}"))
    }

    /// The labels and the stated numbers of some of a program's lines.
    pub(super) fn lines(
        &self,
        program: &Program,
        fits: impl Fn(StoredLine) -> bool,
    ) -> Vec<Completion> {
        let tree = &program.analysis.tree;
        let own = self.names().filter(|it| it.program == Some(program.file));
        let labels = own.filter(|name| match name.value {
            Some(Value::Number(line)) if name.kind == NameKind::Label => {
                tree.line_from(line as u16).is_none_or(&fits)
            }
            _ => false,
        });
        let numbered = tree.lines().filter(|&it| it.number_span().is_some() && fits(it));
        let numbers = numbered.map(|line| {
            let text = line.span().and_then(|it| self.unit.sources[it].lines().next());
            let detail = text.map(|it| it[..it.floor_char_boundary(LONGEST_DETAIL)].into());
            Completion { detail, ..Completion::new(line.number().to_string(), NameKind::Line) }
        });
        labels.map(|it| self.name(it, format!("@{}", it.full))).chain(numbers).collect()
    }

    /// What follows `GO TO` and its like, unless that has started as an expression.
    fn line_operand(&self, begun: &Begun, word: &'u str) -> Option<Offer<'u>> {
        use Keyword::{Data, Delete, GoSub, GoTo, Line, List, Llist, Rem, Restore, Run, Save};
        if word.starts_with(char::is_alphabetic) {
            return None;
        }
        let leads_to_data =
            |line: StoredLine| line.statements().any(|it| matches!(it.command(), Some(Data | Rem)));
        match (begun.command()?, begun.last_keyword()?) {
            (_, Restore) => Some((word, self.lines(begun.program, leads_to_data))),
            (_, GoTo | GoSub | Run | List | Llist | Delete) | (Save, Line) => {
                Some((word, self.lines(begun.program, |_| true)))
            }
            _ => None,
        }
    }

    /// The rest of a command such as `GO TO`, which takes the place of both words.
    fn second_word(&self, begun: &Begun, word: &'u str) -> Offer<'u> {
        let first = format!("{} ", begun.text);
        let mut items: Vec<_> = begun.keywords(Keyword::is_command).collect();
        items.retain(|it| it.text.starts_with(&first));
        let start =
            self.lead(word).to_ascii_uppercase().rfind(&first).filter(|_| !items.is_empty());
        (start.map_or(word, |at| &self.before[at..]), items)
    }

    fn operands(&self, begun: &Begun) -> Vec<Completion> {
        use Keyword::{DefFn, Dim, Fn, For, Let, Next, OnErr, Read};
        let (program, last) = (begun.program, begun.last_keyword());
        let own = |kind| {
            self.names().filter(move |it| it.program == Some(program.file) && it.kind == kind)
        };
        let variables = self.variables(Some(program.file));
        match last {
            Some(Next) => self.counters(program),
            Some(For) => {
                variables.filter(|it| it.kind == NameKind::Variable && it.text.len() == 1).collect()
            }
            Some(Let | Read | Dim) => variables.collect(),
            Some(Fn) => own(NameKind::Function).map(|it| self.name(it, &it.full)).collect(),
            Some(DefFn) => Vec::new(),
            Some(OnErr) => begun
                .keywords(|it| matches!(it, Keyword::GoTo | Keyword::Continue | Keyword::Reset))
                .collect(),
            Some(command) if command.is_command() && begun.takes_nothing(command) => Vec::new(),
            _ if begun.is_after_operand() => begun.keywords(|it| begun.can_follow(it)).collect(),
            _ => {
                let functions =
                    own(NameKind::Function).map(|it| self.name(it, format!("FN {}", it.full)));
                let built = own(NameKind::Constant).chain(own(NameKind::Label));
                let built = built.map(|it| self.name(it, format!("@{}", it.full)));
                let keywords = begun.keywords(|it| begun.can_lead(it));
                variables.chain(functions).chain(keywords).chain(built).collect()
            }
        }
    }

    /// The variables of loops: first those that are open here, from the innermost.
    fn counters(&self, program: &Program) -> Vec<Completion> {
        let (mut open, mut all) = (Vec::new(), Vec::new());
        for statement in program.analysis.tree.statements() {
            let is_above =
                statement.span().is_some_and(|it| it.file == self.file && it.end < self.offset);
            match statement.kind() {
                StatementKind::For { counter, .. } => {
                    open.extend(is_above.then_some(counter));
                    all.push(counter);
                }
                StatementKind::Next(counter) if is_above => {
                    open.retain(|it| it.key() != counter.key());
                }
                _ => {}
            }
        }
        let counters = open.into_iter().rev().chain(all);
        counters.map(|it| Completion::new(it.text(), NameKind::Variable)).collect()
    }

    /// What can stand between `\{` and `}`.
    fn escape(&self, begun: &Begun, inside: &'u str) -> Offer<'u> {
        let is_text = begun.is_in_string || begun.command() == Some(Keyword::Rem);
        match inside.to_ascii_uppercase().split_once(' ') {
            Some(("CODE", _)) => {
                let blocks =
                    begun.program.block.iter().map(|it| Completion::new(it, NameKind::File));
                return (self.word("_-"), blocks.collect());
            }
            Some(("NUMBER", _)) => return self.choices("NONE"),
            _ => {}
        }
        let has_controls = begun.keywords(|it| it == Keyword::Ink).next().is_some();
        let is_control = |it| COLOURS.contains(&it) || matches!(it, Keyword::At | Keyword::Tab);
        let controls = begun.keywords(|it| has_controls && is_control(it));
        let own = if is_text { "ENTER CODE" } else { "NUMBER UNCHECKED LENGTH UNENDED" };
        let mut items: Vec<_> =
            controls.chain(words(own, NameKind::Keyword)).chain(begun.keywords(|_| true)).collect();
        // After a space, only a keyword of two words has more to it.
        if let Some((first, _)) = inside.split_once(' ') {
            items.retain(|it| it.text.starts_with(&format!("{} ", first.to_ascii_uppercase())));
        }
        (inside, items)
    }
}

impl<'p> Begun<'p> {
    fn new(program: &'p Program, line: &str) -> Self {
        let mut begun = Self { program, text: String::new(), is_in_string: false };
        let mut characters = line.chars().map(zxforge_source::plain_char);
        while let Some(c) = characters.next() {
            let is_line_number = begun.text.is_empty() && (c.is_ascii_digit() || c == '+');
            match c {
                '\\' if begun.is_in_string => drop(characters.next()),
                '"' => {
                    begun.text.extend((!begun.is_in_string).then_some(c));
                    begun.is_in_string ^= true;
                }
                _ if begun.is_in_string || is_line_number => {}
                _ if c.is_whitespace() && begun.text.is_empty() => {}
                ':' if begun.command() != Some(Keyword::Rem) => begun.text.clear(),
                _ => begun.text.push(c.to_ascii_uppercase()),
            }
            if begun.text.ends_with("THEN") && begun.command() == Some(Keyword::If) {
                begun.text.clear();
            }
        }
        begun.text.truncate(begun.text.trim_end().len());
        begun
    }

    fn spellings(&self) -> impl Iterator<Item = (Keyword, &'static str)> + use<> {
        zxforge_basic::keywords(self.program.analysis.tree.computer())
    }

    fn keywords(&self, fits: impl Fn(Keyword) -> bool) -> impl Iterator<Item = Completion> {
        let computer = self.program.analysis.tree.computer();
        let words =
            self.spellings().filter(move |it| fits(it.0) && it.1.starts_with(char::is_alphabetic));
        words.map(move |(it, spelling)| {
            Completion::keyword(spelling, reference::keyword(it, computer))
        })
    }

    fn command(&self) -> Option<Keyword> {
        let letters = self.text.replace(' ', "");
        let commands = self.spellings().filter(|it| it.0.is_command());
        let starting = commands.filter(|it| letters.starts_with(&it.1.replace(' ', "")));
        starting.max_by_key(|it| it.1.len()).map(|it| it.0)
    }

    /// The keyword that it ends with, if that is not the end of a longer name.
    fn last_keyword(&self) -> Option<Keyword> {
        let ends_with = |spelling: &str| {
            let lead = self.text.strip_suffix(spelling);
            lead.is_some_and(|it| !it.ends_with(char::is_alphabetic))
        };
        let ending =
            self.spellings().filter(|it| ends_with(it.1) || ends_with(&it.1.replace(' ', "")));
        ending.max_by_key(|it| it.1.len()).map(|it| it.0)
    }

    /// Whether a keyword's syntax is only itself, as that of `CLS` or `PI` is.
    fn takes_nothing(&self, keyword: Keyword) -> bool {
        let entry = reference::keyword(keyword, self.program.analysis.tree.computer());
        entry.is_some_and(|entry| self.spellings().any(|it| it == (keyword, entry.syntax)))
    }

    fn is_after_operand(&self) -> bool {
        let is_end = |c: char| c.is_alphanumeric() || "$\")".contains(c);
        self.last_keyword().map_or(self.text.ends_with(is_end), |it| self.takes_nothing(it))
    }

    fn is_in_brackets(&self) -> bool {
        self.text.matches('(').count() > self.text.matches(')').count()
    }

    /// Whether a keyword can come where an operand could.
    fn can_lead(&self, keyword: Keyword) -> bool {
        use Keyword::{
            And, At, Circle, Draw, Input, Line, Lprint, Or, Plot, Print, Step, Tab, Then, To,
        };
        let is_at_item =
            self.last_keyword() == self.command() || self.text.ends_with([';', ',', '\'']);
        let item_of = self.command().filter(|_| is_at_item);
        match keyword {
            And | Or | Then | Step => false,
            To => self.text.ends_with('('),
            Line => item_of == Some(Input),
            At | Tab => matches!(item_of, Some(Print | Lprint | Input)),
            _ if COLOURS.contains(&keyword) => {
                matches!(item_of, Some(Print | Lprint | Input | Plot | Draw | Circle))
            }
            _ => !keyword.is_command(),
        }
    }

    /// Whether a keyword can come after an operand.
    fn can_follow(&self, keyword: Keyword) -> bool {
        use Keyword::{
            And, Code, Data, For, If, Line, Load, Or, Save, ScreenText, Step, Then, To, Verify,
        };
        let has_limit = self.text.split(|c: char| !c.is_alphabetic()).any(|it| it == "TO");
        match (keyword, self.command()) {
            (And | Or, _) => true,
            _ if self.is_in_brackets() => keyword == To,
            (To, Some(For)) => !has_limit,
            (Step, Some(For)) => has_limit,
            (Then, Some(If)) | (Line, Some(Save)) => true,
            (Code | ScreenText | Data, Some(Load | Save | Verify)) => {
                self.spellings().any(|it| it.0 == ScreenText)
            }
            _ => false,
        }
    }
}
