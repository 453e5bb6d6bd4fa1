//! An adapter for roxmltree, which takes a string and reports names without their prefixes.

use roxmltree::{Document, Error, Node, NodeType, ParsingOptions};
use std::io::{self, BufRead, BufWriter, Read, Write};

const PROFILE: &str = "xmlassay-profile 1
name roxmltree
version 0.16.0
facets expanded-names comments dtd-comments pis dtd-pis
hides prefixes
choices namespaces
omits dtd bytes utf-16
reads internal-entities
";

fn line(trace: &mut String, keyword: &str, fields: &[&str]) {
    trace.push_str(keyword);
    for field in fields {
        trace.push_str(" \"");
        for character in field.chars() {
            match character {
                '\0'..='\x1F' | '"' | '\\' => {
                    trace.push_str(&format!("\\u{:04x}", character as u32))
                }
                _ => trace.push(character),
            }
        }
        trace.push('"');
    }
    trace.push('\n');
}

fn enter(trace: &mut String, node: Node) {
    match (node.node_type(), node.pi()) {
        (NodeType::Element, _) => {
            let name = node.tag_name();
            line(
                trace,
                "start",
                &[name.name(), name.namespace().unwrap_or("")],
            );
            for attribute in node.attributes() {
                let uri = attribute.namespace().unwrap_or("");
                line(
                    trace,
                    "attribute",
                    &[attribute.name(), attribute.value(), uri],
                );
            }
        }
        (NodeType::Text, _) => line(trace, "text", &[node.text().unwrap_or("")]),
        (NodeType::Comment, _) => line(trace, "comment", &[node.text().unwrap_or("")]),
        (_, Some(pi)) => line(trace, "pi", &[pi.target, pi.value.unwrap_or("")]),
        _ => {}
    }
}

fn parse(text: &str, verdict_only: bool) -> Result<String, Error> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options)?;
    let mut trace = String::new();
    for node in document.descendants().take_while(|_| !verdict_only) {
        enter(&mut trace, node);
        for finished in node.ancestors().take_while(|_| !node.has_children()) {
            if finished.is_element() {
                line(&mut trace, "end", &[finished.tag_name().name()]);
            }
            if finished.next_sibling().is_some() {
                break;
            }
        }
    }
    Ok(trace)
}

fn answer(text: &str, verdict_only: bool) -> (&'static str, String) {
    match std::panic::catch_unwind(|| parse(text, verdict_only)) {
        Ok(Ok(trace)) => ("accept", trace),
        Ok(Err(error @ Error::NodesLimitReached)) => ("limit", error.to_string()),
        Ok(Err(error)) => ("not-well-formed", error.to_string()),
        Err(panic) => {
            let literal = panic.downcast_ref::<&str>().copied();
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            ("crash", literal.or(formatted).unwrap_or("").to_string())
        }
    }
}

fn send(out: &mut impl Write, name: &str, content: &str) -> io::Result<()> {
    write!(out, "{} {}\n{}\n", name, content.len(), content)
}

fn main() -> io::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    send(&mut out, "xmlassay-adapter", "1")?;
    send(&mut out, "profile", PROFILE)?;
    out.flush()?;
    let mut verdict_only = false;
    loop {
        let mut header = String::new();
        input.read_line(&mut header)?;
        let (name, count) = match header.trim_end().split_once(' ') {
            Some((name, count)) => (name, count.parse::<usize>().expect("a byte count")),
            None => return Ok(()),
        };
        let mut content = vec![0; count + 1];
        input.read_exact(&mut content)?;
        match (name, std::str::from_utf8(&content[..count])) {
            ("case", Ok(id)) => send(&mut out, name, id)?,
            ("document", Err(error)) => send(&mut out, "unsupported", &error.to_string())?,
            ("document", Ok(text)) => {
                let (outcome, content) = answer(text, verdict_only);
                send(&mut out, outcome, &content)?
            }
            ("verdict-only", _) => verdict_only = true,
            _ => {}
        }
        if name == "document" {
            verdict_only = false;
            out.flush()?;
        }
    }
}
