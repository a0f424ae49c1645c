//! Results in the XML that CI services read.

use crate::{Outcome, Verdict};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use std::path::{Path, PathBuf};
use zxforge_inspect::one_line;
use zxforge_source::{Diagnostic, Sources};

type Xml = Writer<Vec<u8>>;

struct Case<'a> {
    script: &'a Path,
    name: &'a str,
    seconds: f64,
    /// Unless it passed.
    trouble: Option<Trouble>,
}

struct Trouble {
    tag: &'static str,
    message: String,
    details: String,
}

const FAILURE: &str = "failure";
const ERROR: &str = "error";
const SKIPPED: &str = "skipped";

/// A JUnit report, with a suite for each script.
pub fn to_junit(outcomes: &[Outcome], sources: &Sources) -> Vec<u8> {
    let cases = outcomes.iter().map(|outcome| {
        let trouble = match &outcome.verdict {
            Verdict::Passed => None,
            Verdict::Skipped(why) => {
                Some(Trouble { tag: SKIPPED, message: why.clone(), details: String::new() })
            }
            Verdict::Failed(failure) => Some(Trouble {
                tag: FAILURE,
                message: failure.summary(),
                details: failure.render(sources),
            }),
        };
        Case { script: &outcome.script, name: &outcome.name, seconds: outcome.seconds, trouble }
    });
    report(&cases.collect::<Vec<_>>())
}

/// A JUnit report of tests that could not run: each error, with the script or folder it is about.
pub fn errors_to_junit(errors: &[(PathBuf, Diagnostic)], sources: &Sources) -> Vec<u8> {
    let cases = errors.iter().map(|(script, error)| {
        let (message, details) = (error.message.clone(), error.render(sources, false));
        let trouble = Some(Trouble { tag: ERROR, message, details });
        Case { script, name: &error.message, seconds: 0.0, trouble }
    });
    report(&cases.collect::<Vec<_>>())
}

fn report(cases: &[Case]) -> Vec<u8> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    // Writing to memory cannot fail.
    let _ = xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
    let totals = totals(cases);
    let element = xml.create_element("testsuites").with_attributes(borrowed(&totals));
    let _ = element.write_inner_content(|xml| {
        cases.chunk_by(|a, b| a.script == b.script).try_for_each(|cases| suite(xml, cases))
    });
    xml.into_inner()
}

fn suite(xml: &mut Xml, cases: &[Case]) -> io::Result<()> {
    let script = text(&cases[0].script.to_string_lossy());
    let element = xml
        .create_element("testsuite")
        .with_attribute(("name", &*script))
        .with_attributes(borrowed(&totals(cases)))
        .with_attribute(("skipped", &*count(cases, SKIPPED)));
    element
        .write_inner_content(|xml| cases.iter().try_for_each(|it| case(xml, it, &script)))
        .map(drop)
}

fn case(xml: &mut Xml, case: &Case, script: &str) -> io::Result<()> {
    let element = xml.create_element("testcase").with_attributes([
        ("name", &*text(case.name)),
        ("classname", script),
        ("time", &time(case.seconds)),
    ]);
    let Some(Trouble { tag, message, details }) = &case.trouble else {
        return element.write_empty().map(drop);
    };
    let details = details.lines().map(text).collect::<Vec<_>>().join("\n");
    let reason = |xml: &mut Xml| {
        let element = xml.create_element(*tag).with_attribute(("message", &*text(message)));
        element.write_text_content(BytesText::new(&details)).map(drop)
    };
    element.write_inner_content(reason).map(drop)
}

fn totals(cases: &[Case]) -> [(&'static str, String); 4] {
    [
        ("tests", cases.len().to_string()),
        ("failures", count(cases, FAILURE)),
        ("errors", count(cases, ERROR)),
        ("time", time(cases.iter().map(|case| case.seconds).sum())),
    ]
}

fn count(cases: &[Case], tag: &str) -> String {
    cases.iter().flat_map(|case| &case.trouble).filter(|it| it.tag == tag).count().to_string()
}

fn borrowed<'a>(attributes: &'a [(&str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(name, value)| (*name, value.as_str()))
}

fn time(seconds: f64) -> String {
    // The sum of no numbers is minus zero.
    format!("{:.3}", seconds.abs())
}

/// XML has no way to write most control codes, or these two.
fn text(text: &str) -> String {
    one_line(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
