// React's server renderer is large, so the page and the commands import this only when they write a file.
export { conversationsHtml } from "./conversations.tsx";
export { reportHtml } from "./report.tsx";
