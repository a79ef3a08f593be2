// Prints each error that Khronos's validator finds in the files given, and exits with 1 if there is any.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

const ERROR = 0;

async function errorsIn(file) {
  const read = async (name) => new Uint8Array(await fs.promises.readFile(name));
  const externalResourceFunction = (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri)));
  const report = await validator.validateBytes(await read(file), { uri: file, maxIssues: 0, externalResourceFunction });
  const errors = report.issues.messages.filter((message) => message.severity === ERROR);
  return errors.map(({ code, pointer, message }) => `${code} at ${pointer}: ${message}`);
}

(async () => {
  for (const file of process.argv.slice(2)) {
    for (const error of await errorsIn(file).catch((failure) => [String(failure)])) {
      console.error(`${file}: ${error}`);
      process.exitCode = 1;
    }
  }
})();
