"use strict";
// Gives old releases the interface that our adapter expects.
const Module = require("node:module");

const [, minor, patch] = process.env.RELEASE.split(/[.-]/).map(Number);
const library = require(minor < 7 ? "xmldom" : "@xmldom/xmldom");
const sample = new library.DOMParser().parseFromString("<a/>", "text/xml");

const attributes = Object.getPrototypeOf(sample.documentElement.attributes);
attributes[Symbol.iterator] ??= Array.prototype[Symbol.iterator];

function DOMParser({ onError }) {
  if (library.onErrorStopParsing) return new library.DOMParser({ onError });
  const handlers = ["warning", "error", "fatalError"].map((level) => [
    level,
    (message) => onError(level, String(message).replace(/^\[xmldom \w+\]\s*/, "")),
  ]);
  return new library.DOMParser({ locator: {}, errorHandler: Object.fromEntries(handlers) });
}

// The checks of what is written came with 0.9.10, behind an option. They are for the methods that
// do not check a name themselves.
const { REQUIRE_WELL_FORMED } = process.env;

class XMLSerializer extends library.XMLSerializer {
  serializeToString(node) {
    const checks = REQUIRE_WELL_FORMED && patch >= 10;
    return super.serializeToString(node, ...(checks ? [{ requireWellFormed: true }] : []));
  }
}

class DOMImplementation {
  createDocument(...rest) {
    const document = sample.implementation.createDocument(...rest);
    if (!REQUIRE_WELL_FORMED) return document;
    document.createElementNS = (uri, name) => {
      const element = document.createElement(name);
      element.setAttributeNS = (uri, name, value) => element.setAttribute(name, value);
      return element;
    };
    return document;
  }

  // Identifiers had no quotes of their own before 0.5.0.
  createDocumentType(name, ...ids) {
    const given = minor < 5 ? ids.map((id) => id.slice(1, -1)) : ids;
    return sample.implementation.createDocumentType(name, ...given);
  }
}

const modern = { DOMImplementation, DOMParser, Node: library.Node ?? sample, XMLSerializer };
const load = Module._load;
Module._load = (name, ...rest) => (name === "@xmldom/xmldom" ? modern : load(name, ...rest));

require(`${process.env.ROOT}/harness/adapters/node/xmldom/adapter.js`);
