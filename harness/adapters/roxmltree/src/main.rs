//! An adapter for roxmltree, which takes a string and reports names without their prefixes.

mod protocol;

use protocol::{line, serve, Rejection, Request};
use roxmltree::{Document, Error, Node, NodeType, ParsingOptions};

const PROFILE: &str = "xmlassay-profile 1
name roxmltree
version 0.16.0
facets expanded-names comments dtd-comments pis dtd-pis
hides prefixes
choices namespaces
omits dtd bytes utf-16
reads internal-entities
";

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

fn answer(request: &Request) -> Result<String, Rejection> {
    let text = std::str::from_utf8(&request["document"])
        .map_err(|error| ("unsupported", error.to_string()))?;
    parse(text, request.contains_key("verdict-only")).map_err(|error| match error {
        Error::NodesLimitReached => ("limit", error.to_string()),
        _ => ("not-well-formed", error.to_string()),
    })
}

fn main() -> std::io::Result<()> {
    serve(PROFILE, answer)
}
