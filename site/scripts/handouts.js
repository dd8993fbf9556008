// The teachers' page: its addresses in full, short ones that can be typed from paper, and printing.
const wanted = document.getElementById(new URLSearchParams(location.search).get("open"));
const link = wanted?.matches(".exercises li") && wanted.querySelector(".open");
if (link) location.replace(link.href);

for (const site of document.querySelectorAll(".site")) site.textContent = new URL(".", location);
document.querySelector("#printing button").addEventListener("click", () => print());
