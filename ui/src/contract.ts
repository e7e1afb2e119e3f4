// Generated from src-tauri/core/src/contract. To update it, run:
// UPDATE_EXPECT=1 cargo test -p lectern-core contract

export type Activity = "idle" | "running" | "waiting" | "failed";

export type Answer = { "type": "approve" } | { "type": "approveForSession" } | { "type": "always" } | { "type": "decline" } | { "type": "cancel" } | { "type": "submit", values: { [key in string]: Array<string> }, };

export type BackendState = { "type": "stopped" } | { "type": "starting" } | { "type": "ready", version: string, } | { "type": "signedOut", error: string | null, } | { "type": "missing", command: string, } | { "type": "badConfig", detail: string, } | { "type": "crashing", stderr: string, } | { "type": "unusable", message: string, };

export type Block = { id: number, 
/**
 * For a sub-agent's work, the `agent` block that it nests under.
 */
parent: number | null, state: BlockState, content: Content, };

/**
 * Where a block is kept.
 */
export type BlockRef = { session: number, parent: number | null, id: number, };

export type BlockState = "running" | "waiting" | "done" | "failed" | "declined" | "interrupted";

export type Cause = "unauthorized" | "usageLimit" | "rateLimit" | "contextFull" | "unreachable" | "provider" | "other";

export type Choice = { value: string, label: string, description: string | null, };

export type Command = { 
/**
 * As a person would type it: without the shell wrapper, or a leading `cd` into `cwd`.
 */
line: string, cwd: string, 
/**
 * Not empty when all that the command does is read, list or search.
 */
explores: Array<Exploration>, exitCode: number | null, durationMs: number | null, };

/**
 * What a block shows besides its text, which is markdown or a command's output.
 */
export type Content = { "kind": "user", failure: string | null, } | { "kind": "assistant" } | { "kind": "reasoning", heading: string, } | { "kind": "command", command: Command, lines: number, } | { "kind": "changes", files: Array<PatchedFile>, } | { "kind": "web-search", query: string, } | { "kind": "mcp", server: string, tool: string, summary: string | null, } | { "kind": "plan", plan: Plan | null, } | { "kind": "approval", request: Request, files: Array<PatchedFile>, fromAgent: boolean, answer: Answer | null, } | { "kind": "agent", title: string, prompt: string | null, children: number, } | { "kind": "notice", notice: Notice, } | { "kind": "error", message: string, detail: string | null, cause: Cause | null, remedy: Remedy | null, } | { "kind": "debug", count: number, };

/**
 * One line, ready to show.
 */
export type DiffLine = { kind: DiffLineKind, 
/**
 * The line's number, from 1, on each side that has it.
 */
old: number | null, new: number | null, 
/**
 * Escaped and highlighted, with changed words in `<mark>`. A changed line ending is named in a
 * closing `<mark class="line-ending">`.
 */
html: string, };

/**
 * What happened to a line.
 */
export type DiffLineKind = "context" | "added" | "removed" | "gap";

/**
 * What changed on disk during a short while.
 */
export type DiskChanges = { 
/**
 * Anything may have changed, and the lists are empty: the index has just become ready, events
 * were lost, or there were too many to list.
 */
everything: boolean, 
/**
 * What was written, created or removed, from the root. A folder stands for all that it holds.
 */
paths: Array<string>, 
/**
 * Folders whose children may differ. While there are none, no link has appeared or gone.
 */
folders: Array<string>, status: IndexStatus, };

/**
 * A change to the chunks that the UI shows for a streaming text.
 */
export type Edit = { "type": "splice", keep: number, chunks: Array<string>, } | { "type": "extend", keep: number, html: string, };

export type Exploration = { verb: ExploreVerb, 
/**
 * The path, or the query and where it was sought.
 */
subject: string, };

export type ExploreVerb = "read" | "list" | "search";

/**
 * A code to branch on, and a sentence that says what to do.
 */
export type Failure = { code: FailureCode, message: string, };

export type FailureCode = "BAD_REQUEST" | "NOT_FOUND" | "SETTINGS" | "STORE" | "STORE_LOCKED" | "BACKEND" | "SIGNED_OUT" | "THREAD_GONE" | "THREAD_HELD" | "EXEC_FAILED" | "CLIPBOARD_UNAVAILABLE" | "INTERNAL";

