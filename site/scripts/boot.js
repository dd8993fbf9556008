import("./events.js").finally(() => import("./pyscript.js"));
