/** An error handler that has guard.js show the reader its message for `reason`. */
export const fail = (reason) => (error) => {
  if (error) console.error(error);
  dispatchEvent(new CustomEvent("python-failed", { detail: reason }));
};
