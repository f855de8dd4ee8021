// Runs in the page, before its own scripts. All times are the page's own, so the driver's delays are in none of them.
{
  /** @type {number[]} */
  const keys = [];

  /** A task that is posted from a frame callback runs once that frame is painted. @returns {Promise<number>} */
  const paint = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    });

  /** When the first frame in which `holds` is true has been painted. @param {() => boolean} holds */
  const paintedWith = async (holds) => {
    do await new Promise(requestAnimationFrame);
    while (!holds());
    return paint();
  };

  const shownVideo = () => [...document.querySelectorAll("video")].find((video) => video.offsetWidth > 0);
  const hasFrame = () => (shownVideo()?.readyState ?? 0) >= HTMLMediaElement.HAVE_CURRENT_DATA;
  const isEditable = () => document.activeElement?.matches("[role=group][data-status]") ?? false;
  const clip = () => document.querySelector("h1")?.textContent;
  const verdicts = () => document.querySelector("[aria-label=Chains]")?.textContent;

  const probe = {
    keys,
    /** Since the navigation began. */
    firstFrame: location.pathname.startsWith("/page/") ? paintedWith(hasFrame) : undefined,
    editable: location.pathname.endsWith("/annotate") ? paintedWith(isEditable) : undefined,
    /** Since the key that submitted. @type {Promise<number> | undefined} */
    nextClip: undefined,
  };

  addEventListener(
    "keydown",
    ({ key, ctrlKey, timeStamp }) => {
      if (key !== "Enter") return;
      const before = { clip: clip(), verdicts: verdicts() };
      if (ctrlKey) {
        probe.nextClip = paintedWith(() => clip() !== before.clip && isEditable() && hasFrame()).then(
          (at) => at - timeStamp,
        );
      } else if (isEditable() && shownVideo()?.paused === false) {
        void paintedWith(() => verdicts() !== before.verdicts).then((at) => keys.push(at - timeStamp));
      }
    },
    true,
  );
  Object.assign(window, { probe });
}
