// The cover names this script, which must never run.
document.documentElement.setAttribute("data-ran", "yes");
