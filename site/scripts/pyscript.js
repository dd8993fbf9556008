// PyScript, bundled apart from boot.js: importing it starts the page's <script type="py">.
import { hooks } from "@pyscript/core";

// PyScript would pass this to eval, which the content security policy forbids. It serves only
// PyScript's own workers, and the site starts none.
hooks.worker.onBeforeRunAsync.clear();

export { hooks };
