// Installs the named programs ahead of the tests that need them.
import { need } from "./programs.js";

for (const name of process.argv.slice(2)) need(name);
