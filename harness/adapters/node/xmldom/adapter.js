"use strict";
const { DOMParser, Node } = require("@xmldom/xmldom");
const { serve } = require("../protocol.js");

const PROFILE = `name xmldom
facets expanded-names comments pis
choices namespaces
omits dtd bytes utf-16
`;

// xmldom goes on after many faults, and tells of some only by a warning. One warning is no fault.
function onError(level, message) {
  if (!message.includes("replacement character")) throw new Error(message);
}

function enter(node, line) {
  if (node.nodeType === Node.ELEMENT_NODE) {
    line("start", node.tagName, node.namespaceURI);
    for (const { name, value, namespaceURI } of node.attributes) {
      line("attribute", name, value, namespaceURI);
    }
  } else if (node.nodeType === Node.TEXT_NODE || node.nodeType === Node.CDATA_SECTION_NODE) {
    line("text", node.data);
  } else if (node.nodeType === Node.COMMENT_NODE) {
    line("comment", node.data);
  } else if (node.nodeType === Node.PROCESSING_INSTRUCTION_NODE && node.target !== "xml") {
    line("pi", node.target, node.data); // The XML declaration is such a node too.
  }
}

serve("@xmldom/xmldom", PROFILE, ({ document }, line) => {
  const waiting = [new DOMParser({ onError }).parseFromString(document.toString(), "text/xml")];
  while (waiting.length) {
    const node = waiting.pop();
    if (typeof node === "string") {
      line("end", node);
      continue;
    }
    enter(node, line);
    if (node.nodeType === Node.ELEMENT_NODE) waiting.push(node.tagName);
    for (let child = node.lastChild; child; child = child.previousSibling) waiting.push(child);
  }
});
