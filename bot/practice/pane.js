
// Added to the simulator's own script.

// There, Enter picks the highlighted suggestion even when it is what has been typed, and a command
// sent while suggestions are being fetched is dropped.
function sendWhenIdle() {
  const { pendingAction, awaitingRevision } = window.simcordPreview;
  if (pendingAction?.kind === "run_command") return;
  if (pendingAction || awaitingRevision !== null) setTimeout(sendWhenIdle, 50);
  else document.getElementById("channel-composer").requestSubmit();
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".command-option-input")) return;
  const picked = document.querySelector('.command-popup:not([hidden]) [aria-selected="true"]');
  if (picked && picked.textContent.trim().toLowerCase() !== event.target.value.trim().toLowerCase()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  sendWhenIdle();
}, true);

// Follow the conversation: the simulator stays where it was when a message arrives.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let newest = "";
  new MutationObserver(() => {
    const last = list.lastElementChild?.textContent ?? "";
    if (last !== newest) {
      newest = last;
      setTimeout(() => timeline.scrollTo({ top: timeline.scrollHeight }), 100);
    }
  }).observe(list, { childList: true, subtree: true });
}
