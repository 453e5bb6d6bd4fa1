"use strict";
// xmlassay's adapter protocol, version 1, which docs/adapters.md in its manual defines.
// It is for parsers that take strings.

const { StringDecoder } = require("node:string_decoder");
const { dependencies } = require("./package.json");

// Thrown to give an outcome other than the one that the kind of an error implies.
class Answer extends Error {
  constructor(outcome, message) {
    super(message);
    this.outcome = outcome;
  }
}

function frame(name, content) {
  const header = `${name} ${Buffer.byteLength(content)}\n`;
  if (typeof content === "string") return `${header}${content}\n`;
  return Buffer.concat([Buffer.from(header), content, Buffer.from("\n")]);
}

// Node would turn a lone surrogate into U+FFFD, and so mend what the library wrote.
function toBytes(text) {
  const parts = text.split(/(\p{Surrogate})/u).map((part, i) => {
    const unit = part.charCodeAt(0);
    return Buffer.from(i % 2 ? [0xed, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f)] : part);
  });
  return Buffer.concat(parts);
}

// The document as strings, cut as the request says. A leading U+FEFF stays, as it does when a user
// reads a file as "utf8".
function* pieces({ document, chunks, units }) {
  const sizes = String(units ?? chunks ?? 0)
    .split(" ")
    .map(Number);
  const whole = units ? document.toString() : document;
  const decoder = new StringDecoder();
  for (let start = 0, i = 0, size; start < whole.length; start += size) {
    size = (sizes[i++] ?? size) || whole.length;
    const piece = whole.slice(start, start + size);
    yield units ? piece : decoder.write(piece);
  }
  const rest = decoder.end();
  if (rest) yield rest;
}

// Whether to set the handler that `word` of the frame `unset` names.
const wants = ({ unset }, word) => !unset || !String(unset).split(" ").includes(word);

function readEvents(trace) {
  const fields = (line) => (line.match(/"(?:[^"\\]|\\.)*"|null/g) ?? []).map((f) => JSON.parse(f));
  const lines = trace.toString().split("\n").filter(Boolean);
  return lines.map((line) => [line.split(" ", 1)[0], ...fields(line)]);
}

// A building API may refuse a value with a TypeError, but no parser rejects a document so.
function outcomeOf(error, request) {
  if (error instanceof Answer) return error.outcome;
  const fault = error instanceof TypeError && !request.build;
  return fault || error instanceof RangeError || error instanceof ReferenceError
    ? "crash"
    : "not-well-formed";
}

function answer(request, parse, { write, build }) {
  let trace = "";
  const line = (keyword, ...fields) => {
    trace += keyword;
    for (const field of fields) trace += " " + JSON.stringify(field ?? null);
    trace += "\n";
  };
  try {
    if (request.write) {
      const written = request.build ? build(readEvents(request.document), request) : write(request);
      return frame("accept", toBytes(written));
    }
    if (parse(request, request["verdict-only"] ? () => {} : line) instanceof Promise) {
      throw new Answer("crash", "the adapter must finish parsing before it returns, and not be async");
    }
    return frame("accept", trace);
  } catch (error) {
    const outcome = outcomeOf(error, request);
    return frame(outcome, String(outcome === "crash" ? error : (error?.message ?? error)));
  }
}

// `parse(request, line)` gets the request's frames as buffers, calls `line(keyword, ...fields)` for
// each event, and throws to reject the document. `writer.write(request)` and
// `writer.build(events, request)` return XML as a string; an event is [keyword, ...fields].
// An external entity is request["entity PATH"].
// If `module` is a dependency in package.json, the reports show its version.
function serve(module, profile, parse, writer = {}) {
  console.log = console.info = console.debug = console.error; // What the parser prints is no frame.
  const version = dependencies?.[module] ? `version ${dependencies[module]}\n` : "";
  process.stdout.write(frame("xmlassay-adapter", "1"));
  process.stdout.write(frame("profile", `xmlassay-profile 1\n${version}${profile}`));
  let [held, length, needed, request] = [[], 0, 0, {}];
  process.stdin.on("data", (piece) => {
    held.push(piece);
    if ((length += piece.length) < needed) return;
    let input = Buffer.concat(held);
    for (let end; (needed = 0), (end = input.indexOf("\n")) >= 0; input = input.subarray(needed)) {
      const [name, count] = input.toString("latin1", 0, end).split(" ");
      needed = end + Number(count) + 2;
      if (input.length < needed) break;
      const key = name === "entity" ? `entity ${request["entity-name"]}` : name;
      request[key] = input.subarray(end + 1, needed - 1);
      if (name === "document") {
        const id = frame("case", request.case.toString());
        const outcome = answer(request, parse, writer);
        process.stdout.write(
          typeof outcome === "string" ? id + outcome : Buffer.concat([Buffer.from(id), outcome]),
        );
        request = {};
      }
    }
    [held, length] = [[input], input.length];
  });
}

module.exports = { Answer, pieces, serve, wants };
