//! xmlassay's adapter protocol, version 1, which docs/adapters.md in its manual defines.
//! Standard output carries the frames, so print anything else with `eprintln!`.

use std::collections::HashMap;
use std::io::{self, BufRead, BufWriter, Read, Write};

/// The bytes of each frame under its name, and those of an external entity under "entity PATH".
pub type Request = HashMap<String, Vec<u8>>;

/// An outcome other than `accept`, such as `not-well-formed`, and the parser's message.
pub type Rejection = (&'static str, String);

/// Returns the document's trace, or for a request to `write` the XML.
pub type Responder = fn(&Request) -> Result<String, Rejection>;

/// Adds one event to a trace.
pub fn line(trace: &mut String, keyword: &str, fields: &[&str]) {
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

fn send(out: &mut impl Write, name: &str, content: &str) -> io::Result<()> {
    write!(out, "{} {}\n{}\n", name, content.len(), content)
}

fn guarded(respond: Responder, request: &Request) -> (&'static str, String) {
    match std::panic::catch_unwind(|| respond(request)) {
        Ok(Ok(trace)) => ("accept", trace),
        Ok(Err(rejection)) => rejection,
        Err(panic) => {
            let literal = panic.downcast_ref::<&str>().copied();
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            ("crash", literal.or(formatted).unwrap_or("").to_string())
        }
    }
}

/// Answers each request, until the runner has no more. A panic counts as a crash.
pub fn serve(profile: &str, respond: Responder) -> io::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), BufWriter::new(io::stdout()));
    send(&mut out, "xmlassay-adapter", "1")?;
    send(&mut out, "profile", profile)?;
    out.flush()?;
    let mut request = Request::new();
    loop {
        let mut header = String::new();
        input.read_line(&mut header)?;
        let (name, count) = match header.trim_end().split_once(' ') {
            Some((name, count)) => (name, count.parse::<usize>().expect("a byte count")),
            None => return Ok(()),
        };
        let mut content = vec![0; count + 1];
        input.read_exact(&mut content)?;
        content.pop();
        let key = match (name, request.get("entity-name")) {
            ("entity", Some(path)) => format!("entity {}", String::from_utf8_lossy(path)),
            _ => name.to_string(),
        };
        request.insert(key, content);
        if name == "document" {
            let (outcome, content) = guarded(respond, &request);
            send(&mut out, "case", &String::from_utf8_lossy(&request["case"]))?;
            send(&mut out, outcome, &content)?;
            out.flush()?;
            request.clear();
        }
    }
}
