//! An xmlassay adapter around roxmltree. Replace that with your own parser at the mark below.

mod protocol;

use protocol::{line, serve, Rejection, Request};
use roxmltree::{Document, Node, ParsingOptions};

/// What `xmlassay probe` cannot find out. It works out the rest, for parser.profile.
/// If your parser decodes bytes by itself, delete the line `omits`.
/// If it reports names with their prefixes, delete the line `hides`.
const GREETING: &str = "xmlassay-profile 1
name roxmltree
omits bytes utf-16
hides prefixes
";

/// Text may be reported in any pieces, and attributes in any order.
fn enter(trace: &mut String, node: Node) {
    if node.is_element() {
        let uri = node.tag_name().namespace().unwrap_or("");
        line(trace, "start", &[node.tag_name().name(), uri]);
        for each in node.attributes() {
            let uri = each.namespace().unwrap_or("");
            line(trace, "attribute", &[each.name(), each.value(), uri]);
        }
    } else if let Some(pi) = node.pi() {
        line(trace, "pi", &[pi.target, pi.value.unwrap_or("")]);
    } else if let Some(text) = node.text() {
        let keyword = if node.is_text() { "text" } else { "comment" };
        line(trace, keyword, &[text]);
    }
}

fn parse(request: &Request) -> Result<String, Rejection> {
    // YOUR PARSER GOES HERE. It must read no file and never the network.
    let text = std::str::from_utf8(&request["document"])
        .map_err(|error| ("unsupported", error.to_string()))?;
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| ("not-well-formed", error.to_string()))?;

    // With a stack of its own, because a document may be deeper than the thread's.
    let (mut trace, mut waiting) = (String::new(), vec![(document.root(), false)]);
    while let Some((node, leaving)) = waiting.pop() {
        if leaving {
            line(&mut trace, "end", &[node.tag_name().name()]);
            continue;
        }
        enter(&mut trace, node);
        if node.is_element() {
            waiting.push((node, true));
        }
        waiting.extend(node.children().rev().map(|child| (child, false)));
    }
    Ok(trace)
}

fn main() -> std::io::Result<()> {
    serve(GREETING, parse)
}
