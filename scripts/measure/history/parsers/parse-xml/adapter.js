"use strict";
const library = require("@rgrove/parse-xml");
const { serve } = require("protocol.js");

const parseXml = library.parseXml ?? library;
const PROFILE = `name parse-xml
facets cdata comments ${parseInt(process.env.RELEASE) >= 3 ? "pis" : ""}
choices
omits dtd bytes utf-16
reads doctype
`;

serve("@rgrove/parse-xml", PROFILE, (request, line) => {
  const options = { preserveCdata: true, preserveComments: true };
  const waiting = [parseXml(request.document.toString(), options)];
  if (request["verdict-only"]) return;
  while (waiting.length) {
    const node = waiting.pop();
    if (typeof node === "string") line("end", node);
    if (node.type === "cdata") line("start-cdata");
    if (node.type === "text" || node.type === "cdata") line("text", node.text);
    if (node.type === "cdata") line("end-cdata");
    if (node.type === "comment") line("comment", node.content);
    if (node.type === "pi") line("pi", node.name, node.content);
    if (node.type === "element") {
      line("start", node.name);
      for (const pair of Object.entries(node.attributes)) line("attribute", ...pair);
      waiting.push(node.name);
    }
    for (const child of node.children?.toReversed() ?? []) waiting.push(child);
  }
});
