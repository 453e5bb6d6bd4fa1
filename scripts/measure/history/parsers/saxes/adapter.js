"use strict";
// Gives old releases the interface that our adapter expects.
const { SaxesParser } = require("saxes");
const protocol = require("protocol.js");

if (!SaxesParser.prototype.on) {
  SaxesParser.prototype.on = function (event, handler) {
    this[`on${event}`] = handler;
  };
  SaxesParser.prototype.off = function (event) {
    delete this[`on${event}`];
  };
}

// Both releases of a bug get the same cases, so neither is asked for what only later ones have.
const { serve } = protocol;
protocol.serve = (module, profile, ...rest) =>
  serve(module, profile.replace(/ (xml-decl|xml11)\b/g, ""), ...rest);

require(`${process.env.ROOT}/harness/adapters/node/saxes/adapter.js`);
