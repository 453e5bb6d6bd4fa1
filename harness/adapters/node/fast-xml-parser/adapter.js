"use strict";
const { XMLBuilder, XMLParser, XMLValidator } = require("fast-xml-parser");
const { Answer, serve } = require("../protocol.js");

const PROFILE = `name fast-xml-parser
facets cdata comments
choices
omits dtd bytes utf-16
reads internal-entities
takes reuse
writes documents values
`;

// The options that keep a document as it is. Character references need htmlEntities.
const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  trimValues: false,
  parseTagValue: false,
  htmlEntities: true,
  ignoreDeclaration: true,
  ignorePiTags: true,
  commentPropName: "#comment",
  cdataPropName: "#cdata",
};

// Its limits, and its renaming of elements such as toString, are no part of XML.
const UNGUARDED = {
  ...OPTIONS,
  maxNestedTags: Infinity,
  processEntities: {
    maxEntitySize: Infinity,
    maxEntityCount: Infinity,
    maxExpandedLength: Infinity,
  },
  onDangerousProperty: (name) => name,
};

// With a stack of its own, because a document may be deeper than the runtime's.
function walk(roots, line) {
  const waiting = roots.slice().reverse();
  while (waiting.length) {
    const next = waiting.pop();
    if (Array.isArray(next)) {
      line(...next);
      continue;
    }
    const [name, content] = Object.entries(next).find(([key]) => key !== ":@");
    if (name === "#text" || name === "#comment") {
      line(name.slice(1), name === "#text" ? content : content[0]["#text"]);
      continue;
    }
    line(...(name === "#cdata" ? ["start-cdata"] : ["start", name]));
    for (const [key, value] of Object.entries(next[":@"] ?? {})) {
      line("attribute", key.slice(1), value);
    }
    waiting.push(name === "#cdata" ? ["end-cdata"] : ["end", name]);
    for (let i = content.length; i--; ) waiting.push(content[i]);
  }
}

function withinLimits(work) {
  try {
    return work();
  } catch (error) {
    const isLimit = /exceeds maximum|limit exceeded|Maximum nested tags/.test(error.message);
    throw isLimit ? new Answer("limit", error.message) : error;
  }
}

function readWith(parser, document) {
  const text = document.toString();
  const verdict = XMLValidator.validate(text); // The parser alone checks almost nothing.
  if (verdict !== true) throw new Error(verdict.err.msg);
  return withinLimits(() => parser.parse(text));
}

function read({ before, document, "verdict-only": withDefaults }) {
  const parser = new XMLParser(withDefaults ? OPTIONS : UNGUARDED);
  try {
    if (before) readWith(parser, before);
  } catch {
    // Its result is dropped.
  }
  return readWith(parser, document);
}

function build(events) {
  const open = [[]];
  let element;
  for (const [keyword, first, second] of events) {
    if (keyword === "start" || keyword === "start-cdata") {
      const content = [];
      open.at(-1).push((element = { [first ?? "#cdata"]: content }));
      open.push(content);
    } else if (keyword === "attribute") {
      (element[":@"] ??= {})["@" + first] = second;
    } else if (keyword === "text" || keyword === "comment") {
      const text = { "#text": first };
      open.at(-1).push(keyword === "text" ? text : { "#comment": [text] });
    } else {
      open.pop();
    }
  }
  return open[0];
}

function parse(request, line) {
  const roots = read(request);
  if (!request["verdict-only"]) walk(roots, line);
}

const save = (roots) => withinLimits(() => new XMLBuilder(OPTIONS).build(roots));

serve("fast-xml-parser", PROFILE, parse, {
  write: (request) => save(read(request)),
  build: (events) => save(build(events)),
});
