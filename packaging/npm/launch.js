"use strict";
// Starts this system's copy of a program that the package carries.

const { spawn } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

// How the user can start the program again, for the commands that it shows. npm puts it on PATH only
// while npm runs. Without --no-install, npx in another folder would fetch a package of that name.
function command(name, program) {
  const folders = (process.env.PATH || "").split(path.delimiter);
  if (!process.env.npm_execpath && folders.includes(path.dirname(process.argv[1]))) return name;
  const project = path.resolve(__dirname, "..", "..");
  const inProject = (process.cwd() + path.sep).startsWith(project + path.sep);
  const linked = fs.existsSync(path.join(project, "node_modules", ".bin", name));
  return inProject && linked ? `npx --no-install ${name}` : program;
}

module.exports = (name) => {
  const [system, windows] = [`${process.platform}-${process.arch}`, process.platform === "win32"];
  const program = path.join(__dirname, system, windows ? `${name}.exe` : name);
  const argv0 = name === "xmlassay" ? command(name, program) : name;
  const child = spawn(program, process.argv.slice(2), { stdio: "inherit", argv0 });
  // On Windows the program hears Ctrl-C itself, and kill() would not let it clear up.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => windows || child.kill(signal));
  }
  child.on("error", (error) => {
    const reason = error.code === "ENOENT" ? `this package has none for ${system}` : error.message;
    console.error(`${name}: cannot start the program: ${reason}`);
    process.exit(2);
  });
  child.on("exit", (status, signal) => process.exit(status ?? 128 + os.constants.signals[signal]));
};