export type Field = { name: string, label: string, description: string | null, kind: FieldKind, required: boolean, 
/**
 * For `One` and `Many`.
 */
options: Array<Choice>, default: Array<string>, };

export type FieldKind = "text" | "number" | "integer" | "boolean" | "one" | "many";

/**
 * Updates to apply together, in order. The first frame after subscribing holds everything.
 */
export type Frame = { 
/**
 * When set, call `acknowledge` once the frame is applied. Until then, later changes merge.
 */
acknowledge: boolean, updates: Array<Update>, };

/**
 * How far the index can be trusted.
 */
export type IndexStatus = { 
/**
 * Whether the first walk is done.
 */
isReady: boolean, entries: number, 
/**
 * A sentence for the user when the index is full, or cannot follow the disk as it changes.
 */
warning: string | null, };

export type Layout = { tabs: Array<number>, active: number | null, 
/**
 * Where a new session goes.
 */
workspace: number | null, };

export type Notice = { "type": "thread", facts: ThreadFacts, } | { "type": "warning", text: string, } | { "type": "untrusted" } | { "type": "compaction" } | { "type": "reviewStarted", subject: string, } | { "type": "reviewEnded" } | { "type": "imageViewed", path: string, } | { "type": "interrupted" };

/**
 * A message on its way to Codex.
 */
export type Outgoing = { text: string, };

export type Page = { parent: number | null, 
/**
 * `before` and `after` extend the rows that the window has; the others replace them.
 */
span: PageSpan, rows: Array<Row>, 
/**
 * Each speaks only for an end that this page sets.
 */
hasOlder: boolean, hasNewer: boolean, };

export type PageSpan = { "type": "end" } | { "type": "before", id: number, } | { "type": "after", id: number, } | { "type": "around", id: number, };

export type PatchKind = "add" | "update" | "delete";

export type PatchedFile = { 
/**
 * Relative to the session's root, where it lies inside.
 */
path: string, movedTo: string | null, kind: PatchKind, added: number, removed: number, };

/**
 * The block at the top of the view, and how many of its pixels lie above.
 */
export type Place = { block: number, offset: number, };

export type Plan = { explanation: string | null, steps: Array<PlanStep>, };

export type PlanStep = { text: string, status: StepStatus, };

export type Question = { id: string, header: string | null, text: string, options: Array<Choice>, 
/**
 * Takes an answer in the user's own words.
 */
open: boolean, secret: boolean, };

/**
 * Messages that wait for the running turn to end.
 */
export type Queue = { messages: Array<Queued>, 
/**
 * After a stop, a failure or a restart, nothing goes until `resume_queue`.
 */
paused: boolean, };

export type Queued = { id: number, message: Outgoing, };

/**
 * The button that an error offers.
 */
export type Remedy = "retry" | "restart" | "newThread";

export type Request = { "type": "command", item: string, 
/**
 * Older versions leave these two to the item.
 */
line: string | null, cwd: string | null, reason: string | null, 
/**
 * The command prefix that `Answer::Always` allows from then on.
 */
rule: Array<string> | null, } | { "type": "fileChange", item: string, reason: string | null, } | { "type": "permissions", reason: string | null, grants: Array<string>, } | { "type": "questions", questions: Array<Question>, } | { "type": "form", server: string, message: string, detail: string | null, url: string | null, fields: Array<Field>, };

export type Row = { block: Block, 
/**
 * Changes to the block's HTML chunks: its markdown, or one chunk for each of the last lines
 * of a command's output. In a page they start from nothing.
 */
edits: Array<Edit>, };

/**
 * What the tree, the tabs and the status line show. Every session's is in memory.
 */
export type Session = { id: number, workspace: number, 
/**
 * Absent until the first message, or a rename.
 */
title: string | null, 
/**
 * Codex's id for the conversation.
 */
thread: string | null, closed: boolean, activity: Activity, unread: boolean, 
/**
 * Times are in milliseconds since the Unix epoch.
 */
updatedAt: number, 
/**
 * Set exactly while a turn runs.
 */
turnStartedAt: number | null, 
/**
 * How long the last turn took.
 */
workedMs: number | null, usage: Usage | null, };

export type StepStatus = "pending" | "inProgress" | "completed";

