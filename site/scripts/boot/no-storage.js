// Stands in for PyScript's IndexedDB package cache. The service worker already keeps every file,
// and a browser that blocks storage would stop Python from starting at all.
export default class extends Map {
  constructor() {
    super();
  }
  async sync() {}
  async close() {}
}
