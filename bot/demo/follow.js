// Keeps the newest message in view when it arrives, and when it is edited.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  const backToNewer = document.getElementById("history-newer");
  let shown = "";

  new MutationObserver(() => {
    const newest = messages.lastElementChild;
    const now = `${newest?.dataset.messageId} ${newest?.textContent}`;
    if (now === shown || !backToNewer.hidden) return;
    shown = now;
    timeline.scrollTop = timeline.scrollHeight;
    // The page restores its last known position after drawing, so it has to learn of this one at once.
    timeline.dispatchEvent(new Event("scroll"));
  }).observe(messages, { childList: true, subtree: true });
}
