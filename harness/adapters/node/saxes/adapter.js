"use strict";
const { StringDecoder } = require("node:string_decoder");
const { SaxesParser } = require("saxes");
const { serve } = require("../protocol.js");

const PROFILE = `name saxes
facets expanded-names cdata comments pis xml-decl
takes chunks
choices namespaces xml11
switches namespaces
omits dtd bytes utf-16 fifth-edition-versions
`;

serve("saxes", PROFILE, ({ document, chunks, off }, line) => {
  const xmlns = !off?.includes("namespaces");
  const parser = new SaxesParser({ xmlns });
  parser.on("xmldecl", (decl) => line("xml", decl.version, decl.encoding, decl.standalone));
  parser.on("opentag", (tag) => {
    line("start", tag.name, tag.uri);
    for (const [name, attribute] of Object.entries(tag.attributes)) {
      line("attribute", name, xmlns ? attribute.value : attribute, attribute.uri);
    }
  });
  parser.on("closetag", (tag) => line("end", tag.name));
  parser.on("text", (text) => line("text", text));
  parser.on("cdata", (text) => {
    line("start-cdata");
    line("text", text);
    line("end-cdata");
  });
  parser.on("comment", (text) => line("comment", text));
  parser.on("processinginstruction", (pi) => line("pi", pi.target, pi.body));

  const sizes = String(chunks ?? 0)
    .split(" ")
    .map(Number);
  const decoder = new StringDecoder();
  for (let start = 0, size; start < document.length; start += size) {
    size = (sizes.shift() ?? size) || document.length;
    parser.write(decoder.write(document.subarray(start, start + size)));
  }
  parser.write(decoder.end()).close();
});
