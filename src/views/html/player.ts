/** Hidden until the script runs, so that without it the file is a plain document. */
export const PLAYER = `<div id="player" role="toolbar" aria-label="Replay" hidden>
<button class="button" id="previous">Previous turn</button><button class="button primary" id="play">Play</button><button class="button" id="next">Next turn</button>
<output id="position"></output>
</div>`;

/** The page's policy lets only this exact script run. A test gives the new hash when the script changes. */
export const PLAYER_HASH = "sha256-TadBRWdyWQggkFxp7+YaStBEr/B+tGCzETX+R1vI6tw=";

export const PLAYER_SCRIPT = `<script>
const byId = (id) => document.getElementById(id);
const articles = [...document.querySelectorAll(".conversation")];
let turns = [];
let at = 0;
let timer = 0;

function go(to, scroll = true) {
  at = Math.max(0, Math.min(turns.length - 1, to));
  if (at >= turns.length - 1) stop();
  turns.forEach((turn, index) => turn.setAttribute("aria-current", index === at));
  byId("position").textContent = turns.length ? "Turn " + (at + 1) + " of " + turns.length : "No turns";
  byId("previous").disabled = at === 0;
  byId("next").disabled = at >= turns.length - 1;
  byId("play").disabled = turns.length < 2;
  if (scroll) turns[at]?.scrollIntoView();
}
function stop() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
  document.body.classList.remove("playing");
}
function play() {
  timer = setInterval(() => go(at + 1), 2500);
  byId("play").textContent = "Pause";
  document.body.classList.add("playing");
  go(at === turns.length - 1 ? 0 : at);
}
function step(by) {
  stop();
  go(at + by);
}
function show(article, turn) {
  stop();
  for (const one of articles) {
    one.classList.toggle("away", one !== article);
    document.querySelector("nav a[href='#" + one.id + "']")?.setAttribute("aria-current", one === article);
  }
  turns = [...article.querySelectorAll("[data-turn]")];
  go(turn - 1, turn > 1);
}
function follow() {
  const article = articles.find((one) => "#" + one.id === location.hash);
  if (article) {
    show(article, 1);
    article.scrollIntoView();
  }
  return article;
}

byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("play").onclick = () => (timer ? stop() : play());
addEventListener("hashchange", follow);
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)) step(by);
});
const first = document.querySelector("[data-focus]") ?? articles[0];
if (first && !follow()) show(first, Number(first.dataset.focus ?? 1));
byId("player").hidden = !first;
</script>`;
