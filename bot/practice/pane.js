
// Added to the simulator's own script. There, Enter picks the highlighted suggestion even when it
// is what has been typed, and so never sends the command.
document.addEventListener("keydown", (event) => {
  const picked = document.querySelector('.command-popup [aria-selected="true"]');
  const typed = event.target.value?.trim().toLowerCase();
  if (event.key === "Enter" && typed && picked?.textContent.trim().toLowerCase() === typed) {
    event.preventDefault();
    event.stopImmediatePropagation();
    document.getElementById("channel-composer").requestSubmit();
  }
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
