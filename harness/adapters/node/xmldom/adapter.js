"use strict";
const { DOMImplementation, DOMParser, Node, XMLSerializer } = require("@xmldom/xmldom");
const { Answer, serve } = require("../protocol.js");

const PROFILE = `name xmldom
facets expanded-names comments pis
choices namespaces
omits dtd bytes utf-16
reads declaration-syntax
takes reuse after-error
writes documents values namespaces declarations
`;

// xmldom leaves it to the caller to remove a byte order mark, and its maintainer advises this way.
const decode = (bytes) => new TextDecoder().decode(bytes);

// xmldom goes on after many faults, and tells of some only by a warning. One warning is no fault.
// It also catches the runtime's errors, and reports them as faults of the document.
function read(request) {
  let first;
  const onError = (level, message) => {
    if (message.includes("replacement character")) return;
    first ??= message;
    if (!request["after-error"]) throw new Error(message);
  };
  const parser = new DOMParser({ onError });
  try {
    if (request.before) parser.parseFromString(decode(request.before), "text/xml");
  } catch {
    // Its result is dropped.
  }
  first = undefined;
  let document;
  try {
    document = parser.parseFromString(decode(request.document), "text/xml");
  } catch (error) {
    if (/^element parse error: (Type|Range|Reference)Error/.test(first)) {
      throw new Answer("crash", first);
    }
    throw first ? new Error(first) : error;
  }
  if (first) throw new Answer("continued", first);
  return document;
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

function parse(request, line) {
  const waiting = [read(request)];
  if (request["verdict-only"]) return;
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
}

// The identifiers of a DOCTYPE are to be given with their quotes.
function quoted(id) {
  if (id?.includes('"') && id.includes("'")) throw new Answer("unsupported", "no quote will do");
  return id == null ? "" : id.includes('"') ? `'${id}'` : `"${id}"`;
}

function build(events) {
  const implementation = new DOMImplementation();
  const document = implementation.createDocument(null, "");
  let [parent, inCdata] = [document, false];
  const create = {
    text: (text) => (inCdata ? document.createCDATASection(text) : document.createTextNode(text)),
    comment: (text) => document.createComment(text),
    pi: (target, data) => document.createProcessingInstruction(target, data),
    doctype: (name, ...ids) => implementation.createDocumentType(name, ...ids.map(quoted)),
  };
  for (const [keyword, ...fields] of events) {
    const [name, uri = null] = [fields[0], fields[keyword === "start" ? 1 : 2]];
    if (keyword === "start") parent = parent.appendChild(document.createElementNS(uri, name));
    else if (keyword === "attribute") parent.setAttributeNS(uri, name, fields[1]);
    else if (keyword === "end") parent = parent.parentNode;
    else if (create[keyword]) parent.appendChild(create[keyword](...fields));
    inCdata = keyword === "start-cdata";
  }
  return document;
}

const save = (document) => new XMLSerializer().serializeToString(document);

serve("@xmldom/xmldom", PROFILE, parse, {
  write: (request) => save(read(request)),
  build: (events) => save(build(events)),
});
