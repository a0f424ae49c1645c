//! Results in the XML that CI services read.

use crate::{Outcome, Verdict};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use zxforge_source::{Sources, printable};

type Xml = Writer<Vec<u8>>;

/// A JUnit report, with a suite for each script.
pub fn to_junit(outcomes: &[Outcome], sources: &Sources) -> Vec<u8> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    // Writing to memory cannot fail.
    let _ = xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
    let _ = xml.create_element("testsuites").write_inner_content(|xml| {
        outcomes
            .chunk_by(|a, b| a.script == b.script)
            .try_for_each(|outcomes| suite(xml, outcomes, sources))
    });
    xml.into_inner()
}

fn suite(xml: &mut Xml, outcomes: &[Outcome], sources: &Sources) -> io::Result<()> {
    let count = |is_it: fn(&Verdict) -> bool| {
        outcomes.iter().filter(|outcome| is_it(&outcome.verdict)).count().to_string()
    };
    let script = printable(&outcomes[0].script.to_string_lossy());
    let element = xml.create_element("testsuite").with_attributes([
        ("name", &*script),
        ("tests", &count(|_| true)),
        ("failures", &count(|verdict| matches!(verdict, Verdict::Failed(_)))),
        ("skipped", &count(|verdict| matches!(verdict, Verdict::Skipped(_)))),
    ]);
    element
        .write_inner_content(|xml| {
            outcomes.iter().try_for_each(|outcome| case(xml, outcome, &script, sources))
        })
        .map(drop)
}

fn case(xml: &mut Xml, outcome: &Outcome, script: &str, sources: &Sources) -> io::Result<()> {
    let (name, time) = (printable(&outcome.name), format!("{:.3}", outcome.seconds));
    let element = xml.create_element("testcase").with_attributes([
        ("name", &*name),
        ("classname", script),
        ("time", &time),
    ]);
    let (tag, message, details) = match &outcome.verdict {
        Verdict::Passed => return element.write_empty().map(drop),
        Verdict::Skipped(why) => ("skipped", why.clone(), String::new()),
        Verdict::Failed(failure) => ("failure", failure.summary(), failure.render(sources)),
    };
    let reason = |xml: &mut Xml| {
        let element = xml.create_element(tag).with_attribute(("message", &*printable(&message)));
        element.write_text_content(BytesText::new(&printable(&details))).map(drop)
    };
    element.write_inner_content(reason).map(drop)
}
