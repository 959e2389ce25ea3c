// Node loads this before a solution, so that the usual ways to read input work on every system.

const fs = require("fs");
const Module = require("module");
const path = require("path");

// Many solutions read a file of their own unless they are on Linux.
Object.defineProperty(process, "platform", { value: "linux" });

// Windows has no /dev/stdin, and the judge also found it without the first slash.
const isStandardInput = (name) => typeof name === "string" && /^\.?\/?dev\/stdin$/.test(name);
const { createReadStream, openSync, readFile, readFileSync } = fs;
fs.readFileSync = (name, ...rest) => readFileSync(isStandardInput(name) ? 0 : name, ...rest);
fs.readFile = (name, ...rest) => readFile(isStandardInput(name) ? 0 : name, ...rest);
fs.openSync = (name, ...rest) => (isStandardInput(name) ? 0 : openSync(name, ...rest));
fs.createReadStream = (name, ...rest) =>
  isStandardInput(name) ? createReadStream("", { fd: 0 }) : createReadStream(name, ...rest);

// What runs is a copy, and its own modules are beside the original.
const { require: load } = Module.prototype;
Module.prototype.require = function (name) {
  const isOwn = this === process.mainModule && name.startsWith(".");
  return load.call(this, isOwn ? path.resolve(process.env.SOURCE_FOLDER, name) : name);
};
