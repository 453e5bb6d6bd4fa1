"use strict";
const { create } = require("xmlbuilder2");
const { serve } = require("protocol.js");

const PROFILE = `name xmlbuilder2
facets expanded-names comments pis
choices namespaces
omits dtd bytes utf-16
reads doctype
writes documents values
`;
const OPTIONS = process.env.RELEASE >= "3.1" ? [{ skipWhitespaceOnlyText: false }] : [];
const OUTPUT = { wellFormed: true };

// A string that does not begin with a tag would be taken for JSON, YAML or a name.
function read({ document }) {
  const text = document.toString();
  if (!/^\s*</.test(text)) throw new Error("no markup at the start");
  return create(...OPTIONS, text);
}

function walk(node, line) {
  if (node.nodeType === node.ELEMENT_NODE) {
    line("start", node.tagName, node.namespaceURI);
    for (const { name, value, namespaceURI } of node.attributes) {
      line("attribute", name, value, namespaceURI);
    }
  }
  if ([node.TEXT_NODE, node.CDATA_SECTION_NODE].includes(node.nodeType)) line("text", node.data);
  if (node.nodeType === node.COMMENT_NODE) line("comment", node.data);
  if (node.nodeType === node.PROCESSING_INSTRUCTION_NODE) line("pi", node.target, node.data);
  for (let child = node.firstChild; child; child = child.nextSibling) walk(child, line);
  if (node.nodeType === node.ELEMENT_NODE) line("end", node.tagName);
}

function build(events) {
  const open = [create()];
  let cdata = false;
  for (const [keyword, first, second] of events) {
    const node = open.at(-1);
    if (keyword === "start") open.push(node.ele(first));
    if (keyword === "attribute") node.att(first, second);
    if (keyword === "end") open.pop();
    if (keyword.endsWith("-cdata")) cdata = keyword === "start-cdata";
    if (keyword === "text") cdata ? node.dat(first) : node.txt(first);
    if (keyword === "comment") node.com(first);
    if (keyword === "pi") node.ins(first, second ?? "");
  }
  return open[0].end(OUTPUT);
}

serve("xmlbuilder2", PROFILE, (request, line) => walk(read(request).node, line), {
  write: (request) => read(request).end(OUTPUT),
  build,
});