export type ThreadFacts = { cwd: string, cliVersion: string, 
/**
 * Without credentials.
 */
gitOrigin: string | null, };

export type Update = { "type": "workspaces", workspaces: Array<Workspace>, } | { "type": "backend", workspace: number, state: BackendState, } | { "type": "sessions", sessions: Array<Session>, } | { "type": "layout", layout: Layout, } | { "type": "shown", session: number, view: ViewState, } | { "type": "queue", session: number, queue: Queue, } | { "type": "page", session: number, page: Page, } | { "type": "row", session: number, row: Row, } | { "type": "disk", session: number, changes: DiskChanges, } | { "type": "storeTrouble", message: string | null, } | { "type": "toast", message: string, };

/**
 * The size of the latest request's context.
 */
export type Usage = { used: number, window: number, 
/**
 * As Codex's terminal UI computes it.
 */
percentLeft: number, };

/**
 * How the user left a transcript.
 */
export type ViewState = { open: Array<string>, place: Place | null, };

export type Workspace = { id: number, 
/**
 * Canonical, so that one folder is one workspace.
 */
path: string, name: string, };

export interface Commands {
  acknowledge: { args: Record<string, never>; result: null };
  /** Only a session in a focused window counts as read. */
  set_focused: { args: { focused: boolean }; result: null };
  log_error: { args: { message: string }; result: null };
  open_log: { args: Record<string, never>; result: null };
  open_settings_file: { args: Record<string, never>; result: null };
  /** Takes http, https and mailto only. */
  open_url: { args: { url: string }; result: null };
  copy_text: { args: { text: string }; result: null };
  /** Asks for a folder, adds it and shows its last session, or a new one. */
  choose_workspace: { args: Record<string, never>; result: null };
  select_workspace: { args: { workspace: number }; result: null };
  /** Deletes nothing: its sessions come back with the folder. */
  remove_workspace: { args: { workspace: number }; result: null };
  /** Also serves as Retry for a backend in trouble. */
  restart_backend: { args: { workspace: number }; result: null };
  /** Opens the browser, and gives the address in case it did not open. */
  sign_in_with_browser: { args: { workspace: number }; result: string };
  sign_in_with_key: { args: { workspace: number; key: string }; result: null };
  cancel_sign_in: { args: { workspace: number }; result: null };
  /** `at` is the notice that offered it. */
  trust_folder: { args: { at: BlockRef }; result: null };
  new_session: { args: { workspace: number }; result: number };
  /** Makes it the active one, reopening it if it was hidden or closed. */
  show_session: { args: { session: number }; result: null };
  rename_session: { args: { session: number; title: string }; result: null };
  hide_tab: { args: { session: number }; result: null };
  close_session: { args: { session: number }; result: null };
  /** Returns once the message is kept. During a turn it joins the queue. */
  send: { args: { session: number; text: string }; result: null };
  /** Sends a failed message again. */
  retry_message: { args: { at: BlockRef }; result: null };
  /** Asks the agent to go on after the error at `at`. */
  retry_turn: { args: { at: BlockRef }; result: null };
  /** Goes on without the thread that Codex has lost, as the error at `at` offered. */
  start_new_thread: { args: { at: BlockRef }; result: null };
  remove_queued: { args: { session: number; id: number }; result: null };
  resume_queue: { args: { session: number }; result: null };
  stop: { args: { session: number }; result: null };
  answer: { args: { at: BlockRef; answer: Answer }; result: null };
  /** The page arrives as an update. */
  load_page: { args: { session: number; parent: number | null; span: PageSpan }; result: null };
  /** Copies a block's markdown or output. */
  copy_block: { args: { at: BlockRef }; result: null };
  block_details: { args: { at: BlockRef }; result: Array<string> };
  patch_lines: { args: { at: BlockRef; file: number }; result: Array<DiffLine> };
  /** Part of a command's output, as one HTML string a line. */
  output_lines: { args: { at: BlockRef; from: number; count: number }; result: Array<string> };
  /** Remembers whether a detail is open, under a key of the window's choosing. */
  set_open: { args: { session: number; key: string; open: boolean }; result: null };
  /** Remembers where the user is reading; nothing means the end. */
  set_place: { args: { session: number; place: Place | null }; result: null };
}
