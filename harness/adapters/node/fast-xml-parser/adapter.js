"use strict";
const { XMLParser, XMLValidator } = require("fast-xml-parser");
const { serve } = require("../protocol.js");

const PROFILE = `name fast-xml-parser
facets cdata comments
choices
omits dtd bytes utf-16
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
  maxNestedTags: Infinity,
};

function walk(nodes, line) {
  for (const { ":@": attributes = {}, ...node } of nodes) {
    const [[name, content]] = Object.entries(node);
    if (name === "#text") {
      line("text", content);
    } else if (name === "#comment") {
      line("comment", content[0]["#text"]);
    } else if (name === "#cdata") {
      line("start-cdata");
      walk(content, line);
      line("end-cdata");
    } else {
      line("start", name);
      for (const [key, value] of Object.entries(attributes)) line("attribute", key.slice(1), value);
      walk(content, line);
      line("end", name);
    }
  }
}

serve("fast-xml-parser", PROFILE, ({ document }, line) => {
  const text = document.toString();
  const verdict = XMLValidator.validate(text); // The parser alone checks almost nothing.
  if (verdict !== true) throw new Error(verdict.err.msg);
  walk(new XMLParser(OPTIONS).parse(text), line);
});
