// PyScript, bundled apart from boot.js: importing it starts the page's <script type="py">.
export { hooks } from "@pyscript/core";
